"""Writes a script as Messages events, or as one message.

The protocol has one block open at a time, so calls are never interleaved.
"""

from collections.abc import Iterator
from itertools import count

from loopcheck.data.conversation import Call
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.framing import Frame, FrameRole
from loopcheck.wire.shapes import present
from loopcheck.wire.writing.replies import (
    USAGE,
    Script,
    made_id,
    parsed_arguments,
    signature,
    typed_frame,
)

_REASONS = {
    "stop": "end_turn",
    "calls": "tool_use",
    "length": "max_tokens",
    "filtered": "refusal",
    None: None,
}
_ERROR_TYPES = {
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    529: "overloaded_error",
}
_USAGE = {"input_tokens": USAGE.input_tokens, "output_tokens": USAGE.output_tokens}


def write_stream(script: Script) -> Iterator[Frame]:
    reason = None if script.error is not None else _reason(script)
    indexes = count()
    yield _event("open", "message_start", message=_message(script, [], None))
    if script.reasoning:
        index = next(indexes)
        yield _start("open", index, {"type": "thinking", "thinking": "", "signature": ""})
        for piece in script.reasoning:
            yield _delta("reasoning", index, "thinking_delta", thinking=piece)
        yield _delta("other", index, "signature_delta", signature=signature(script))
        yield _event("close", "content_block_stop", index=index)
    if script.text:
        index = next(indexes)
        yield _start("open", index, {"type": "text", "text": ""})
        for piece in script.text:
            yield _delta("text", index, "text_delta", text=piece)
        yield _event("close", "content_block_stop", index=index)
    for call, index in zip(script.calls, indexes, strict=False):
        yield _start("call", index, _tool_use(call, {}))
        for fragment in call.fragments:
            yield _delta("arguments", index, "input_json_delta", partial_json=fragment)
        yield _event("close", "content_block_stop", index=index)
    if script.error is not None:
        yield typed_frame(write_error(500, script.error), "error")
        return
    ending = {"stop_reason": reason, "stop_sequence": None}
    yield _event("finish", "message_delta", delta=ending, usage=_USAGE)
    yield _event("done", "message_stop")


def write_body(script: Script) -> JSONObject:
    if script.error is not None:
        return write_error(500, script.error)
    content: list[JSON] = []
    if script.reasoning:
        thinking = "".join(script.reasoning)
        content.append({"type": "thinking", "thinking": thinking, "signature": signature(script)})
    if script.text:
        content.append({"type": "text", "text": "".join(script.text)})
    for call in script.calls:
        content.append(_tool_use(call, parsed_arguments(call, "a whole Anthropic message")))
    return _message(script, content, _reason(script))


def write_error(status: int, message: str) -> JSONObject:
    kind = _ERROR_TYPES.get(status, "api_error" if status >= 500 else "invalid_request_error")
    return {"type": "error", "error": {"type": kind, "message": message}}


def _reason(script: Script) -> str | None:
    if script.finish == "error":
        raise NotApplicableError("anthropic-messages has no finish reason for a failure")
    return _REASONS[script.finish]


def _message(script: Script, content: list[JSON], reason: str | None) -> JSONObject:
    return {
        "id": made_id("msg_", script),
        "type": "message",
        "role": "assistant",
        "model": script.model,
        "content": content,
        "stop_reason": reason,
        "stop_sequence": None,
        "usage": _USAGE,
    }


def _tool_use(call: Call, arguments: JSONObject) -> JSONObject:
    return present(type="tool_use", id=call.id, name=call.name, input=arguments)


def _event(role: FrameRole, kind: str, **fields: JSON) -> Frame:
    return Frame({"type": kind, **fields}, kind, role)


def _start(role: FrameRole, index: int, block: JSONObject) -> Frame:
    return _event(role, "content_block_start", index=index, content_block=block)


def _delta(role: FrameRole, index: int, kind: str, **fields: JSON) -> Frame:
    return _event(role, "content_block_delta", index=index, delta={"type": kind, **fields})
