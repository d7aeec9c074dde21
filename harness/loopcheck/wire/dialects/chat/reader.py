"""Reads Chat Completions chunks of any shape."""

from collections.abc import Iterator

from loopcheck.data.conversation import Delta, Finish, Usage
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.dialects.chat import reasoning
from loopcheck.wire.dialects.chat.calls import CallRouter
from loopcheck.wire.drafts import CallDraft, TextDraft
from loopcheck.wire.reader import Reader, describe_error
from loopcheck.wire.shapes import as_list, as_object, as_text, object_at, only, text_at, total

_FINISHES: dict[str, Finish] = {
    **dict.fromkeys(("tool_calls", "function_call", "tool_use"), "calls"),
    **dict.fromkeys(("length", "max_tokens", "model_length"), "length"),
    **dict.fromkeys(("content_filter", "safety"), "filtered"),
    **dict.fromkeys(("error", "abort", "network_error"), "error"),
    **dict.fromkeys(("insufficient_system_resource", "malformed_function_call"), "error"),
}


def recognises(payload: JSONObject) -> bool:
    return "choices" in payload or text_at(payload, "object").startswith("chat.completion")


class ChatReader(Reader):
    def start(self) -> None:
        self._router = CallRouter(self.draft)
        self._choice: int | None = None  # the first that came; with `n`, the others are not read
        self._texts: dict[str | None, TextDraft] = {}  # reasoning is under its field
        self._detail: TextDraft | None = None

    def read_event(self, event: JSONObject, name: str) -> None:
        if "usage" in event and (used := object_at(event, "usage")):
            self.draft.usage = Usage(total(used, "prompt_tokens"), total(used, "completion_tokens"))
        for choice in self._objects("choices", "a choice", event.get("choices")):
            index = only(int, choice.get("index")) or 0
            if self._choice is None:
                self._choice, self.draft.id = index, text_at(event, "id") or None
            if index == self._choice:
                self._read_choice(choice)

    def is_reply(self, body: JSONObject) -> bool:
        return bool(as_list(body.get("choices")))

    def read_done(self) -> None:
        self.done = self.draft.ended = True

    def wrap_up(self) -> None:
        self._router.check_indexes()
        super().wrap_up()

    def close(self) -> list[Delta]:
        deltas, text = super().close(), self._texts.get(None)
        # A message has no order of its own. A model writes reasoning, then text, then calls.
        self.draft.parts.sort(key=lambda part: (isinstance(part, CallDraft), part is text))
        return deltas

    def _objects(self, field: str, entry_name: str, value: JSON) -> Iterator[JSONObject]:
        for entry in self.draft.expect(list, field, value, may_hold_arguments=True) or ():
            if isinstance(entry, dict):
                yield entry
            else:
                self.draft.odd(entry_name, entry, may_hold_arguments=bool(entry))

    def _read_choice(self, choice: JSONObject) -> None:
        if isinstance(delta := choice.get("delta"), dict):
            self._read_delta(delta)
        elif delta is not None:
            self.draft.odd("delta", delta, may_hold_arguments=True)
        elif isinstance(message := choice.get("message"), dict) and not self.draft.parts:
            calls = message.get("tool_calls")
            if isinstance(calls, list):  # here a call's place in the list is its index
                calls = [{**as_object(call), "index": index} for index, call in enumerate(calls)]
            self._read_delta({**message, "tool_calls": calls})
        if error := choice.get("error"):
            self.draft.fail(describe_error(error))
        if (reason := choice.get("finish_reason")) in (None, "", "null"):
            return
        if reason := self.draft.expect(str, "finish_reason", reason):
            finish = _FINISHES.get(reason.lower(), "stop")
            if self.draft.finish not in (None, finish) and finish != "error":
                self.faults.add("finish-early")
            self.draft.end(finish, reason)

    def _read_delta(self, delta: JSONObject) -> None:
        if reasoning.DEFAULT_FIELD in delta or "reasoning" in delta or reasoning.DETAILS in delta:
            self._read_reasoning(delta)
        if isinstance(content := delta.get("content"), str):
            self._say(content)
        elif content is not None:
            self._read_blocks(content)
        if "refusal" in delta:
            self._say(text_at(delta, "refusal"))
        if (calls := delta.get("tool_calls")) is not None:
            for entry in self._objects("tool_calls", "an entry of tool_calls", calls):
                self._router.read(entry)
            if isinstance(calls, dict):  # odd, but it can only be one entry
                self._router.read(calls)
        if not calls and "function_call" in delta and (old := object_at(delta, "function_call")):
            self._router.read({"index": 0, "type": "function", "function": old})
        if "extra_content" in delta:
            self._router.sign(delta)

    def _read_blocks(self, content: JSON) -> None:
        blocks = self.draft.expect(list, "content", content)
        for block in [content] if blocks is None else blocks:
            if text_at(block, "type") in ("thinking", "reasoning"):
                self._say(reasoning.thinking_text(block), "content")
                continue
            if blocks and not as_object(block):
                self.draft.odd("an entry of content", block)
            self._say(as_text(block) or text_at(block, "text"))

    def _read_reasoning(self, delta: JSONObject) -> None:
        """Servers send the same words in several fields at once, so only one is read."""
        details = [reasoning.read_detail(entry) for entry in as_list(delta.get(reasoning.DETAILS))]
        for detail in details:
            if detail.text or detail.signature:
                text = self._detail_draft(detail.extra["entry"])
                text.extra = detail.extra | text.extra
                self.draft.sign(text, detail.signature)
                self.draft.say(text, detail.text)
        if piece := text_at(delta, reasoning.DEFAULT_FIELD):
            self._say(piece, reasoning.DEFAULT_FIELD)
        elif not any(detail.text for detail in details):
            self._say(text_at(delta, "reasoning"), "reasoning")

    def _detail_draft(self, entry: JSONObject) -> TextDraft:
        """Fragments of one type and index are one entry, which its signature ends."""
        last = self._detail
        so_far = last.extra["entry"] if last else {}
        is_another = any(so_far.get(key) != entry.get(key) for key in ("type", "index"))
        if not last or last.signature or is_another:
            last = self._detail = self.draft.open_text(visible=False)
        return last

    def _say(self, piece: str, reasoning_field: str | None = None) -> None:
        if not piece:
            return
        if (text := self._texts.get(reasoning_field)) is None:
            text = self._texts[reasoning_field] = self.draft.open_text(visible=not reasoning_field)
            text.extra = reasoning.in_field(reasoning_field) if reasoning_field else {}
        self.draft.say(text, piece)
