"""Reads Responses events. Each item is added, takes deltas, and is then sent again whole."""

from loopcheck.data import display, jsontext
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.reply import Usage
from loopcheck.wire.dialects.responses.items import (
    Item,
    Items,
    ids_of,
    is_legal_id,
    message_text,
    reasoning_text,
)
from loopcheck.wire.errors import describe_error
from loopcheck.wire.reading.part_drafts import CallDraft, Draft, OpaqueDraft, TextDraft
from loopcheck.wire.reading.reader import Reader
from loopcheck.wire.shapes import as_list, as_object, as_text, json_text, present, total, without

_DELTAS = {
    "response.output_text.delta": "message",
    "response.refusal.delta": "message",
    "response.reasoning_summary_text.delta": "reasoning",
    "response.reasoning_text.delta": "reasoning",
    "response.function_call_arguments.delta": "function_call",
}
_ENDINGS = ("completed", "incomplete", "failed", "cancelled", "done")
_CALL_FIELDS = ("call_id", "name", "arguments")


def recognises(payload: JSONObject) -> bool:
    kind = as_text(payload.get("type"))
    if kind == "error":
        return "sequence_number" in payload
    return kind.startswith("response.") or payload.get("object") == "response"


class ResponsesReader(Reader):
    def start(self) -> None:
        self._items = Items()

    def read_event(self, event: JSONObject, name: str) -> None:
        kind = as_text(event.get("type")) or name
        if "sequence_number" not in event and kind.startswith("response."):
            self.faults.add("field-missing", kind="sequence_number")
        if "output_index" not in event and ("item" in event or kind in _DELTAS):
            self.faults.add("field-missing", kind="output_index")
        if kind in _DELTAS:
            self._read_delta(_DELTAS[kind], event)
            return
        response = as_object(event.get("response"))
        match kind.removeprefix("response."):
            case "output_item.added" | "output_item.done" as step:
                self._read_item(event, is_done=step.endswith("done"))
            case "function_call_arguments.done":
                item = self._items.find("function_call", ids_of(event), event)
                if item and isinstance(item.draft, CallDraft):
                    item.has_final_arguments = True
                    self._replace_arguments(item.draft, event.get("arguments"))
            case "output_text.done":
                item = self._items.find("message", ids_of(event), event)
                if item and isinstance(item.draft, TextDraft) and not item.draft.buffer.tell():
                    self.turn.say(item.draft, as_text(event.get("text")))
            case "created":
                if self.turn.drafts:
                    self.turn.damage("damaged-event", "a second response starts inside the first")
                self.turn.id = as_text(response.get("id")) or None
            case ending if ending in _ENDINGS:
                self._read_response(response, ending)
                self.done = True

    def read_whole(self, body: JSONObject) -> bool:
        if not isinstance(body.get("output"), list):
            return False
        self._read_response(body, "completed")
        return True

    def wrap_up(self) -> None:
        for item in self._items.all:
            if not isinstance(call := item.draft, CallDraft) or not call.event:
                continue
            if self.turn.finish != "calls":
                call.fault = call.fault or (None if item.is_done else "call-cut")
            elif not item.is_done:
                self.faults.add("event-missing", kind="output_item.done", event=call.event)
            elif not item.has_final_arguments:
                missing = "function_call_arguments.done"
                self.faults.add("event-missing", kind=missing, event=call.event)

    def _read_item(self, event: JSONObject, *, is_done: bool) -> None:
        fields = as_object(event.get("item"))
        if not (kind := as_text(fields.get("type"))):
            self.turn.odd("item", event.get("item"))
            return
        item = self._items.find(kind, ids_of(fields), event) if is_done else None
        if item is None or (item.is_done and _is_another(item, fields)):
            if self._items.at_index(event):
                self.faults.add("index-reused", display.show(event.get("output_index")))
            item = self._open(kind, fields, event)
        self._update(item, fields, is_final=is_done)
        item.is_done = is_done

    def _open(self, kind: str, fields: JSONObject, event: JSONObject) -> Item:
        draft: Draft
        if kind == "function_call":
            draft = self.turn.open_call()
        elif kind in ("message", "reasoning"):
            draft = self.turn.open_text(visible=kind == "message")
        else:
            draft = self.turn.open_opaque({})
        item = Item(kind, draft, ids_of(fields))
        self._items.add(item, event)
        return item

    def _update(self, item: Item, fields: JSONObject, *, is_final: bool) -> None:
        draft = item.draft
        if isinstance(draft, OpaqueDraft):
            draft.value = self.turn.kept(fields)
            return
        extra = present(**without(fields, "type", "status", "role", "encrypted_content"))
        if not is_legal_id(item.kind, extra.get("id")):
            extra.pop("id", None)
        if isinstance(draft, CallDraft):
            self._update_call(draft, fields, is_final=is_final)
            draft.extra = self.turn.kept(without(extra, *_CALL_FIELDS))
        elif draft.visible:
            self._replace_text(draft, message_text(fields) if is_final else "")
            draft.extra = {"item": self.turn.kept(without(extra, "content"))}
        else:
            self._replace_text(draft, reasoning_text(fields) if is_final else "")
            draft.signature = as_text(fields.get("encrypted_content")) or draft.signature
            self.turn.text_room.spend(len(draft.signature or ""))
            draft.extra = self.turn.kept({"summary": [], **extra})

    def _update_call(self, call: CallDraft, fields: JSONObject, *, is_final: bool) -> None:
        call.id = call.id or as_text(fields.get("call_id")) or None
        if not call.name:
            self.turn.name_call(call, as_text(fields.get("name")))
        self._replace_arguments(call, fields.get("arguments"))
        call.closed = is_final
        if is_final and fields.get("status") == "incomplete":
            call.fault = "call-cut"

    def _replace_arguments(self, call: CallDraft, final: JSON) -> None:
        if final in (None, "") or (streamed := call.text) == final:
            return
        value = jsontext.parse_or_none(final) if isinstance(final, str) else final
        if streamed and json_text(jsontext.parse_or_none(streamed)) != json_text(value):
            self.faults.add("arguments-mismatch", display.show(final, 80))
        if value == {} and call.is_whole():
            return  # a placeholder does not outweigh what was streamed
        call.clear()
        self.turn.add_arguments(call, final)

    def _replace_text(self, draft: TextDraft, final: str) -> None:
        streamed = draft.buffer.getvalue() + draft.held
        if final.startswith(streamed):
            self.turn.say(draft, final[len(streamed) :])
        elif final:
            if draft.visible:
                self.faults.add("text-mismatch", display.show(final, 80))
            draft.clear()
            draft.add(final)

    def _read_delta(self, kind: str, event: JSONObject) -> None:
        ids, delta = ids_of(event), event.get("delta")
        item = self._items.find(kind, ids, event)
        if item is None and kind == "function_call":
            self.turn.damage("unknown-block", display.show(event.get("item_id"), 60))
            return
        if item is None:
            self.faults.add("event-missing", kind="output_item.added")
            item = self._open(kind, event, event)
        if ids and item.ids and not ids & item.ids:
            self.faults.add("id-changed", display.show(event.get("item_id"), 60))
        if isinstance(item.draft, CallDraft):
            self.turn.add_arguments(item.draft, delta)
        elif not isinstance(delta, str):
            self.turn.odd("delta", delta)
        elif isinstance(item.draft, TextDraft):
            self.turn.say(item.draft, delta)

    def _read_response(self, response: JSONObject, ending: str) -> None:
        turn = self.turn
        turn.id = as_text(response.get("id")) or turn.id
        usage = as_object(response.get("usage"))
        turn.usage = Usage(total(usage, "input_tokens"), total(usage, "output_tokens"))
        self._read_output([as_object(item) for item in as_list(response.get("output"))])
        statuses = (ending, response.get("status"))
        if response.get("error") or "failed" in statuses or "cancelled" in statuses:
            turn.fail(describe_error(response.get("error") or "the response did not complete"))
        elif "incomplete" in statuses:
            reason = as_text(as_object(response.get("incomplete_details")).get("reason"))
            self.end_turn("filtered" if reason == "content_filter" else "length", reason)
        else:
            self.end_turn("calls" if turn.calls else "stop", ending)

    def _read_output(self, output: list[JSONObject]) -> None:
        """The final list fills in whatever the events left out."""
        output = [fields for fields in output if as_text(fields.get("type"))]
        listed = []
        for item, fields in zip(self._items.pair_with(output), output, strict=True):
            item = item or self._open(fields["type"], fields, {})
            is_unsigned = isinstance(item.draft, TextDraft) and not item.draft.signature
            if not item.is_done or (is_unsigned and fields.get("encrypted_content")):
                self._update(item, fields, is_final=True)
            listed.append(item.draft)
        if len(listed) == len(self.turn.drafts):
            self.turn.drafts = listed


def _is_another(item: Item, fields: JSONObject) -> bool:
    """Whether `fields` is a new item, as against `item` being done a second time."""
    key = as_text(fields.get("call_id")) or as_text(fields.get("id"))
    return bool(key) and key not in item.ids
