"""Reads Chat Completions chunks of any shape."""

from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.reply import Delta, Finish, Usage
from loopcheck.wire.dialects.chat import reasoning
from loopcheck.wire.dialects.chat.calls import CallRouter
from loopcheck.wire.errors import describe_error
from loopcheck.wire.reading.part_drafts import CallDraft, Draft, TextDraft
from loopcheck.wire.reading.reader import Reader
from loopcheck.wire.shapes import as_list, as_object, as_text, int_or_none, total

_FINISHES: dict[str, Finish] = {
    "tool_calls": "calls",
    "function_call": "calls",
    "tool_use": "calls",
    "length": "length",
    "max_tokens": "length",
    "model_length": "length",
    "content_filter": "filtered",
    "safety": "filtered",
    "error": "error",
    "abort": "error",
    "network_error": "error",
    "insufficient_system_resource": "error",
    "malformed_function_call": "error",
}


def recognises(payload: JSONObject) -> bool:
    return "choices" in payload or as_text(payload.get("object")).startswith("chat.completion")


class ChatReader(Reader):
    def start(self) -> None:
        self.router = CallRouter(self.turn)
        self.text: TextDraft | None = None
        self.choice: int | None = None  # the first that came; with `n`, the others are not read
        self._thoughts: dict[str, TextDraft] = {}
        self._detail: TextDraft | None = None

    def read_event(self, event: JSONObject, name: str) -> None:
        if usage := as_object(event.get("usage")):
            self.turn.usage = Usage(
                total(usage, "prompt_tokens"), total(usage, "completion_tokens")
            )
        choices = event.get("choices")
        if not isinstance(choices, list | None):
            self.turn.odd("choices", choices, may_hold_arguments=True)
        for choice in as_list(choices):
            if not isinstance(choice, dict):
                self.turn.odd("a choice", choice, may_hold_arguments=bool(choice))
                continue
            index = int_or_none(choice.get("index")) or 0
            if self.choice is None:
                self.choice = index
                self.turn.id = as_text(event.get("id")) or None
            if index == self.choice:
                self._read_choice(choice)

    def read_whole(self, body: JSONObject) -> bool:
        if not as_list(body.get("choices")):
            return False
        self.read_event(body, "")
        return True

    def read_done(self) -> None:
        self.done = self.turn.ended = True

    def wrap_up(self) -> None:
        self.router.check_indexes()
        self.check_finish_and_marker()

    def close(self) -> list[Delta]:
        deltas = super().close()
        # A message has no order of its own. This is the one in which a model writes.
        self.turn.drafts.sort(key=_place)
        return deltas

    def _read_choice(self, choice: JSONObject) -> None:
        delta = choice.get("delta")
        if isinstance(delta, dict):
            self._read_delta(delta)
        elif delta is not None:
            self.turn.odd("delta", delta, may_hold_arguments=True)
        elif isinstance(choice.get("message"), dict) and not self.turn.drafts:
            self._read_message(choice["message"])
        if error := choice.get("error"):
            self.turn.fail(describe_error(error))
        reason = choice.get("finish_reason")
        if not isinstance(reason, str | None):
            self.turn.odd("finish_reason", reason)
        elif reason and reason != "null":
            finish = _FINISHES.get(reason.lower(), "stop")
            if self.turn.finish not in (None, finish) and finish != "error":
                self.faults.add("finish-early")
            self.end_turn(finish, reason)

    def _read_message(self, message: JSONObject) -> None:
        calls = message.get("tool_calls")
        if isinstance(calls, list):  # here a call's place in the list is all the index it needs
            calls = [{**as_object(call), "index": index} for index, call in enumerate(calls)]
        self._read_delta({**message, "tool_calls": calls})

    def _read_delta(self, delta: JSONObject) -> None:
        turn = self.turn
        self._read_reasoning(delta)
        self._read_content(delta.get("content"))
        self._say(as_text(delta.get("refusal")))
        calls = delta.get("tool_calls")
        if not isinstance(calls, list | None):
            turn.odd("tool_calls", calls, may_hold_arguments=True)
        for entry in [calls] if isinstance(calls, dict) else as_list(calls):
            if isinstance(entry, dict):
                self.router.read(entry)
            else:
                turn.odd("an entry of tool_calls", entry, may_hold_arguments=bool(entry))
        if not calls and (legacy := as_object(delta.get("function_call"))):
            self.router.read({"index": 0, "type": "function", "function": legacy})
        self.router.sign(delta)

    def _read_content(self, content: JSON) -> None:
        if isinstance(content, str | None):
            self._say(content or "")
            return
        if not isinstance(content, list):
            self.turn.odd("content", content)
        for block in content if isinstance(content, list) else [content]:
            fields = as_object(block)
            if fields.get("type") in ("thinking", "reasoning"):
                self._think("content", reasoning.thinking_text(fields))
                continue
            if not fields and block is not content:
                self.turn.odd("an entry of content", block)
            self._say(as_text(block) or as_text(fields.get("text")))

    def _read_reasoning(self, delta: JSONObject) -> None:
        """Servers send the same words in several fields at once, so only one is read."""
        details = [
            reasoning.read_detail(as_object(e)) for e in as_list(delta.get(reasoning.DETAILS))
        ]
        for detail in details:
            if detail.text or detail.signature:
                draft = self._detail_draft(detail.extra)
                draft.extra = {**detail.extra, **draft.extra}
                draft.signature = detail.signature or draft.signature
                self.turn.text_room.spend(len(detail.signature or ""))
                self.turn.say(draft, detail.text)
        if text := as_text(delta.get(reasoning.DEFAULT_FIELD)):
            self._think(reasoning.DEFAULT_FIELD, text)
        elif not any(detail.text for detail in details):
            self._think("reasoning", as_text(delta.get("reasoning")))

    def _detail_draft(self, extra: JSONObject) -> TextDraft:
        """Fragments of one type and index are one entry, which its signature ends."""
        draft = self._detail
        if (
            draft is None
            or draft.signature
            or any(draft.extra["entry"].get(k) != extra["entry"].get(k) for k in ("type", "index"))
        ):
            draft = self._detail = self.turn.open_text(visible=False)
        return draft

    def _think(self, field: str, piece: str) -> None:
        if not piece:
            return
        if field not in self._thoughts:
            self._thoughts[field] = self.turn.open_text(visible=False)
            self._thoughts[field].extra = reasoning.in_field(field)
        self.turn.say(self._thoughts[field], piece)

    def _say(self, piece: str) -> None:
        if piece:
            self.text = self.text or self.turn.open_text()
            self.turn.say(self.text, piece)


def _place(draft: Draft) -> int:
    if isinstance(draft, CallDraft):
        return 2
    return 1 if isinstance(draft, TextDraft) and draft.visible else 0
