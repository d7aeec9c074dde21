"""Reads Gemini chunks, each of which is a small response with whole parts.

The dialect has no end marker, and some servers put a finish reason on every chunk, so only the
end of the body ends the stream.
"""

import re
from io import StringIO
from itertools import pairwise

import msgspec

from loopcheck.data import limits
from loopcheck.data.conversation import Finish, Usage
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import show
from loopcheck.wire.drafts import CallDraft, OpaqueDraft
from loopcheck.wire.reader import Reader
from loopcheck.wire.shapes import as_list, as_text, object_at, only, text_at, too_deep, total

_FINISHES: dict[str, Finish] = {
    "STOP": "stop",
    **dict.fromkeys(("MAX_TOKENS", "CONTINUATION"), "length"),  # the latter is one request's limit
    **dict.fromkeys(("SAFETY", "RECITATION", "PROHIBITED_CONTENT"), "filtered"),
    **dict.fromkeys(("IMAGE_SAFETY", "IMAGE_RECITATION", "IMAGE_PROHIBITED_CONTENT"), "filtered"),
    **dict.fromkeys(("LANGUAGE", "BLOCKLIST", "SPII", "MODEL_ARMOR", "ESCALATION"), "filtered"),
    **dict.fromkeys(("OTHER", "IMAGE_OTHER", "NO_IMAGE", "PUP_LIMITED_DISABLED"), "error"),
    **dict.fromkeys(("MALFORMED_FUNCTION_CALL", "MALFORMED_RESPONSE"), "error"),
    **dict.fromkeys(("UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS"), "error"),
    "MISSING_THOUGHT_SIGNATURE": "error",
}
_OF_A_REPLY = {"candidates", "promptFeedback", "usageMetadata"}
_BESIDE_USAGE = {"modelVersion", "modelStatus", "responseId", "createTime"}
_BESIDE_TEXT = {"thought", "thoughtSignature", "thought_signature"}
_STEP = re.compile(r"""\.([^.\[]+)|\[(\d{1,9})\]|\['([^']*)'\]|\["([^"]*)"\]""")


def recognises(payload: JSONObject) -> bool:
    """Embeddings and caches report their usage too."""
    keys = _unwrapped(payload).keys()
    return (
        "candidates" in keys
        or "promptFeedback" in keys
        or keys - _BESIDE_USAGE == {"usageMetadata"}
    )


def _unwrapped(payload: JSONObject) -> JSONObject:
    """Google's Code Assist endpoint puts each chunk under `response`."""
    return object_at(payload, "response") or payload


