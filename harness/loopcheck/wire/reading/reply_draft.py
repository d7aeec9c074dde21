"""What a stream has said so far, in no dialect's shape, and the reply that it comes to."""

from dataclasses import replace

from loopcheck.data import display, jsontext, limits
from loopcheck.data.conversation import (
    Call,
    Opaque,
    Part,
    Reasoning,
    TextPart,
    text_in,
    thoughts_in,
)
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.reply import Delta, Finish, Reply, Thought, Usage
from loopcheck.wire import markup
from loopcheck.wire.faults import FaultLog
from loopcheck.wire.reading.arguments import Settled, settle
from loopcheck.wire.reading.part_drafts import CallDraft, Draft, OpaqueDraft, Room, TextDraft
from loopcheck.wire.shapes import json_text, too_deep

# What a part costs before it holds anything, so that endless empty ones meet the limit too.
_PART_SIZE = 1024
_LONGEST_NAME = 4096  # no tool has such a name, so further pieces would only cost time

# Why a call must not run, in words for the model.
_PROBLEMS = {
    "call-cut": "the call was cut off before it was complete",
    "call-nameless": "the call has no name",
    "call-ambiguous": "its arguments could not be told apart from those of another call",
    "call-repeated": "it repeats an earlier call of this turn, id and all",
    "name-markup": "the tool's name is mixed with call markup",
    "arguments-invalid": "its arguments are not one valid JSON object",
    "arguments-truncated": "its arguments stop part-way, so they are not valid JSON",
    "arguments-too-deep": "its arguments are nested too deeply",
    "arguments-in-text": "its arguments were written as text, not as part of the call",
}


