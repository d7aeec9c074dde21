"""Runs a loop in any language: a long-lived command that speaks JSON lines."""

import os
import signal
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Literal

import msgspec

from loopcheck.data import limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import rejoined
from loopcheck.data.transcript import LoopEnd, Text
from loopcheck.playback.server import shared_server
from loopcheck.subjects import command_tasks
from loopcheck.subjects.base import STOP_PATIENCE
from loopcheck.subjects.command_lines import (
    PrintedMessage,
    catch_up,
    messages_in,
    read_ending,
    read_event,
)
from loopcheck.subjects.host import Host
from loopcheck.subjects.last_output import last_lines
from loopcheck.subjects.process import ProcessSubject
from loopcheck.subjects.task import Abilities

PROTOCOL = 1
_OPENING_PATIENCE = 60.0
_PATIENCE_AFTER_OUTPUT = 15.0  # for a launcher that prints a banner, and then compiles
_DOUBT = 2.0  # longer than the first wait before a retry, in which a loop is silent too
_LINES_SHOWN = 8
_STACK_LINES = 30


@dataclass(frozen=True)
class Command:
    """A loop in any language: a shell command that speaks JSON lines."""

    line: str


class _Greeting(msgspec.Struct):
    loopcheck: int
    dialects: tuple[str, ...] = ("openai-chat",)
    supports: tuple[str, ...] = ()
    versions: dict[str, str] = {}
    name: str = ""
    tools: tuple[JSONObject, ...] | None = None
    policy: JSONObject | None = None
    stack_signal: Literal["SIGQUIT", "SIGUSR1", "SIGUSR2"] | None = None


