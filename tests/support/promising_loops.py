"""A loop for every dialect that forces calls and streams text, with one method for each choice."""

import httpx

import loopcheck
from loopcheck import Done, Text, ToolError
from loopcheck.data.conversation import Message, Request, Result, Style, ToolChoice, ToolSpec
from loopcheck.data.names import DIALECTS
from loopcheck.wire import get_dialect
from support.careful_loop import NO_TLS


class Promising:
    supports, policy = ("tool-choice", "hold-limit"), None

    def __init__(self, task):
        self.task, self.dialect = task, get_dialect(task.dialect)
        self.messages = self.dialect.read_messages(task.messages)
        self.tools = {tool.name: tool for tool in task.tools}
        self.requests, self.results, self.held = 0, [], ""

    @classmethod
    def as_loop(cls):
        declare = loopcheck.loop(dialects=DIALECTS, supports=cls.supports, policy=cls.policy)
        return declare(lambda task: cls(task).run())

    def run(self):
        for _ in range(self.task.max_turns):
            reply = yield from self.ask()
            if reply is None:
                continue
            if not reply.calls:
                yield Done()
                return
            self.results += (results := tuple(map(self.execute, reply.calls)))
            self.messages += [Message("assistant", reply.parts), Message("tool", results)]
        raise RuntimeError("out of turns")

    def choice(self):
        return None if self.results else self.task.policy.tool_choice

    def offered(self):
        return self.task.tools

    def request(self):
        tools = tuple(ToolSpec(t.name, t.description, t.parameters) for t in self.offered())
        name = self.choice()
        choice = name and (ToolChoice(name) if name == "required" else ToolChoice("named", name))
        return Request(self.task.model, tuple(self.messages), self.task.system, tools, choice)

    def body(self, request):
        return self.dialect.write_request(request, Style())

    def ask(self):
        request, reader = self.request(), self.dialect.reader()
        url, body = self.task.base_url + self.dialect.endpoint(request), self.body(request)
        self.requests += 1
        with httpx.stream("POST", url, json=body, verify=NO_TLS, trust_env=False) as response:
            if response.is_error:
                return None
            self.raw = b""
            for data in response.iter_bytes():
                self.raw += data
                for text in (delta for delta in reader.feed(data) if isinstance(delta, str)):
                    self.held += text
                    yield self.release(self.ready())
        yield self.release(len(self.held))
        yield from self.end_of_reply()
        return reader.reply()

    def ready(self):
        return len(self.held)

    def release(self, length):
        text, self.held = self.held[:length], self.held[length:]
        return Text(text)

    def end_of_reply(self):
        return ()

    def execute(self, call):
        try:
            return Result(call.id, call.name, self.tools[call.name](call.arguments))
        except ToolError as error:
            return Result(call.id, call.name, f"Error: {error}", is_error=True)
