"""Writes a script as Chat Completions chunks, or as one completion."""

from collections.abc import Iterator

from loopcheck.data.conversation import Call
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.framing import Frame, FrameRole
from loopcheck.wire.reading.reader import DONE
from loopcheck.wire.shapes import present
from loopcheck.wire.writing.replies import CREATED, USAGE, Script, call_steps, made_id, openai_error

_REASONS = {
    "stop": "stop",
    "calls": "tool_calls",
    "length": "length",
    "filtered": "content_filter",
    "error": "error",
    None: None,
}
_USAGE = {
    "prompt_tokens": USAGE.input_tokens,
    "completion_tokens": USAGE.output_tokens,
    "total_tokens": USAGE.input_tokens + USAGE.output_tokens,
}


def write_stream(script: Script) -> Iterator[Frame]:
    envelope = _envelope(script, "chat.completion.chunk")

    def frame(role: FrameRole, delta: JSONObject) -> Frame:
        return Frame(_chunk(envelope, delta, None), role=role)

    yield frame("open", {"role": "assistant", "content": "" if script.text else None})
    for piece in script.reasoning:
        yield frame("reasoning", {"reasoning_content": piece})
    for piece in script.text:
        yield frame("text", {"content": piece})
    for index, fragment in call_steps(script):
        if fragment is None:
            header = {"index": index, **_call(script.calls[index], "")}
            yield frame("call", {"tool_calls": [header]})
        else:
            entry = {"index": index, "function": {"arguments": fragment}}
            yield frame("arguments", {"tool_calls": [entry]})
    if script.error is not None:
        yield Frame(openai_error(500, script.error), role="error")
        return
    if script.finish is not None:
        last = _chunk(envelope, {}, _REASONS[script.finish])
        yield Frame({**last, "usage": _USAGE}, role="finish")
    yield Frame(DONE, role="done")


def write_body(script: Script) -> JSONObject:
    if script.error is not None:
        return openai_error(500, script.error)
    calls = [_call(call, "".join(call.fragments)) for call in script.calls]
    message = {
        "role": "assistant",
        "content": "".join(script.text) or (None if calls else ""),
        **present(reasoning_content="".join(script.reasoning) or None, tool_calls=calls or None),
    }
    choice = {"index": 0, "message": message, "finish_reason": _REASONS[script.finish]}
    return {**_envelope(script, "chat.completion"), "choices": [choice], "usage": _USAGE}


def delta_frame(delta: JSON, finish: JSON) -> Frame:
    chunk = _chunk(_envelope(Script(), "chat.completion.chunk"), delta, finish)
    return Frame(chunk, role="other" if finish is None else "finish")


def _envelope(script: Script, kind: str) -> JSONObject:
    response_id = made_id("chatcmpl-", script)
    return {"id": response_id, "object": kind, "created": CREATED, "model": script.model}


def _chunk(envelope: JSONObject, delta: JSON, reason: JSON) -> JSONObject:
    return {**envelope, "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}


def _call(call: Call, arguments: str) -> JSONObject:
    function = {"name": call.name, "arguments": arguments}
    return present(id=call.id, type="function", function=function)