class GeminiReader(Reader):
    def start(self) -> None:
        self._partial: dict[CallDraft, JSONObject] = {}
        self._continuing: set[CallDraft] = set()

    def read_event(self, event: JSONObject, name: str) -> None:
        draft, chunk = self.draft, _unwrapped(event)
        draft.id = draft.id or text_at(chunk, "responseId") or None
        if "promptTokenCount" in (usage := object_at(chunk, "usageMetadata")):
            written = total(usage, "candidatesTokenCount", "thoughtsTokenCount")
            draft.usage = Usage(total(usage, "promptTokenCount"), written)
        if blocked := object_at(chunk, "promptFeedback").get("blockReason"):
            draft.fail(f"the prompt was blocked: {show(blocked, 80)}")
        for candidate in self._objects(chunk, "candidates"):
            if not only(int, candidate.get("index")):
                self._read_candidate(candidate)

    def is_reply(self, body: JSONObject) -> bool:
        return bool(_unwrapped(body).keys() & _OF_A_REPLY)

    def wrap_up(self) -> None:
        if self.draft.finish is None:
            self.faults.add("finish-missing")
        elif self.draft.calls:
            self.draft.end("calls")
        for call in self.draft.calls:
            if call in self._continuing:
                call.fault = call.fault or "call-cut"
            if call in self._partial or call.is_empty:  # its strings are still buffers
                call.add_value(
                    msgspec.to_builtins(self._partial.get(call, {}), enc_hook=StringIO.getvalue)
                )

    def _objects(self, fields: JSONObject, key: str) -> list[JSONObject]:
        objects = [item for item in as_list(fields.get(key)) if isinstance(item, dict)]
        if fields.get(key) not in (None, objects):
            self.draft.odd(key, fields[key], may_hold_arguments=bool(self._continuing))
        return objects

    def _read_candidate(self, candidate: JSONObject) -> None:
        content = self.draft.expect(dict, "content", candidate.get("content"))
        for part in self._objects(content or {}, "parts"):
            self._read_part(part)
        reason = self.draft.expect(str, "finishReason", candidate.get("finishReason"))
        if reason and reason != "FINISH_REASON_UNSPECIFIED":
            self.draft.end_for(reason, _FINISHES, text_at(candidate, "finishMessage"))

    def _read_part(self, part: JSONObject) -> None:
        draft, visible = self.draft, not part.get("thought")
        signature = as_text(part.get("thoughtSignature") or part.get("thought_signature")) or None
        draft.text_limit.spend(len(signature or ""))
        call = part.get("functionCall", part.get("function_call"))
        piece = draft.expect(str, "a part's text", part.get("text")) or ""
        if isinstance(call, dict):
            if piece:
                draft.say(draft.running_text(visible=visible), piece)
            self._read_call(call, signature)
        elif call is not None:
            draft.damage(f"functionCall is {show(call, 60)}")
        elif "text" not in part and part.keys() - _BESIDE_TEXT:
            draft.open(OpaqueDraft(draft.kept(part)))
        elif signature or piece:  # a signed part is replayed on its own, as it came
            text = (draft.open_text if signature else draft.running_text)(visible=visible)
            text.signature = signature
            draft.say(text, piece)

    def _read_call(self, fields: JSONObject, signature: str | None) -> None:
        name, id, arguments = text_at(fields, "name"), text_at(fields, "id"), fields.get("args")
        call = self.draft.calls[-1] if self.draft.calls else None
        is_repeat = call in self._continuing and call and id == call.id
        if call is None or (name and not is_repeat) or (id and call.id not in (None, id)):
            if not (name or id or arguments or fields.get("partialArgs")):
                self.draft.odd("functionCall", fields)
                return
            call = self.draft.open_call(id, name)
        elif arguments:
            self.faults.add("field-missing", kind="the name of a functionCall that has args")
        call.id, call.signature = call.id or id or None, call.signature or signature
        self._read_arguments(call, arguments, self._objects(fields, "partialArgs"))
        call.closed = not fields.get("willContinue")
        (self._continuing.discard if call.closed else self._continuing.add)(call)

    def _read_arguments(self, call: CallDraft, whole: JSON, entries: list[JSONObject]) -> None:
        if isinstance(whole, str):
            self.draft.odd("args", whole)
            call.add(whole)
        elif whole not in (None, {}):
            call.add_value(whole)
        for entry in entries:
            if too_deep(entry):
                call.fault = "arguments-too-deep"
                continue
            try:
                _put(self._partial.setdefault(call, {}), self.draft.kept(entry))
            except ValueError:
                call.fault = "arguments-invalid"


def _put(arguments: JSONObject, entry: JSONObject) -> None:
    """Add one of Vertex AI's `partialArgs`: a value at a JSON path. Raises ValueError."""
    path = text_at(entry, "jsonPath")
    path = path[1:] if path.startswith("$") else f".{path}"
    found = list(_STEP.finditer(path))
    if not 0 < len(found) <= limits.NESTING or "".join(step[0] for step in found) != path:
        raise ValueError("the path is unreadable")
    steps = [int(step[2]) if step[2] else step[1] or step[3] or step[4] or "" for step in found]
    node: JSON = arguments
    for step, following in pairwise(steps):
        node = _child(node, step, [] if isinstance(following, int) else {})
    if isinstance(text := entry.get("stringValue"), str):
        buffer = _child(node, steps[-1], StringIO())
        if not isinstance(buffer, StringIO):
            raise ValueError("a string is added to another kind of value")
        buffer.write(text)
    elif entry.keys() & {"numberValue", "boolValue", "nullValue"}:
        _child(node, steps[-1], None)
        node[steps[-1]] = entry.get("numberValue", entry.get("boolValue"))


def _child(node: JSON, step: str | int, default: JSON) -> JSON:
    if isinstance(node, dict) and isinstance(step, str):
        return node.setdefault(step, default)
    if not (isinstance(node, list) and isinstance(step, int) and step <= len(node)):
        raise ValueError("the path leaves a gap, or leads through another kind of value")
    if step == len(node):
        node.append(default)
    return node[step]
