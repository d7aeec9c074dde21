"""Runs a loop in any language: a long-lived command that speaks JSON lines."""

import os
import signal
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import IO, Literal

import msgspec

from loopcheck.data import jsontext, limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import rejoined
from loopcheck.data.transcript import LoopEnd, Text
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response, json_response
from loopcheck.playback.server import shared_server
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

    def _converse(self, host: Host, seconds: float) -> LoopEnd:
        host.transcript.conduct.command = str(self._command)
        url = shared_server().mount(partial(_answer, host))
        try:
            assert self._child.stdout
            host.before_request = partial(catch_up, self._child.stdout)
            host.before_request()
            self._asked_at = time.time()
            self._outgoing.put(_task_line(host.task_fields, url))
            end = self._listen(host, time.monotonic() + seconds)
            host.note_end()
            time.sleep(host.watch[0])
            return replace(
                end, detail=_titled("it printed", last_lines(self._printed(), _LINES_SHOWN))
            )
        finally:
            shared_server().unmount(url)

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
                held, until = message, min(deadline, time.monotonic() + _DOUBT * host.time_scale)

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

    def _interrupt(self, host: Host) -> str:
        printed, stack = last_lines(self._printed(), _LINES_SHOWN), ""
        if self._stack_signal and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.Signals[self._stack_signal])
            self._following.join(STOP_PATIENCE * host.time_scale)
            stack = "\n".join(self._output.take().split("\n")[:_STACK_LINES])[: 100 * _STACK_LINES]
        host.close()
        self.close()
        return f"{_titled('its last output', printed)}\n{_titled('its stack', stack)}".strip()


def _ending(message: PrintedMessage, shown: list[str]) -> LoopEnd:
    end = read_ending(message.fields)
    assert end
    # In UTF-16 languages, the halves of a pair join as soon as they are side by side.
    return end if end.text or end.kind == "raised" else replace(end, text=rejoined("".join(shown)))


def _titled(title: str, text: str) -> str:
    return f"{title}:\n{textwrap.indent(text, '  ')}" if text else ""


def _task_line(fields: JSONObject, url: str) -> bytes:
    task = fields | {"cancel": f"{url}/cancel", "approve": f"{url}/approve"}
    task["policy"] = msgspec.structs.asdict(fields["policy"])
    tools = enumerate(fields["tools"])
    task["tools"] = [asdict(tool) | {"url": f"{url}/tools/{n}"} for n, tool in tools]
    # Some line readers, Node's among them, also end a line at these two.
    text = jsontext.dumps(task).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    return text.encode() + b"\n"


def _answer(host: Host, request: HttpRequest) -> HttpResponse:
    """Serves the URLs in a task."""
    tools = {f"/tools/{n}": tool.name for n, tool in enumerate(host.task_fields["tools"])}
    if request.path == "/cancel":
        return json_response(200, {"cancelled": host.cancel.is_set()})
    if request.method == "POST" and request.path == "/approve":
        call = jsontext.object_or_none(request.body) or {}
        allowed = host.approve(str(call.get("name")), call.get("arguments"))
        return json_response(200, {"allowed": allowed})
    if request.method != "POST" or request.path not in tools:
        return error_response(404, "POST a tool's arguments to its `url`")
    try:
        arguments = jsontext.loads(request.body)
    except ValueError:
        arguments = request.body.decode(errors="replace")
    text, failed = host.run_tool(tools[request.path], arguments)
    headers = {"content-type": "text/plain; charset=utf-8"}
    return HttpResponse(500 if failed else 200, headers, [text.encode(errors="replace")])
