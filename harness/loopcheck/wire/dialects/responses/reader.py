"""Reads Responses events. Each item is added, takes deltas, and is then sent again whole."""

from dataclasses import dataclass

from loopcheck.data.conversation import Call, Finish, Reply, Usage
from loopcheck.data.jsontext import JSON, JSONObject, parse_or_none
from loopcheck.data.text import show
from loopcheck.wire.dialects.responses import kinds
from loopcheck.wire.dialects.responses.requests import has_legal_id, reasoning_text
from loopcheck.wire.drafts import CallDraft, OpaqueDraft, PartDraft, TextDraft
from loopcheck.wire.finishes import meaning_of_finish
from loopcheck.wire.reader import Reader, describe_error
from loopcheck.wire.shapes import (
    as_list,
    json_text,
    object_at,
    only,
    present,
    text_at,
    total,
    without,
)

_DELTAS = {
    "response.output_text.delta": "message",
    "response.refusal.delta": "message",
    "response.reasoning_summary_text.delta": "reasoning",
    "response.reasoning_text.delta": "reasoning",
    "response.function_call_arguments.delta": "function_call",
}
_STATUSES = ("completed", "incomplete", "queued", "in_progress")  # besides those of a failure
_REASONS: dict[str, Finish] = {
    **dict.fromkeys(("max_output_tokens", "max_messages", "reasoning_deadline_exceeded"), "length"),
    "content_filter": "filtered",
}


def _ids_of(fields: JSONObject) -> set[str]:
    return {text_at(fields, key) for key in ("id", "call_id", "item_id") if key in fields} - {""}


def _main_id(fields: JSONObject) -> str:
    return text_at(fields, "call_id") or text_at(fields, "id")


@dataclass(eq=False, slots=True)
class Item:
    kind: str
    part: PartDraft
    ids: set[str]  # its own, and a call's `call_id`
    is_done: bool = False
    has_final_arguments: bool = False
    is_listed: bool = False  # in the response's final output


def _take(items: list[Item], kind: str, id: str | None = None) -> Item | None:
    """Remove the first item of this kind, and with this id if one is given."""
    for place, item in enumerate(items):
        if item.kind == kind and (id is None or id in item.ids):
            return items.pop(place)
    return None


def recognises(payload: JSONObject) -> bool:
    if (kind := text_at(payload, "type")) == "error":
        return "sequence_number" in payload
    return kind.startswith("response.") or payload.get("object") == "response"