class Turn:
    def __init__(self, *, needs_ids: bool) -> None:
        self.faults = FaultLog()
        self.text_room = Room("the text of a turn", limits.TEXT_BYTES)
        self.argument_room = Room("the argument text of a turn", limits.ARGUMENT_BYTES)
        self.drafts: list[Draft] = []
        self.calls: list[CallDraft] = []
        self.deltas: list[Delta] = []  # not yet handed to the client
        self.finish: Finish | None = None
        self.ended = False  # by the provider
        self.paused = False
        self.damaged = False
        self.error: str | None = None
        self.usage = Usage()
        self.id: str | None = None
        self._needs_ids = needs_ids
        self._waiting: list[CallDraft] = []  # not yet known to have all their arguments

    @property
    def progress(self) -> tuple[int, int, int]:
        """Changes when an event adds text, a call or arguments."""
        return len(self.deltas), len(self.calls), self.argument_room.left

    def open_text(self, *, visible: bool = True) -> TextDraft:
        draft = TextDraft(self.faults, self.text_room, visible=visible)
        self._append(draft)
        return draft

    def running_text(self, *, visible: bool = True) -> TextDraft:
        """The last part, if it is such text and no signature has sealed it; or else a new one."""
        last = self.drafts[-1] if self.drafts else None
        if isinstance(last, TextDraft) and last.visible == visible and not last.signature:
            return last
        return self.open_text(visible=visible)

    def open_call(self) -> CallDraft:
        call = CallDraft(self.faults, self.argument_room, len(self.calls))
        self._append(call)
        self.calls.append(call)
        self._waiting.append(call)
        return call

    def open_opaque(self, value: JSONObject) -> OpaqueDraft:
        draft = OpaqueDraft(self.kept(value))
        self._append(draft)
        return draft

    def kept(self, fields: JSONObject) -> JSONObject:
        """`fields`, now counted against the turn's limit because a part holds on to them."""
        if fields:
            self.text_room.spend(len(json_text(fields)))
        return fields

    def say(self, draft: TextDraft, piece: str) -> None:
        self._show(draft, draft.add(piece))

    def name_call(self, call: CallDraft, name: str) -> None:
        """Give a call its name, or the next piece of it."""
        if name and not call.name:
            self.deltas.append(Call(call.id, name, position=call.position))
        self.text_room.spend(len(name))
        if len(call.name) < _LONGEST_NAME:
            call.name += name

    def add_arguments(self, call: CallDraft, arguments: JSON) -> None:
        """Take a fragment, in a dialect that sends arguments as JSON text."""
        if isinstance(arguments, str):
            call.add(arguments)
        elif arguments is not None:
            self.faults.add("arguments-not-text")
            call.add_value(arguments)

    def odd(self, field: str, value: JSON, *, may_hold_arguments: bool = False) -> None:
        """Note a field of the wrong type."""
        detail = f"{field} is {display.show(value, 60)}"
        if may_hold_arguments and self.is_inside_call():
            self.damage("damaged-event", detail)
        else:
            self.faults.add("odd-shape", detail)

    def is_inside_call(self) -> bool:
        """Whether a call may still be waiting for arguments."""
        if self.damaged and self._waiting:
            return True  # no call will run now, and looking again each time would be quadratic
        self._waiting = [call for call in self._waiting if self._waits(call)]
        return bool(self._waiting or (self.calls and self._waits(self.calls[-1])))

    def damage(self, fault: str, detail: str = "") -> None:
        self.damaged = True
        self.faults.add(fault, detail)

    def fail(self, message: str, fault: str = "provider-error") -> None:
        if self.error is None:
            self.error = message
            self.faults.add(fault, display.printable(display.clip(message)))
        self.finish = "error"
        self.ended = True

    def flush(self) -> None:
        for draft in self.drafts:
            if isinstance(draft, TextDraft):
                self._show(draft, draft.flush())

    def reply(self) -> Reply:
        """Settle every part. It notes faults, so it is called once."""
        parts: dict[Draft, Part] = {
            draft: part
            for draft in self.drafts
            if not isinstance(draft, CallDraft) and (part := self._replayable(draft.part()))
        }
        text = text_in(parts.values())
        thoughts = "".join(part.text for part in thoughts_in(parts.values()))
        if marker := markup.leaked_markup(text) or markup.leaked_markup(thoughts):
            self.faults.add("leaked-markup", display.show(marker, 60))
        parts.update(self._settle_calls(markup.holds_arguments(text)).items())
        return Reply(
            tuple(parts[draft] for draft in self.drafts if draft in parts),
            self.finish,
            self.ended,
            self.damaged,
            self.error,
            self.usage,
            self.id,
            self.faults.findings(),
            self.paused,
        )

    def _waits(self, call: CallDraft) -> bool:
        return not (call.closed or call.is_whole() or (self.ended and call.is_empty))

    def _append(self, draft: Draft) -> None:
        self.text_room.spend(_PART_SIZE)
        self.drafts.append(draft)

    def _show(self, draft: TextDraft, piece: str) -> None:
        if piece:
            self.deltas.append(piece if draft.visible else Thought(piece))

    def _replayable(self, part: TextPart | Reasoning | Opaque) -> Part | None:
        if too_deep(part.value if isinstance(part, Opaque) else part.extra):
            self.damage("damaged-event", "a block is nested past the limit")
            return None if isinstance(part, Opaque) else replace(part, extra={})
        if isinstance(part, Opaque) or part.text or part.signature:
            return part
        return part if isinstance(part, Reasoning) and part.extra else None

    def _settle_calls(self, arguments_in_text: bool) -> dict[CallDraft, Call]:
        calls = {}
        by_id: dict[str, Call] = {}
        for draft in self.calls:
            arguments, fault = self._settle(draft)
            if arguments == {} and arguments_in_text:
                arguments, fault = None, "arguments-in-text"
            earlier = by_id.get(draft.id or "")
            if earlier and arguments is not None and _is_same(earlier, draft.name, arguments):
                arguments, fault = None, "call-repeated"
            elif earlier:
                self.faults.add("id-duplicate", display.show(draft.id, 60), event=draft.event)
            elif not draft.id and self._needs_ids:
                self.faults.add("id-missing", display.show(draft.name, 60), event=draft.event)
            if fault:
                shown = f"{draft.name}({display.clip(draft.text, 80)})"
                self.faults.add(fault, display.printable(display.clip(shown)), event=draft.event)
            problem = self._turn_problem() or _PROBLEMS.get(fault or "")
            extra = {} if too_deep(draft.extra) else draft.extra
            call = Call(draft.id, draft.name, arguments, signature=draft.signature, extra=extra)
            if problem:
                call = replace(call, arguments=None, problem=problem, raw=draft.text)
            if draft.id:
                by_id[draft.id] = call
            calls[draft] = call
        return calls

    def _settle(self, call: CallDraft) -> Settled:
        if call.fault:
            return Settled(None, call.fault)
        if not call.name:
            return Settled(None, "call-nameless")
        if markup.name_has_markup(call.name):
            return Settled(None, "name-markup")
        settled = settle(call.text, call.cumulative)
        if self.ended and self.finish in (None, "stop", "calls"):
            return settled
        # In a turn that was stopped, nothing is repaired: a cut call can look like a quirk. And
        # some servers close the JSON of the call that they cut, so the last one proves nothing.
        is_last = self.finish in ("length", "filtered") and call is self.drafts[-1]
        return Settled(None, "call-cut") if settled.fault or is_last else settled

    def _turn_problem(self) -> str | None:
        """Why no call of this turn may run."""
        if self.error is not None:
            return "the provider reported a failure during this turn"
        if not self.ended:
            return "the response was cut off before the turn was complete"
        if self.damaged:
            return "part of the response was unreadable, so the arguments may be incomplete"
        return None


def _is_same(call: Call, name: str, arguments: JSONObject) -> bool:
    return call.name == name and jsontext.same(call.arguments, arguments)
