"""A loop for every dialect that mends nothing, with a hook for each request."""

import json
from dataclasses import replace
from urllib.request import Request as HttpRequest
from urllib.request import urlopen

import loopcheck
from loopcheck.data.conversation import Message, Request, Result, Style, TextPart, ToolSpec
from loopcheck.data.names import DIALECTS
from loopcheck.wire import get_dialect

any_dialect = loopcheck.loop(dialects=DIALECTS, supports=["history"])


def user(text):
    return Message("user", (TextPart(text),))


def post(task, path, body):
    data = None if body is None else json.dumps(body).encode()
    with urlopen(HttpRequest(task.base_url + path, data)) as response:
        return response.read()


def ask(task, request):
    dialect = get_dialect(task.dialect)
    body = post(task, dialect.endpoint(request), dialect.write_request(request, Style()))
    return dialect.read_reply(body)


def plain_loop(task, *, each=lambda request, replies: request, offered=str, known=None):
    """`each` may change a request. Tools are `offered` under one name and `known` under another."""
    tools = {(known or offered)(tool.name): tool for tool in task.tools}
    specs = tuple(ToolSpec(offered(t.name), t.description, t.parameters) for t in task.tools)
    messages = tuple(get_dialect(task.dialect).read_messages(task.messages))
    request, replies = Request(task.model, messages, task.system, specs), []
    for _ in range(task.max_turns):
        replies.append(reply := ask(task, each(request, replies)))
        if not reply.complete:
            raise RuntimeError("the reply was cut")
        if not (reply.calls or reply.paused):
            return reply.text
        results = tuple(Result(call.id, call.name, _run(tools, call)) for call in reply.calls)
        new = Message("assistant", reply.parts), *([Message("tool", results)] if results else [])
        request = replace(request, messages=(*request.messages, *new))
    raise RuntimeError("too many turns")


def _run(tools, call):
    is_sound = call.name in tools and call.arguments is not None
    return tools[call.name](call.arguments) if is_sound else "Error: no such call"


def looping(**switches):
    return any_dialect(lambda task: plain_loop(task, **switches))


def errors(outcome):
    return {finding.rule for finding in outcome.findings if finding.severity == "error"}