class ResponsesReader(Reader):
    def start(self) -> None:
        self._items: list[Item] = []
        # Servers drop or reuse `output_index`, and rotate or reuse ids, so neither will do alone.
        self._by_index: dict[int | None, Item] = {}
        self._by_id: dict[str, Item] = {}

    def read_event(self, event: JSONObject, name: str) -> None:
        kind = text_at(event, "type") or name
        if "sequence_number" not in event and kind.startswith("response."):
            if self.is_aside(event):  # a log of a WebSocket holds the client's events too
                return
            self.faults.add("field-missing", kind="sequence_number")
        if "output_index" not in event and ("item" in event or kind in _DELTAS):
            self.faults.add("field-missing", kind="output_index")
        match step := kind.removeprefix("response."):
            case _ if kind in _DELTAS:
                self._read_delta(_DELTAS[kind], event)
            case "output_item.added" | "output_item.done":
                self._read_item(event, is_done=step.endswith("done"))
            case "function_call_arguments.done":
                item = self._find("function_call", _ids_of(event), event)
                if item and isinstance(item.part, CallDraft):
                    item.has_final_arguments = True
                    self._replace_arguments(item.part, event.get("arguments"))
            case "output_text.done":
                item = self._find("message", _ids_of(event), event)
                if item and isinstance(item.part, TextDraft) and item.part.is_empty:
                    self.draft.say(item.part, text_at(event, "text"))
            case "created":
                if self.draft.parts:
                    self.draft.damage("a second response starts inside the first")
                self.draft.id = text_at(event.get("response"), "id") or None
            case "completed" | "incomplete" | "failed" | "cancelled" | "done":
                self.read_whole(object_at(event, "response"), step)
                self.done = True

    def is_reply(self, body: JSONObject) -> bool:
        return isinstance(body.get("output"), list)

    def is_aside(self, event: JSONObject) -> bool:
        return text_at(event, "type").startswith(("response.steer", "response.inject"))

    def reply(self) -> Reply:
        self.close()
        self._take_other_calls()
        return super().reply()

    def wrap_up(self) -> None:
        for item in self._items:
            if not isinstance(call := item.part, CallDraft) or not call.event:
                continue
            if self.draft.finish != "calls":
                call.fault = call.fault or (None if item.is_done else "call-cut")
            elif not (item.is_done and item.has_final_arguments):
                missing = "function_call_arguments.done" if item.is_done else "output_item.done"
                self.faults.add("event-missing", kind=missing, event=call.event)

    def _find(self, kind: str, ids: set[str], event: JSONObject) -> Item | None:
        at_index = self._by_index.get(index := only(int, event.get("output_index")))
        if at_index and at_index.kind == kind and ids and ids <= at_index.ids:
            return at_index
        named = [self._by_id[key] for key in sorted(ids) if key in self._by_id]
        named.sort(key=lambda item: (not ids <= item.ids, item is not at_index))
        found = next((item for item in (*named, at_index) if item and item.kind == kind), None)
        if found or index is not None:
            return found
        unfinished = [item for item in self._items if item.kind == kind and not item.is_done]
        return unfinished[0] if len(unfinished) == 1 else None

    def _read_item(self, event: JSONObject, *, is_done: bool) -> None:
        fields = object_at(event, "item")
        if not (kind := text_at(fields, "type")):
            self.draft.odd("item", event.get("item"))
            return
        item = self._find(kind, _ids_of(fields), event) if is_done else None
        # With another id it is a new item, and not the same one being done a second time.
        if item is None or (item.is_done and _main_id(fields) not in ("", *item.ids)):
            if only(int, event.get("output_index")) in self._by_index:
                self.faults.add("index-reused", show(event.get("output_index")))
            item = self._open(kind, fields, event)
        self._update(item, fields, is_final=is_done)
        item.is_done = is_done

    def _open(self, kind: str, fields: JSONObject, event: JSONObject) -> Item:
        part: PartDraft
        if kind in ("message", "reasoning"):
            part = self.draft.open_text(visible=kind == "message")
        elif kind == "function_call":
            part = self.draft.open_call()
        else:
            part = self.draft.open(OpaqueDraft({}))
        self._items.append(item := Item(kind, part, _ids_of(fields)))
        self._by_id.update(dict.fromkeys(item.ids, item))
        if (index := only(int, event.get("output_index"))) is not None:
            self._by_index[index] = item
        return item

    def _update(self, item: Item, fields: JSONObject, *, is_final: bool) -> None:
        part, kept = item.part, self.draft.kept
        extra = present(**without(fields, "type", "status", "role", "encrypted_content"))
        if not has_legal_id(item.kind, extra):
            extra.pop("id", None)
        if isinstance(part, OpaqueDraft):
            part.value = kept(fields)
        elif isinstance(part, CallDraft):
            part.id = part.id or text_at(fields, "call_id") or None
            if not part.name:
                self.draft.name_call(part, text_at(fields, "name"))
            self._replace_arguments(part, fields.get("arguments"))
            part.closed = is_final
            part.ended_blank = is_final and fields.get("arguments") == ""
            part.namespace = text_at(fields, "namespace") or part.namespace
            status = text_at(fields, "status")
            if is_final and (status == "incomplete" or meaning_of_finish(status) == "error"):
                part.fault = "call-cut"
            part.extra = kept(without(extra, "call_id", "name", "arguments"))
        elif part.visible:
            blocks = as_list(fields.get("content"))
            texts = (text_at(block, "text") or text_at(block, "refusal") for block in blocks)
            if is_final:
                self._replace_text(part, text_at(fields, "content") or "".join(texts))
            part.extra = {"item": kept(without(extra, "content"))}
        else:
            self._replace_text(part, reasoning_text(fields) if is_final else "")
            self.draft.sign(part, text_at(fields, "encrypted_content") or part.signature)
            part.extra = kept({"summary": [], **extra})

    def _replace_arguments(self, call: CallDraft, final: JSON) -> None:
        if final in (None, "") or (streamed := call.text) == final:
            return
        value = parse_or_none(final) if isinstance(final, str) else final
        if streamed and json_text(parse_or_none(streamed)) != json_text(value):
            self.faults.add("arguments-mismatch", show(final, 80))
        if value != {} or not call.is_whole():  # a placeholder does not outweigh what was streamed
            call.clear()
            call.add(final)

    def _replace_text(self, text: TextDraft, final: str) -> None:
        streamed = text.buffer.getvalue() + text.held
        if final.startswith(streamed):
            self.draft.say(text, final[len(streamed) :])
        elif final:
            if text.visible:
                self.faults.add("text-mismatch", show(final, 80))
            text.clear()
            text.held = ""
            text.add(final)

    def _read_delta(self, kind: str, event: JSONObject) -> None:
        ids, delta = _ids_of(event), event.get("delta")
        item = self._find(kind, ids, event)
        if item is None and kind == "function_call":
            self.draft.damage(show(event.get("item_id"), 60), "unknown-block")
            return
        if item is None:
            self.faults.add("event-missing", kind="output_item.added")
            item = self._open(kind, event, event)
        if ids and item.ids and not ids & item.ids:
            self.faults.add("id-changed", show(event.get("item_id"), 60))
        if isinstance(item.part, CallDraft):
            item.part.add(delta)
        elif isinstance(item.part, TextDraft) and isinstance(delta, str):
            self.draft.say(item.part, delta)
        else:
            self.draft.odd("delta", delta)

    def read_whole(self, body: JSONObject, ending: str = "") -> None:
        draft, usage = self.draft, object_at(body, "usage")
        draft.id = text_at(body, "id") or draft.id
        draft.usage = Usage(total(usage, "input_tokens"), total(usage, "output_tokens"))
        self._read_output([f for f in as_list(body.get("output")) if text_at(f, "type")])
        self._take_other_calls()
        statuses = (ending, body.get("status"))
        reason = text_at(body.get("incomplete_details"), "reason")
        if body.get("error") or "failed" in statuses or "cancelled" in statuses:
            draft.fail(describe_error(body.get("error") or "the response did not complete"))
        elif not ending and body.get("status") in ("queued", "in_progress"):
            draft.pending = True
        else:
            if (status := body.get("status")) and status not in _STATUSES:
                draft.end_for(status, {})
            gives_reason = reason and meaning_of_finish(reason) not in ("stop", "calls")
            # Steering stops a response between two items.
            if ("incomplete" in statuses or gives_reason) and reason != "steered":
                self._end_early(reason)
            else:
                draft.end("calls" if draft.calls else "stop")

    def _end_early(self, reason: str) -> None:
        if reason in _REASONS or meaning_of_finish(reason) in ("length", "filtered"):
            self.draft.end_for(reason, _REASONS)
            return
        if reason:
            self.faults.add("finish-unknown", show(reason, 80))
            self.draft.doubt = reason
        self.draft.end("length")

    def _read_output(self, output: list[JSONObject]) -> None:
        """The final list fills in whatever the events left out."""
        waiting, listed = list(self._items), []
        # An entry repeats the streamed item that has its id, or else the next one of its kind.
        named = [_take(waiting, fields["type"], _main_id(fields)) for fields in output]
        for item, fields in zip(named, output, strict=True):
            item = item or _take(waiting, fields["type"]) or self._open(fields["type"], fields, {})
            is_unsigned = isinstance(item.part, TextDraft) and not item.part.signature
            if not item.is_done or (is_unsigned and fields.get("encrypted_content")):
                self._update(item, fields, is_final=True)
            item.is_listed = True
            listed.append(item.part)
        if len(listed) == len(self.draft.parts):
            self.draft.parts = listed

    def _take_other_calls(self) -> None:
        """Whether the client is to run a tool that is no function shows only at the end."""
        draft = self.draft
        others = [(item, item.part) for item in self._items if isinstance(item.part, OpaqueDraft)]
        by_server = kinds.answered(part.value for _, part in others)
        taken: dict[PartDraft, PartDraft] = {}
        for item, part in others:
            if (call := kinds.client_call(part.value)) and call.id not in by_server:
                taken[part] = self._draft_of(call, is_final=item.is_done or item.is_listed)
        if taken:
            self._items = [item for item in self._items if item.part not in taken]
            draft.parts = [taken.get(part, part) for part in draft.parts]
            draft.calls[:] = [part for part in draft.parts if isinstance(part, CallDraft)]

    def _draft_of(self, call: Call, *, is_final: bool) -> CallDraft:
        made = CallDraft(self.faults, self.draft.argument_limit, extra=call.extra, id=call.id)
        made.name, made.kind, made.namespace = call.name, call.kind, call.namespace
        made.event = self.faults.event
        if call.arguments is not None:
            made.add(
                call.arguments["input"] if call.kind == "custom" else json_text(call.arguments)
            )
        if not is_final or call.extra.get("status") == "incomplete":
            made.fault = "call-cut"
        elif call.arguments is None:
            made.fault = "arguments-invalid"
        return made
