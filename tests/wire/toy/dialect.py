"""A made-up dialect, as small as one can be. Every event is a piece of the whole reply."""

from loopcheck.wire.framing.toy_lines import NDJSON

from loopcheck.data.conversation import Message, Request, Result, TextPart
from loopcheck.data.errors import NotApplicableError
from loopcheck.wire import requests as shared
from loopcheck.wire.dialect import Dialect
from loopcheck.wire.framing import Frame
from loopcheck.wire.reader import Reader
from loopcheck.wire.requests import ROLES, parsed_arguments, tool_spec
from loopcheck.wire.script import arguments_object, openai_error
from loopcheck.wire.shapes import as_list, as_object, text_at


class ToyReader(Reader):
    def read_event(self, event, name):
        for key in "thought", "text":
            if piece := text_at(event, key):
                self.draft.say(self.draft.running_text(visible=key == "text"), piece)
        for fields in map(as_object, as_list(event.get("calls"))):
            call = self.draft.open_call(text_at(fields, "id"), text_at(fields, "name"))
            call.add_value(fields.get("arguments"))
        if event.get("finish") in ("stop", "calls", "length", "filtered", "error"):
            self.draft.end(event["finish"])
            self.done = True

    def is_reply(self, body):
        return False  # a whole reply is one line, and so reads as an event


def write_stream(script):
    whole = write_body(script)
    yield Frame({"toy": 1}, role="open")
    yield from (Frame({"toy": 1, "thought": each}, role="reasoning") for each in script.reasoning)
    yield from (Frame({"toy": 1, "text": piece}, role="text") for piece in script.text)
    yield from (Frame({"toy": 1, "calls": [call]}, role="call") for call in whole["calls"])
    if script.error is None:
        yield Frame({"toy": 1, "finish": script.finish}, role="finish")
    else:
        yield Frame(openai_error(500, script.error), role="error")


def write_body(script):
    if script.finish is None:
        raise NotApplicableError("toy has no end marker but its finish reason")
    calls = [
        {"id": call.id, "name": call.name, "arguments": arguments_object(call, "toy")}
        for call in script.calls
    ]
    return {"toy": 1, "text": "".join(script.text), "calls": calls, "finish": script.finish}


def read_request(body, path):
    return Request(
        model=body.take_text("model") or "",
        messages=tuple(map(read_message, body.take_objects("messages"))),
        system=body.take_text("system"),
        tools=tuple(map(tool_spec, body.take_tools(lambda tool: "name" in tool))),
        stream=body.take("stream") is True,
        extra=body.copy(),
        defects=tuple(body.defects),
    )


def read_message(message):
    role = message.take_role({**ROLES, "tool": "tool"})
    parts = [TextPart(text)] if (text := message.take_text("text")) else []
    for call in message.take_objects("calls", optional=True):
        arguments = parsed_arguments(call.take("arguments"))
        parts.append(call.as_call(call.take_text("id"), call.take_text("name"), arguments))
    for result in message.take_objects("results", optional=True):
        parts.append(Result(result.take_text("id"), None, result.take_result("text")))
    return Message(role, tuple(parts))


def write_request(request, style):
    body = {"model": request.model, "system": request.system, "stream": request.stream}
    body["messages"] = write_messages(request.messages, style)
    return body | shared.offer(request, shared.functions(request))


def write_messages(messages, style):
    return [
        {
            "role": message.role,
            "text": message.text,
            "calls": [
                {"id": call.id, "name": call.name, "arguments": shared.arguments_value(call)}
                for call in message.calls
            ],
            "results": [{"id": each.call_id, "text": each.content} for each in message.results],
        }
        for message in messages
    ]


DIALECT = Dialect(
    name="toy",
    framing=NDJSON,
    recognises=lambda payload: "toy" in payload,
    origin="https://toy.example",
    endpoint=lambda request: "/toy",
    routes=("/toy",),
    request_reader=read_request,
    write_request=write_request,
    write_messages=write_messages,
    reply_reader=ToyReader,
    delta_keys=("text", "thought"),
    write_stream=write_stream,
    write_body=write_body,
    write_error=openai_error,
)
