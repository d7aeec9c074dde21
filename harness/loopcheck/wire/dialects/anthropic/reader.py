"""Reads Messages events: blocks that start, take deltas by index, and stop."""

from loopcheck.data import display
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.reply import Finish, Usage
from loopcheck.wire.reading.part_drafts import CallDraft, Draft, OpaqueDraft, TextDraft
from loopcheck.wire.reading.reader import Reader
from loopcheck.wire.shapes import as_list, as_object, as_text, int_or_none, present, total, without

_FINISHES: dict[str, Finish] = {
    "tool_use": "calls",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "filtered",
}
_INPUT_TOKENS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def recognises(payload: JSONObject) -> bool:
    kind = as_text(payload.get("type"))
    if kind == "error":  # that of Responses is flat, or else numbered
        return "error" in payload and "sequence_number" not in payload
    return kind == "message" or kind.startswith(("message_", "content_block_"))


class AnthropicReader(Reader):
    def start(self) -> None:
        self._blocks: dict[int | None, Draft] = {}
        self._first_input: dict[CallDraft, JSON] = {}  # counts unless deltas follow

    def read_event(self, event: JSONObject, name: str) -> None:
        match as_text(event.get("type")) or name:
            case "content_block_delta":
                self._read_delta(event)
            case "content_block_start":
                self._start_block(event)
            case "content_block_stop":
                if isinstance(block := self._blocks.get(self._index(event)), CallDraft):
                    block.closed = True
            case "message_start":
                if self.turn.drafts:
                    self.turn.damage("damaged-event", "a second message starts inside the first")
                self._read_message(as_object(event.get("message")))
            case "message_delta":
                self._read_ending(as_object(event.get("delta")), event.get("usage"))
            case "message_stop":
                self.done = self.turn.ended = True

    def read_whole(self, body: JSONObject) -> bool:
        if not isinstance(body.get("content"), list):
            return False
        self._read_message(body)
        return True

    def wrap_up(self) -> None:
        for call, first_input in self._first_input.items():
            if not call.closed:
                self.faults.add("event-missing", kind="content_block_stop", event=call.event)
            if call.is_empty and isinstance(first_input, str):
                self.faults.add("odd-shape", "a call's input is a string", event=call.event)
                call.add(first_input)
            elif call.is_empty and (first_input or self.turn.finish not in ("length", "filtered")):
                call.add_value({} if first_input is None else first_input)
        self.check_finish_and_marker()

    def _read_message(self, message: JSONObject) -> None:
        self.turn.id = as_text(message.get("id")) or None
        for block in as_list(message.get("content")):
            if isinstance(draft := self._open(as_object(block)), CallDraft):
                draft.closed = True
        self._read_ending(message, message.get("usage"))

    def _read_ending(self, fields: JSONObject, usage: JSON) -> None:
        counts, before = as_object(usage), self.turn.usage
        self.turn.usage = Usage(
            total(counts, *_INPUT_TOKENS) or before.input_tokens,
            total(counts, "output_tokens") or before.output_tokens,
        )
        if reason := as_text(fields.get("stop_reason")):
            self.end_turn(_FINISHES.get(reason, "stop"), reason)
            self.turn.paused = reason == "pause_turn"

    def _index(self, event: JSONObject) -> int | None:
        index = int_or_none(event.get("index"))
        if index is None:
            self.faults.add("field-missing", kind="index")
        return index

    def _start_block(self, event: JSONObject) -> None:
        index = self._index(event)
        if index is not None and index in self._blocks:
            self.faults.add("index-reused", str(index))
        block = as_object(event.get("content_block"))
        # A call that the server's own code makes does come whole, and names its caller.
        if block.get("type") == "tool_use" and block.get("input") and not block.get("caller"):
            self.faults.add("arguments-in-start")
        if draft := self._open(block):
            self._blocks[index] = self._blocks[None] = draft

    def _open(self, block: JSONObject) -> Draft | None:
        kind = as_text(block.get("type"))
        if not kind:
            self.turn.odd("a content block", block)
            return None
        if kind == "tool_use":
            return self._open_call(block)
        if kind not in ("text", "thinking", "redacted_thinking"):
            return self.turn.open_opaque(block)
        draft = self.turn.open_text(visible=kind == "text")
        if kind == "redacted_thinking":
            draft.extra = {"type": kind}
        elif citations := as_list(block.get("citations")):
            draft.extra = self.turn.kept({"citations": citations})
        self._sign(draft, as_text(block.get("signature")) or as_text(block.get("data")))
        self.turn.say(draft, as_text(block.get(kind)))
        return draft

    def _open_call(self, block: JSONObject) -> CallDraft:
        call = self.turn.open_call()
        call.id = as_text(self.turn.kept(block).get("id")) or None
        call.extra = present(**without(block, "type", "id", "name", "input"))
        self.turn.name_call(call, as_text(block.get("name")))
        if "input" not in block:
            self.faults.add("field-missing", kind="a tool_use block's input")
        self._first_input[call] = block.get("input")
        return call

    def _read_delta(self, event: JSONObject) -> None:
        block, delta = self._blocks.get(self._index(event)), event.get("delta")
        if not isinstance(delta, dict):
            self.turn.odd("delta", delta, may_hold_arguments=bool(delta))
        elif block is None:
            self.turn.damage("unknown-block", f"index {display.show(event.get('index'), 40)}")
        elif "partial_json" in delta:
            self._read_input(block, delta["partial_json"])
        elif "text" in delta or "thinking" in delta:
            self._read_words(block, delta)
        elif isinstance(block, TextDraft):
            self._sign(block, as_text(delta.get("signature")))
            if citation := as_object(delta.get("citation")):
                block.extra.setdefault("citations", []).append(self.turn.kept(citation))
        elif isinstance(block, OpaqueDraft):  # such as a compaction, which comes in one delta
            block.value = {**block.value, **self.turn.kept(without(delta, "type"))}

    def _read_input(self, block: Draft, fragment: JSON) -> None:
        if isinstance(block, CallDraft):
            self.turn.add_arguments(block, fragment)
        elif isinstance(block, OpaqueDraft):
            self.turn.argument_room.spend(block.input.write(as_text(fragment)))
        elif fragment:
            self.turn.damage("unknown-block", "arguments are sent to a block of text")

    def _read_words(self, block: Draft, delta: JSONObject) -> None:
        visible = "text" in delta
        piece = delta["text" if visible else "thinking"]
        if not isinstance(piece, str):
            self.turn.odd("a delta's text", piece)
        elif isinstance(block, TextDraft) and block.visible == visible:
            self.turn.say(block, piece)
        else:
            self.faults.add("wrong-block", display.show(delta, 80))
            if visible and piece.strip():
                self.turn.say(self.turn.running_text(), piece)

    def _sign(self, draft: TextDraft, signature: str) -> None:
        if signature and signature != draft.signature:
            draft.signature = (draft.signature or "") + signature
            self.turn.text_room.spend(len(draft.signature))