class CommandSubject(ProcessSubject):
    def __init__(self, command: str) -> None:
        # The forms of doubtful lines that turned out to be this command's endings, and its logs.
        self._endings, self._logs = set[object](), set[object]()
        self._unfinished = bytearray()
        super().__init__(command)

    def _messages_in(self, output: IO[bytes]) -> Iterator[PrintedMessage]:
        self._unfinished = bytearray()
        return messages_in(output, self._output, self._unfinished)

    def _printed(self) -> str:
        return self._output.take(self._unfinished)

    def _opening_line(self) -> JSONObject:
        failure = f'`{self._command}` did not open with {{"loopcheck": 1, …}}'
        deadline, why = time.monotonic() + _OPENING_PATIENCE, ""
        while (now := time.monotonic()) < deadline:
            try:
                if "loopcheck" in (message := self._receive(now + 0.1)).fields:
                    return dict(message.fields)
                self._output.add(message.line)
            except EOFError:
                raise self._never_opened(failure) from None
            except TimeoutError:
                pass
            if (printed := self._output.on_stdout + len(self._unfinished)) and not why:
                deadline = min(deadline, now + _PATIENCE_AFTER_OUTPUT)
                why = "it printed only other things; print that line first, with a line end"
            if printed > limits.MIB:
                break
        silence = f"nothing came in {_OPENING_PATIENCE:g} s; is its output flushed?"
        raise self._never_opened(failure, why or silence)

    def _greet(self) -> None:
        try:
            greeting = msgspec.convert(self._opening_line(), _Greeting)
        except msgspec.ValidationError as error:
            raise LoopcheckError(f"the command's opening line: {error}") from None
        if (version := greeting.loopcheck) != PROTOCOL:
            raise LoopcheckError(f"the command speaks protocol {version}, not {PROTOCOL}")
        self.name, self.versions = hide(greeting.name or str(self._command)), greeting.versions
        self.abilities = Abilities.declared(
            greeting.dialects, greeting.supports, greeting.tools, greeting.policy
        )
        self._stack_signal = greeting.stack_signal

    def _converse(self, hosts: Sequence[Host], seconds: float) -> None:
        first, server = hosts[0], shared_server()
        if not first.setup.number:
            self._hosts: dict[str, Host] = {}
            self._tools_url = server.mount(partial(command_tasks.answer, self._hosts))
            first.case.at_close.callback(server.unmount, self._tools_url)
        assert self._child.stdout
        first.case.before_request = partial(catch_up, self._child.stdout)
        first.case.before_request()
        self._asked_at, deadline = time.time(), time.monotonic() + seconds
        for host in hosts:
            self._hosts[str(host.setup.number)] = host
            host.conduct.command = str(self._command)
            self._outgoing.put(command_tasks.task_line(host, self._tools_url))
        if hosts[1:]:
            self._listen_to_all(hosts, deadline)
        else:
            first.note_end(self._listen(first, deadline))
        time.sleep(first.watch[0])
        printed = _titled("it printed", last_lines(self._printed(), _LINES_SHOWN))
        for host in hosts:
            host.conduct.end = replace(host.conduct.end, detail=printed)

    def _listen_to_all(self, hosts: Sequence[Host], deadline: float) -> None:
        """Each message names its `session`. An ending that does not is known by its text."""
        shown: dict[Host, list[str]] = {host: [] for host in hosts}
        while unended := [host for host in hosts if host.ended_at is None]:
            message: PrintedMessage = self._receive(deadline)
            event, end = read_event(message.fields), read_ending(message.fields)
            named = (each for each in unended if each.session == message.fields.get("session"))
            host = next(named, None)
            if message.at < self._asked_at or not (event or (end and message.is_plain)):
                self._output.add(message.line)
            elif end:
                host = host or max(unended, key=partial(_has_answer, end.text))
                host.note_end(_ending(message, shown[host]))
            elif event and host:
                host.listen(event)
                shown[host] += [event.text] if isinstance(event, Text) else []
            else:
                self.close()  # or the rest of its messages would be taken for the next case's
                raise LoopcheckError(
                    "a command that declares `concurrent` must put its task's `session` beside "
                    "each `event`"
                )

    def _listen(self, host: Host, deadline: float) -> LoopEnd:
        """A line that may be a log is held, and is the ending only if the command does no more."""
        shown: list[str] = []
        held, until = None, deadline
        while True:
            try:
                message: PrintedMessage = self._receive(until)
            except (TimeoutError, EOFError) as error:
                if held and self._stands(held, host, has_exited=isinstance(error, EOFError)):
                    self._endings.add(held.form)
                    return _ending(held, shown)
                if held:
                    self._output.add(held.line)
                if until == deadline or isinstance(error, EOFError):
                    raise
                held, until = None, deadline
                continue
            event = read_event(message.fields)
            if message.at < self._asked_at or not (event or read_ending(message.fields)):
                self._output.add(message.line)
                continue
            if held and not self._is_log(message):
                self._logs.add(held.form)
                self._output.add(held.line)
                held, until = None, deadline
            if self._is_log(message):
                self._output.add(message.line)
            elif event:
                host.listen(event)
                shown += [event.text] if isinstance(event, Text) else []
            elif self._is_sure(message, host):
                return _ending(message, shown)
            else:
                held, until = (
                    message,
                    min(deadline, time.monotonic() + _DOUBT * host.case.time_scale),
                )

    def _is_log(self, message: PrintedMessage) -> bool:
        return not message.is_plain and message.form in self._logs - self._endings

    def _is_sure(self, message: PrintedMessage, host: Host) -> bool:
        provider = host.player.provider
        has_asked = provider.strays or any(each.at <= message.at for each in provider.exchanges)
        is_due = bool(has_asked) or host.cancel.is_set()
        return (message.is_plain and is_due) or message.form in self._endings - self._logs

    def _stands(self, held: PrintedMessage, host: Host, *, has_exited: bool) -> bool:
        """Whether the command, silent since, was done when it printed this."""
        if any(each.at > held.at for each in host.player.provider.exchanges):
            self._logs.add(held.form)
            return False
        if has_exited and not held.is_plain:  # it may have logged the error that it died of
            return "error" not in held.fields
        return all(each.is_set() for each in list(host.player.closed))

    def _interrupt(self, hosts: Sequence[Host]) -> list[str]:
        case = hosts[0].case
        printed, stack = last_lines(self._printed(), _LINES_SHOWN), ""
        if self._stack_signal and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.Signals[self._stack_signal])
            self._following.join(STOP_PATIENCE * case.time_scale)
            stack = "\n".join(self._output.take().split("\n")[:_STACK_LINES])[: 100 * _STACK_LINES]
        case.close()
        self.close()
        detail = f"{_titled('its last output', printed)}\n{_titled('its stack', stack)}"
        return [detail.strip()] * len(hosts)


def _has_answer(text: str, host: Host) -> bool:
    last = host.player.provider.exchanges[-1:]
    return any(each.meant.is_answer and each.meant.texts[0] in text for each in last)


def _ending(message: PrintedMessage, shown: list[str]) -> LoopEnd:
    end = read_ending(message.fields)
    assert end
    # In UTF-16 languages, the halves of a pair join as soon as they are side by side.
    return end if end.text or end.kind == "raised" else replace(end, text=rejoined("".join(shown)))


def _titled(title: str, text: str) -> str:
    return f"{title}:\n{textwrap.indent(text, '  ')}" if text else ""
