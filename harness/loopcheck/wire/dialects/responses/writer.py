"""Writes a script as Responses events, or as one response."""

from collections.abc import Iterable, Iterator

from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.framing import Frame, FrameRole
from loopcheck.wire.script import CREATED, Script
from loopcheck.wire.shapes import present, without

_INCOMPLETE: dict[str | None, str] = {"length": "max_output_tokens", "filtered": "content_filter"}
_USAGE = {
    "input_tokens": 10,
    "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
    "output_tokens": 5,
    "output_tokens_details": {"reasoning_tokens": 0},
    "total_tokens": 15,
}
# For each item of text: its deltas' role, the key of its parts, and its two families of events.
_TEXT_ITEMS: dict[str, tuple[FrameRole, str, str, str]] = {
    "reasoning": ("reasoning", "summary", "reasoning_summary_part", "reasoning_summary_text"),
    "message": ("text", "content", "content_part", "output_text"),
}

_Events = Iterator[tuple[FrameRole, str, JSONObject]]  # each with its type, and not yet numbered


def write_stream(script: Script) -> Iterator[Frame]:
    for number, (role, kind, fields) in enumerate(_events(script, write_body(script))):
        yield Frame({"type": kind, "sequence_number": number, **fields}, kind, role)


def write_body(script: Script) -> JSONObject:
    if script.finish == "calls" and not script.calls:
        raise NotApplicableError("openai-responses cannot announce calls that it does not hold")
    response = {**_envelope(script), "output": _output(script), "usage": _USAGE}
    if script.error is not None or script.finish == "error":
        error = {"code": "server_error", "message": script.error or "The response failed."}
        return {**response, "status": "failed", "error": error}
    if reason := _INCOMPLETE.get(script.finish):
        return {**response, "status": "incomplete", "incomplete_details": {"reason": reason}}
    return {**response, "status": "completed"} if script.finish else without(response, "status")


def _envelope(script: Script) -> JSONObject:
    return {
        "id": script.id("resp_"),
        "object": "response",
        "created_at": CREATED,
        "model": script.model,
        "status": "in_progress",
        "error": None,
        "incomplete_details": None,
        "output": [],
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": None,
    }


def _output(script: Script) -> list[JSONObject]:
    items: list[JSONObject] = []

    def add(kind: str, prefix: str, **fields: JSON) -> None:
        items.append(present(type=kind, id=f"{script.id(prefix)}n{len(items)}", **fields))

    if script.reasoning:
        summary = [{"type": "summary_text", "text": "".join(script.reasoning)}]
        add("reasoning", "rs_", summary=summary, encrypted_content=script.signature())
    if script.text:
        content = [{"type": "output_text", "text": "".join(script.text), "annotations": []}]
        add("message", "msg_", role="assistant", status="completed", content=content)
    for call in script.calls:
        fields = {"call_id": call.id, "name": call.name, "arguments": "".join(call.fragments)}
        add("function_call", "fc_", status="completed", namespace=call.namespace, **fields)
    if items and script.finish in _INCOMPLETE:
        items[-1]["status"] = "incomplete"
    return items


def _events(script: Script, response: JSONObject) -> _Events:
    yield "open", "response.created", {"response": _envelope(script)}
    yield "open", "response.in_progress", {"response": _envelope(script)}
    texts = [pieces for pieces in (script.reasoning, script.text) if pieces]
    for index, pieces in enumerate(texts):
        yield from _text_events(response["output"][index], index, pieces)
    yield from _call_events(script, response["output"], len(texts))
    if error := response["error"]:
        # The reference has the flat fields; the server nests them, and the SDK looks there.
        yield "error", "error", {**error, "param": None, "error": error}
    status = response.get("status", "completed")
    yield "error" if error else "finish", f"response.{status}", {"response": response}


def _text_events(item: JSONObject, index: int, pieces: Iterable[str]) -> _Events:
    role, key, part_event, text_event = _TEXT_ITEMS[item["type"]]
    [part] = item[key]
    at = {"item_id": item["id"], "output_index": index, f"{key}_index": 0}
    logprobs: JSONObject = {"logprobs": []} if role == "text" else {}
    empty = without(item, "encrypted_content") | {"status": "in_progress", key: []}
    yield "open", "response.output_item.added", {"output_index": index, "item": empty}
    yield "open", f"response.{part_event}.added", {**at, "part": {**part, "text": ""}}
    for piece in pieces:
        yield role, f"response.{text_event}.delta", {**at, "delta": piece, **logprobs}
    yield "close", f"response.{text_event}.done", {**at, "text": part["text"], **logprobs}
    yield "close", f"response.{part_event}.done", {**at, "part": part}
    yield "close", "response.output_item.done", {"output_index": index, "item": item}


def _call_events(script: Script, output: list[JSONObject], first: int) -> _Events:
    for step, position, fragment in script.call_steps():
        item = output[index := first + position]
        at = {"item_id": item["id"], "output_index": index}
        if step == "call":
            empty = item | {"status": "in_progress", "arguments": ""}
            yield "call", "response.output_item.added", {"output_index": index, "item": empty}
        elif step == "arguments":
            yield "arguments", "response.function_call_arguments.delta", {**at, "delta": fragment}
        else:
            whole = {"name": item["name"], "arguments": item["arguments"]}
            yield "close", "response.function_call_arguments.done", at | whole
            yield "close", "response.output_item.done", {"output_index": index, "item": item}
