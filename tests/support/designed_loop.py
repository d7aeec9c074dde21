"""A loop for every dialect, with a method for each choice on which sound designs differ."""

from dataclasses import replace

import httpx

import loopcheck
from loopcheck.data.conversation import Message, Request, Result, Style, TextPart, ToolSpec
from loopcheck.data.jsontext import encode
from loopcheck.data.names import DIALECTS
from loopcheck.wire import get_dialect
from support.careful_loop import NO_TLS


def said(role, text):
    return Message(role, (TextPart(text),))


class Designed:
    own_tools, choice, instructions = (), None, None

    def __init__(self, task):
        self.task, self.dialect = task, get_dialect(task.dialect)
        self.tools = {tool.name: tool for tool in task.tools}
        self.messages = [said("user", task.prompt)]

    @classmethod
    def play(cls, case, dialect="openai-chat", **attributes):
        design = type(cls.__name__, (cls,), attributes)
        loop = loopcheck.loop(dialects=DIALECTS)(lambda task: design(task).run())
        return loopcheck.run(case, loop, dialect=dialect, time_scale=10)

    def run(self):
        for _ in range(self.task.max_turns):
            if (answer := self.take(self.ask())) is not None:
                return answer
        return self.out_of_turns()

    def out_of_turns(self):
        raise RuntimeError("out of turns")

    def ask(self, **changes):
        given = [ToolSpec(t.name, t.description, t.parameters) for t in self.task.tools]
        offer = {"tools": (*given, *self.own_tools), "tool_choice": self.choice, "max_tokens": 99}
        request = Request(self.task.model, tuple(self.messages), self.instructions, **offer)
        request = replace(request, **changes)
        url = self.task.base_url + self.dialect.endpoint(request)
        body = encode(self.dialect.write_request(request, Style()))
        response = httpx.post(url, content=body, verify=NO_TLS, timeout=self.task.timeout)
        return self.dialect.read_reply(response.content, response.status_code)

    def take(self, reply):
        """The answer, or None to go on."""
        if reply.error or not reply.complete or any(c.arguments is None for c in reply.calls):
            return self.unusable(reply)
        return self.carry_out(reply) if reply.calls else self.text(reply)

    def unusable(self, reply):
        raise RuntimeError("the reply is broken")

    def text(self, reply):
        return reply.text

    def carry_out(self, reply):
        self.replay(reply, [(call, self.result(call)) for call in reply.calls])

    def result(self, call):
        try:
            return self.tools[call.name](call.arguments)
        except loopcheck.ToolError as error:
            return f"Error: {error}"

    def replay(self, reply, ran):
        results = tuple(Result(call.id, call.name, result) for call, result in ran)
        self.messages += [Message("assistant", reply.parts), Message("tool", results)]
