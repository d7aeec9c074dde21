"""Writes a script as Responses events, or as one response."""

from collections.abc import Iterator
from itertools import count

from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.framing import Frame, FrameRole
from loopcheck.wire.shapes import present, without
from loopcheck.wire.writing.replies import CREATED, USAGE, Script, call_steps, made_id, signature

_INCOMPLETE = {"length": "max_output_tokens", "filtered": "content_filter"}
_USAGE = {
    "input_tokens": USAGE.input_tokens,
    "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
    "output_tokens": USAGE.output_tokens,
    "output_tokens_details": {"reasoning_tokens": 0},
    "total_tokens": USAGE.input_tokens + USAGE.output_tokens,
}


def write_stream(script: Script) -> Iterator[Frame]:
    return _Stream(script).frames()


def write_body(script: Script) -> JSONObject:
    if script.finish == "calls" and not script.calls:
        raise NotApplicableError("openai-responses cannot announce calls that it does not hold")
    response = {**_envelope(script), "output": _output(script), "usage": _USAGE}
    if script.error is not None or script.finish == "error":
        error = {"code": "server_error", "message": script.error or "The response failed."}
        return {**response, "status": "failed", "error": error}
    if reason := _INCOMPLETE.get(script.finish or ""):
        return {**response, "status": "incomplete", "incomplete_details": {"reason": reason}}
    return {**response, "status": "completed"} if script.finish else without(response, "status")


def _envelope(script: Script) -> JSONObject:
    return {
        "id": made_id("resp_", script),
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
        items.append(present(type=kind, id=made_id(prefix, script, len(items)), **fields))

    if script.reasoning:
        summary = [{"type": "summary_text", "text": "".join(script.reasoning)}]
        add("reasoning", "rs_", summary=summary, encrypted_content=signature(script))
    if script.text:
        content = [{"type": "output_text", "text": "".join(script.text), "annotations": []}]
        add("message", "msg_", role="assistant", status="completed", content=content)
    for call in script.calls:
        fields = {"call_id": call.id, "name": call.name, "arguments": "".join(call.fragments)}
        add("function_call", "fc_", status="completed", **fields)
    if items and script.finish in _INCOMPLETE:
        items[-1]["status"] = "incomplete"
    return items


class _Stream:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._response = write_body(script)
        self._output: list[JSONObject] = self._response["output"]
        self._numbers = count()

    def frames(self) -> Iterator[Frame]:
        script = self._script
        yield self._event("open", "response.created", response=_envelope(script))
        yield self._event("open", "response.in_progress", response=_envelope(script))
        if script.reasoning:
            yield from self._reasoning(0)
        if script.text:
            yield from self._message(int(bool(script.reasoning)))
        yield from self._calls(len(self._output) - len(script.calls))
        if error := self._response["error"]:
            # The reference has the flat fields; the server nests them, and the SDK looks there.
            yield self._event("error", "error", **error, param=None, error=error)
            yield self._event("error", "response.failed", response=self._response)
        else:
            status = self._response.get("status", "completed")
            yield self._event("finish", f"response.{status}", response=self._response)

    def _reasoning(self, index: int) -> Iterator[Frame]:
        [part] = self._output[index]["summary"]
        yield self._added("open", index, summary=[], encrypted_content=None)
        at = {"output_index": index, "summary_index": 0}
        yield self._step("open", "reasoning_summary_part.added", at, part={**part, "text": ""})
        for piece in self._script.reasoning:
            yield self._step("reasoning", "reasoning_summary_text.delta", at, delta=piece)
        yield self._step("close", "reasoning_summary_text.done", at, text=part["text"])
        yield self._step("close", "reasoning_summary_part.done", at, part=part)
        yield self._done(index)

    def _message(self, index: int) -> Iterator[Frame]:
        [part] = self._output[index]["content"]
        yield self._added("open", index, content=[])
        at = {"output_index": index, "content_index": 0}
        yield self._step("open", "content_part.added", at, part={**part, "text": ""})
        for piece in self._script.text:
            yield self._step("text", "output_text.delta", at, delta=piece, logprobs=[])
        yield self._step("close", "output_text.done", at, text=part["text"], logprobs=[])
        yield self._step("close", "content_part.done", at, part=part)
        yield self._done(index)

    def _calls(self, first: int) -> Iterator[Frame]:
        unfinished: list[int] = []
        for position, fragment in call_steps(self._script):
            index = first + position
            if fragment is not None:
                at = {"output_index": index}
                yield self._step("arguments", "function_call_arguments.delta", at, delta=fragment)
                continue
            if unfinished and not self._script.interleave:
                yield from self._finish_call(unfinished.pop())
            unfinished.append(index)
            yield self._added("call", index, arguments="")
        for index in unfinished:
            yield from self._finish_call(index)

    def _finish_call(self, index: int) -> Iterator[Frame]:
        final = {key: self._output[index][key] for key in ("name", "arguments")}
        yield self._step("close", "function_call_arguments.done", {"output_index": index}, **final)
        yield self._done(index)

    def _added(self, role: FrameRole, index: int, **blanks: JSON) -> Frame:
        item = present(**{**self._output[index], "status": "in_progress", **blanks})
        return self._event(role, "response.output_item.added", output_index=index, item=item)

    def _done(self, index: int) -> Frame:
        item = self._output[index]
        return self._event("close", "response.output_item.done", output_index=index, item=item)

    def _step(self, role: FrameRole, kind: str, at: dict[str, int], **fields: JSON) -> Frame:
        item_id = self._output[at["output_index"]]["id"]
        return self._event(role, f"response.{kind}", item_id=item_id, **at, **fields)

    def _event(self, role: FrameRole, kind: str, **fields: JSON) -> Frame:
        return Frame({"type": kind, "sequence_number": next(self._numbers), **fields}, kind, role)
