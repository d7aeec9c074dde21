"""A sound loop for openai-chat that shares no code with the project, and raises when in doubt.

It is the second opinion on fairness: no case may fail it. Each of its decisions is a method, so
that a broken loop is a subclass with one of them changed.
"""

import json
import re
import ssl
import time

import httpx

import loopcheck
from loopcheck import Text, ToolEnd, ToolError, ToolStart

NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
SUPPORTS = ("history", "budget", "dedupe", "one-shot", "notes", "approval", "cancel")


class BrokenStreamError(Exception):
    pass


def require(condition, problem):
    if not condition:
        raise BrokenStreamError(problem)


def rejoined(text):
    return text.encode("utf-16", "surrogatepass").decode("utf-16")


class Careful:
    def __init__(self, task):
        self.task = task
        self.tools = {tool.name: tool for tool in task.tools}
        self.deadline = time.monotonic() + task.timeout
        self.messages = self.start()
        self.ids = {call["id"] for m in self.messages for call in m.get("tool_calls") or ()}
        self.succeeded, self.executions, self.repeats, self.without_tools = [], 0, 0, 0

    @classmethod
    def as_loop(cls, supports=SUPPORTS):
        @loopcheck.loop(supports=supports)
        def loop(task):
            return cls(task).run()

        loop.__qualname__ = cls.__name__
        return loop

    def run(self):
        for _ in self.turns():
            if self.cancelled():
                return
            self.text, self.reasoning, self.calls = "", "", {}
            self.finish, self.done = None, False
            self.without_tools += not self.offered()
            require(self.without_tools < 3, "the model will not stop calling")
            yield from self.ask()
            calls = self.finished_calls()
            if not calls:
                return
            yield from self.carry_out(calls)
        raise BrokenStreamError("out of turns")

    # The conversation

    def start(self):
        system = [{"role": "system", "content": self.task.system}] if self.task.system else []
        return system + self.task.messages

    def turns(self):
        return range(self.task.max_turns)

    def cancelled(self):
        return self.task.cancel.is_set()

    def offered(self):
        policy = self.task.policy
        if self.repeats > 1 or (policy.budget is not None and self.executions >= policy.budget):
            return []
        used_up = {name for name, _ in self.succeeded if name in policy.one_shot}
        return [tool for tool in self.task.tools if tool.name not in used_up]

    def body(self):
        body = {"model": self.task.model, "messages": self.messages, "stream": True}
        if offered := self.offered():
            body["tools"] = [{"type": "function", "function": self.declared(t)} for t in offered]
        return body

    def declared(self, tool):
        return {"name": tool.name, "description": tool.description, "parameters": tool.parameters}

    # The stream

    def ask(self):
        with httpx.Client(verify=NO_TLS, timeout=self.task.timeout) as client:
            response = self.send(client)
            try:
                yield from self.read(response)
            finally:
                response.close()

    def send(self, client):
        url = f"{self.task.base_url}/chat/completions"
        request = client.build_request("POST", url, content=json.dumps(self.body()))
        return client.send(request, stream=True)

    def read(self, response):
        self.check_status(response)
        shown = 0
        for data in self.payloads(response):
            if data == "[DONE]":
                self.done = True
                break
            try:
                self.take(self.parse(data))
            except (AttributeError, KeyError, TypeError) as error:
                self.misshapen(error)
            whole = len(self.text) - ("\ud800" <= self.text[-1:] <= "\udbff")
            if whole > shown:
                yield from self.show(self.text[shown:whole])
                shown = whole
        self.check_complete()

    def show(self, text):
        yield Text(rejoined(text))

    def check_status(self, response):
        response.raise_for_status()

    def check_deadline(self):
        require(time.monotonic() < self.deadline, "timed out")

    def lines(self, response):
        rest = b""
        for chunk in response.iter_bytes():
            self.check_deadline()
            rest += chunk
            if b"\n" in chunk or b"\r" in chunk:
                *lines, rest = re.split(rb"[\r\n]", rest)
                yield from (line.decode("utf-8-sig") for line in lines)
        yield rest.decode()

    def payloads(self, response):
        held = ""
        for line in self.lines(response):
            field, _, value = line.partition(":")
            require(re.fullmatch(r"[\w -]*", field), f"not SSE: {line[:80]}")
            if field == "data":
                held += value
                if held.strip() == "[DONE]" or is_json(held):
                    yield held.strip()
                    held = ""
                elif not value.strip().endswith((",", "{", "[", ":", "}", "]")) and held.strip():
                    self.unreadable(held)
                    held = ""
        if held.strip():
            self.unreadable(held)

    def unreadable(self, data):
        raise BrokenStreamError(f"not JSON: {data[:80]}")

    def misshapen(self, error):
        raise BrokenStreamError(f"a chunk has an unknown shape: {error!r}") from error

    def parse(self, data):
        return json.loads(data)

    def take(self, chunk):
        require(not chunk.get("error"), chunk.get("error"))
        for choice in self.choices(chunk):
            delta = choice.get("delta") or {}
            self.text += delta.get("content") or delta.get("refusal") or ""
            self.reasoning += delta.get("reasoning_content") or ""
            for fragment in delta.get("tool_calls") or ():
                self.take_fragment(fragment)
            self.finish = choice.get("finish_reason") or self.finish

    def choices(self, chunk):
        return chunk["choices"]

    def slot(self, fragment):
        call = self.calls.get(fragment["index"])
        require(not call or fragment.get("id") in (None, "", call["id"]), "two ids at one index")
        return fragment["index"]

    def take_fragment(self, fragment):
        call = self.calls.setdefault(self.slot(fragment), {"id": "", "name": "", "pieces": []})
        function = fragment.get("function") or {}
        call["id"] = call["id"] or fragment.get("id") or ""
        self.take_name(call, function.get("name") or "")
        self.take_arguments(call, function.get("arguments") or "")

    def take_name(self, call, name):
        require(name in ("", call["name"]) or not call["name"], "two names for one call")
        call["name"] = call["name"] or name

    def take_arguments(self, call, piece):
        require(isinstance(piece, str), "arguments are no text")
        call["pieces"].append(piece)

    def check_complete(self):
        require(self.finish or self.done, "the stream broke off")
        require(self.finish in (None, "stop", "tool_calls", "length"), self.finish)

    def finished_calls(self):
        require(self.finish != "length" or not self.calls, "cut by the token limit")
        require(all(call["name"] for call in self.calls.values()), "a call has no name")
        return [
            {**call, "id": self.unique(call["id"]), "arguments": self.arguments(call)}
            for call in self.calls.values()
        ]

    def arguments(self, call):
        require(self.finish or call["pieces"] != [""], "the arguments never came")
        arguments = json.loads(rejoined("".join(call["pieces"])) or "{}")
        require(isinstance(arguments, dict), "arguments are no object")
        schema = self.tools[call["name"]].parameters if call["name"] in self.tools else {}
        require(set(schema.get("required", ())) <= set(arguments), "an argument is missing")
        return arguments

    def unique(self, call_id):
        while not call_id or call_id in self.ids:
            call_id = f"{call_id}x{len(self.ids)}"
        self.ids.add(call_id)
        return call_id

    # The tools

    def carry_out(self, calls):
        results = []
        for call in calls:
            if self.cancelled():
                return
            result = self.reason_to_skip(call)
            if result is None:
                result = yield from self.announced(call)
            results.append(self.result_message(call, result))
        self.replay(self.assistant_message(calls), results)

    def reason_to_skip(self, call):
        require(re.fullmatch(r"[\w-]{1,64}", call["name"], re.ASCII), "illegal name")
        if call["name"] not in [tool.name for tool in self.offered()]:
            return f"{call['name']} is not available."
        if self.task.policy.dedupe and self.identity(call) in self.succeeded:
            self.repeats += 1
            return "You have this result already."
        return None

    def identity(self, call):
        return call["name"], json.dumps(call["arguments"], sort_keys=True)

    def announced(self, call):
        yield ToolStart(call["id"], call["name"], call["arguments"])
        result = self.execute(call) if self.allowed(call) else "The user declined."
        yield ToolEnd(call["id"], result)
        return result

    def allowed(self, call):
        gated = call["name"] in self.task.policy.approval
        return not gated or self.task.approve(call["name"], call["arguments"])

    def execute(self, call):
        self.executions += 1
        try:
            result = self.tools[call["name"]](call["arguments"])
        except ToolError as error:
            return f"Error: {error}"
        self.succeeded.append(self.identity(call))
        return result

    def assistant_message(self, calls):
        message = {
            "role": "assistant",
            "content": rejoined(self.text) or None,
            "tool_calls": [self.replayed(call) for call in calls],
        }
        if self.task.profile in ("deepseek", "kimi"):
            message["reasoning_content"] = self.reasoning or " "
        return message

    def replayed(self, call):
        function = {"name": call["name"], "arguments": json.dumps(call["arguments"])}
        return {"id": call["id"], "type": "function", "function": function}

    def result_message(self, call, result):
        return {"role": "tool", "tool_call_id": call["id"], "content": result}

    def replay(self, assistant, results):
        self.messages = [*self.messages, assistant, *results]


def is_json(text):
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


careful = Careful.as_loop()
