"""Gives each message of a command to its task, and tells a task's ending from a log line."""

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.text import rejoined
from loopcheck.data.transcript import Exchange, Text
from loopcheck.subjects.command_lines import PrintedMessage, read_ending, read_event
from loopcheck.subjects.host import Host

_DOUBT = 2.0  # longer than the first wait before a retry, in which a loop is silent too


@dataclass
class Forms:
    """The forms of doubtful lines that turned out to be a command's endings, and its logs."""

    endings: set[object] = field(default_factory=set)
    logs: set[object] = field(default_factory=set)


class TaskOutput:
    """A line that may be a log is held, and is the task's ending only if no more follows."""

    def __init__(self, host: Host, forms: Forms, log: Callable[[bytes], None]) -> None:
        self.host, self._forms, self.log = host, forms, log
        self.held: PrintedMessage | None = None
        self.held_until = 0.0
        self._shown: list[str] = []

    def take(self, message: PrintedMessage) -> None:
        forms = self._forms
        if self.held and not self._is_log(message):
            forms.logs.add(self.held.form)
            self.log(self.held.line)
            self.held = None
        is_due = self.has_asked(message) or self.host.cancel.is_set()
        if self._is_log(message):
            self.log(message.line)
        elif event := read_event(message.fields):
            self.host.listen(event)
            self._shown += [event.text] if isinstance(event, Text) else []
        elif (message.is_plain and is_due) or message.form in forms.endings - forms.logs:
            self._end(message)
        else:
            self.held = message
            self.held_until = time.monotonic() + _DOUBT * self.host.case.time_scale

    def settle(self, *, has_exited: bool) -> None:
        """The command has printed nothing for this task since the line that is held."""
        held, self.held = self.held, None
        if held and self._stands(held, has_exited=has_exited):
            self._forms.endings.add(held.form)
            self._end(held)
        elif held:
            self.log(held.line)

    def has_asked(self, message: PrintedMessage) -> bool:
        return bool(self.host.player.provider.strays or self._before(message))

    def fit(self, message: PrintedMessage) -> tuple[bool, bool, bool]:
        """How well an ending that names no session fits this task."""
        end = read_ending(message.fields)
        assert end
        meant = [each.meant for each in self._before(message)[-1:]]
        answers = [each.texts[0] for each in meant if each.is_answer]
        is_stopped = self.host.cancel.is_set() or any(each.fails or each.partial for each in meant)
        is_its_answer = end.kind == "returned" and any(each in end.text for each in answers)
        return is_its_answer, is_stopped, bool(answers) and not self.held

    def _before(self, message: PrintedMessage) -> list[Exchange]:
        return [each for each in self.host.player.provider.exchanges if each.at <= message.at]

    def _is_log(self, message: PrintedMessage) -> bool:
        return not message.is_plain and message.form in self._forms.logs - self._forms.endings

    def _stands(self, held: PrintedMessage, *, has_exited: bool) -> bool:
        if any(each.at > held.at for each in self.host.player.provider.exchanges):
            self._forms.logs.add(held.form)
            return False
        if has_exited and not held.is_plain:  # it may have logged the error that it died of
            return "error" not in held.fields
        return all(each.is_set() for each in list(self.host.player.closed))

    def _end(self, message: PrintedMessage) -> None:
        end = read_ending(message.fields)
        assert end
        if not end.text and end.kind != "raised":
            # In UTF-16 languages, the halves of a pair join as soon as they are side by side.
            end = replace(end, text=rejoined("".join(self._shown)))
        self.host.note_end(end)


def listen(
    replies: Sequence[TaskOutput],
    sessions: Collection[str],
    receive: Callable[[float], PrintedMessage],
    deadline: float,
) -> None:
    """Until every task has ended, or `receive` raises. `sessions` are all those of the case."""
    while unended := _unended(replies):
        until = min([deadline, *(each.held_until for each in unended if each.held)])
        try:
            _hand_over(receive(until), unended, sessions)
        except (TimeoutError, EOFError) as error:
            has_exited = isinstance(error, EOFError)
            is_over = has_exited or until == deadline
            for each in unended:
                if is_over or each.held_until <= until:
                    each.settle(has_exited=has_exited)
            if is_over and _unended(replies):
                raise


def _unended(replies: Sequence[TaskOutput]) -> list[TaskOutput]:
    return [each for each in replies if each.host.ended_at is None]


def _hand_over(
    message: PrintedMessage, unended: Sequence[TaskOutput], sessions: Collection[str]
) -> None:
    fields = dict(message.fields)
    session, event = fields.pop("session", None), read_event(fields)
    named = next((each for each in unended if each.host.session == session), None)
    is_late = not named and str(session) in sessions
    if is_late or not (event or read_ending(fields)):
        unended[0].log(message.line)
    elif named:
        named.take(message._replace(fields=fields))
    else:
        # A command may take its tasks one at a time, and then only one of them has begun.
        begun = [each for each in unended if each.has_asked(message)] or unended[:1]
        if event and begun[1:]:
            raise LoopcheckError(
                "a command that runs tasks at the same time must put the task's `session` beside "
                "each `event`"
            )
        (begun[0] if event else max(begun, key=lambda each: each.fit(message))).take(message)
