"""Writes a script as Messages events, one block at a time, or as one message."""

from collections.abc import Iterable, Iterator

from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.framing import Frame, FrameRole
from loopcheck.wire.script import ERROR_TYPES, Script, arguments_object
from loopcheck.wire.shapes import present

_REASONS = {"stop": "end_turn", "calls": "tool_use", "length": "max_tokens", "filtered": "refusal"}
_ERRORS = ERROR_TYPES | {404: "not_found_error", 413: "request_too_large", 529: "overloaded_error"}
_USAGE = {"input_tokens": 10, "output_tokens": 5}
# For each type of block: the role and type of its deltas, and the key of what they add.
_DELTAS: dict[str, tuple[FrameRole, str, str]] = {
    "thinking": ("reasoning", "thinking_delta", "thinking"),
    "text": ("text", "text_delta", "text"),
    "tool_use": ("arguments", "input_json_delta", "partial_json"),
}


def write_stream(script: Script) -> Iterator[Frame]:
    reason = None if script.error is not None else _reason(script)
    yield _event("open", "message_start", message=_message(script, [], None))
    for index, (block, pieces) in enumerate(_blocks(script, filled=False)):
        role, kind, key = _DELTAS[block["type"]]
        opening: FrameRole = "call" if role == "arguments" else "open"
        yield _event(opening, "content_block_start", index=index, content_block=block)
        for piece in pieces:
            yield _event(role, "content_block_delta", index=index, delta={"type": kind, key: piece})
        if role == "reasoning":
            signed = {"type": "signature_delta", "signature": script.signature()}
            yield _event("other", "content_block_delta", index=index, delta=signed)
        yield _event("close", "content_block_stop", index=index)
    if script.error is not None:
        yield Frame(write_error(500, script.error), "error", "error")
        return
    ending = {"stop_reason": reason, "stop_sequence": None}
    yield _event("finish", "message_delta", delta=ending, usage=_USAGE)
    yield _event("done", "message_stop")


def write_body(script: Script) -> JSONObject:
    if script.error is not None:
        return write_error(500, script.error)
    return _message(script, [block for block, _ in _blocks(script, filled=True)], _reason(script))


def write_error(status: int, message: str) -> JSONObject:
    kind = _ERRORS.get(status, "api_error" if status >= 500 else "invalid_request_error")
    return {"type": "error", "error": {"type": kind, "message": message}}


def _blocks(script: Script, *, filled: bool) -> Iterator[tuple[JSONObject, Iterable[str]]]:
    """Each block, filled or as it starts, with the pieces that fill it."""
    if script.reasoning:
        thinking, proof = ("".join(script.reasoning), script.signature()) if filled else ("", "")
        yield {"type": "thinking", "thinking": thinking, "signature": proof}, script.reasoning
    if script.text:
        yield {"type": "text", "text": "".join(script.text) if filled else ""}, script.text
    for call in script.calls:
        arguments = arguments_object(call, "a whole Anthropic message") if filled else {}
        yield present(type="tool_use", id=call.id, name=call.name, input=arguments), call.fragments


def _reason(script: Script) -> str | None:
    if script.finish == "error":
        raise NotApplicableError("anthropic-messages has no finish reason for a failure")
    return script.finish and _REASONS[script.finish]


def _message(script: Script, content: list[JSON], reason: str | None) -> JSONObject:
    head = {"id": script.id("msg_"), "type": "message", "role": "assistant", "model": script.model}
    return {
        **head,
        "content": content,
        "stop_reason": reason,
        "stop_sequence": None,
        "usage": _USAGE,
    }


def _event(role: FrameRole, kind: str, **fields: JSON) -> Frame:
    return Frame({"type": kind, **fields}, kind, role)
