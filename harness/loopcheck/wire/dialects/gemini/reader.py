"""Reads Gemini chunks, each of which is a small response with whole parts.

The dialect has no end marker, and some servers put a finish reason on every chunk, so only the
end of the body ends the stream.
"""

from loopcheck.data import display
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.reply import Finish, Usage
from loopcheck.wire.dialects.gemini import partial
from loopcheck.wire.reading.part_drafts import CallDraft
from loopcheck.wire.reading.reader import Reader
from loopcheck.wire.shapes import as_list, as_object, as_text, int_or_none, too_deep, total

_FILTERS = ("SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII")
# Any other reason is a failure, such as MALFORMED_FUNCTION_CALL.
_FINISHES: dict[str, Finish] = {
    "STOP": "stop",
    "MAX_TOKENS": "length",
    **dict.fromkeys(_FILTERS, "filtered"),
}


def recognises(fields: JSONObject) -> bool:
    return bool(_unwrapped(fields).keys() & {"candidates", "promptFeedback", "usageMetadata"})


def _unwrapped(fields: JSONObject) -> JSONObject:
    """Google's Code Assist endpoint puts each chunk under `response`."""
    return as_object(fields.get("response")) or fields


class GeminiReader(Reader):
    def start(self) -> None:
        self._partial: dict[CallDraft, JSONObject] = {}
        self._continuing: set[CallDraft] = set()

    def read_event(self, event: JSONObject, name: str) -> None:
        turn, chunk = self.turn, _unwrapped(event)
        turn.id = turn.id or as_text(chunk.get("responseId")) or None
        usage = as_object(chunk.get("usageMetadata"))
        if "promptTokenCount" in usage:
            written = total(usage, "candidatesTokenCount", "thoughtsTokenCount")
            turn.usage = Usage(total(usage, "promptTokenCount"), written)
        if blocked := as_object(chunk.get("promptFeedback")).get("blockReason"):
            turn.fail(f"the prompt was blocked: {display.show(blocked, 80)}")
        for candidate in self._objects("candidates", chunk.get("candidates")):
            if not int_or_none(candidate.get("index")):
                self._read_candidate(candidate)

    def read_whole(self, body: JSONObject) -> bool:
        if not recognises(body):
            return False
        self.read_event(body, "")
        return True

    def wrap_up(self) -> None:
        if self.turn.finish is None:
            self.faults.add("finish-missing")
        elif self.turn.finish == "stop" and self.turn.calls:
            self.turn.finish = "calls"
        for call in self.turn.calls:
            if call in self._continuing:
                call.fault = call.fault or "call-cut"
            if call in self._partial:
                call.add_value(partial.finished(self._partial[call]))
            elif call.is_empty:
                call.add("{}")

    def _objects(self, field: str, value: JSON) -> list[JSONObject]:
        objects = [item for item in as_list(value) if isinstance(item, dict)]
        if value is not None and objects != value:
            self.turn.odd(field, value, may_hold_arguments=bool(self._continuing))
        return objects

    def _read_candidate(self, candidate: JSONObject) -> None:
        content = candidate.get("content")
        if not isinstance(content, dict | None):
            self.turn.odd("content", content)
        for part in self._objects("parts", as_object(content).get("parts")):
            self._read_part(part)
        reason = candidate.get("finishReason")
        if not isinstance(reason, str | None):
            self.turn.odd("finishReason", reason)
        elif reason and reason != "FINISH_REASON_UNSPECIFIED":
            detail = as_text(candidate.get("finishMessage"))
            finish = _FINISHES.get(reason.upper(), "error")
            self.end_turn(finish, f"{reason}: {detail}" if detail else reason)

    def _read_part(self, part: JSONObject) -> None:
        signature = as_text(part.get("thoughtSignature") or part.get("thought_signature")) or None
        self.turn.text_room.spend(len(signature or ""))
        call, text = part.get("functionCall", part.get("function_call")), part.get("text")
        if not isinstance(text, str | None):
            self.turn.odd("a part's text", text)
        if isinstance(call, dict):
            self._read_text(as_text(text), None, part)
            self._read_call(call, signature)
        elif call is not None:
            self.turn.damage("damaged-event", f"functionCall is {display.show(call, 60)}")
        elif part.keys() <= {"thought", "thoughtSignature", "thought_signature"} or "text" in part:
            self._read_text(as_text(text), signature, part)
        else:
            self.turn.open_opaque(part)

    def _read_text(self, text: str, signature: str | None, part: JSONObject) -> None:
        visible = not part.get("thought")
        if signature:  # a signed part is replayed on its own, as it came
            draft = self.turn.open_text(visible=visible)
            draft.signature = signature
            self.turn.say(draft, text)
        elif text:
            self.turn.say(self.turn.running_text(visible=visible), text)

    def _read_call(self, fields: JSONObject, signature: str | None) -> None:
        name, call_id = as_text(fields.get("name")), as_text(fields.get("id")) or None
        arguments, entries = fields.get("args"), fields.get("partialArgs")
        call = self.turn.calls[-1] if self.turn.calls else None
        is_repeat = call in self._continuing and call and call_id and call_id == call.id
        if call is None or (name and not is_repeat) or (call_id and call.id not in (None, call_id)):
            if not (name or call_id or arguments or entries):
                self.turn.odd("functionCall", fields)
                return
            call = self.turn.open_call()
            call.id = call_id
            self.turn.name_call(call, name)
        elif arguments:
            self.faults.add("field-missing", kind="the name of a functionCall that has args")
        call.id = call.id or call_id
        call.signature = call.signature or signature
        self._read_arguments(call, arguments, self._objects("partialArgs", entries))
        call.closed = not fields.get("willContinue")
        (self._continuing.discard if call.closed else self._continuing.add)(call)

    def _read_arguments(self, call: CallDraft, whole: JSON, entries: list[JSONObject]) -> None:
        if isinstance(whole, str):
            self.turn.odd("args", whole)
            call.add(whole)
        elif whole not in (None, {}):
            call.add_value(whole)
        for entry in entries:
            if too_deep(entry):
                call.fault = "arguments-too-deep"
                continue
            self.turn.kept(entry)
            try:
                partial.put(self._partial.setdefault(call, {}), entry)
            except ValueError:
                call.fault = "arguments-invalid"
