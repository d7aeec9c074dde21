"""Runs a loop in any language: a long-lived command that speaks JSON lines."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from loopcheck.data import jsontext, limits
from loopcheck.data.conduct import LoopEnd
from loopcheck.data.display import show
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.events import Text
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import rejoined
from loopcheck.playback.server import shared_server
from loopcheck.subjects.base import Assignment, Host
from loopcheck.subjects.environment import Door
from loopcheck.subjects.process import Child
from loopcheck.subjects.protocol import (
    HostEndpoints,
    read_error,
    read_event,
    read_greeting,
    task_line,
)
from loopcheck.subjects.task import Abilities

GREETING_PATIENCE = 60.0
_LINES_AHEAD = 1000
_NOISE = "only JSON lines may go to standard output, so log to standard error"


@dataclass(frozen=True)
class Command:
    """A loop in any language: a shell command that speaks JSON lines."""

    line: str


class CommandSubject:
    def __init__(self, command: str) -> None:
        self.name = hide(command)
        self.abilities = Abilities()
        self.versions: dict[str, str] = {}
        self._command = command
        self._door = Door()
        self._process: _Process | None = None
        self._running()

    def play(
        self, assignment: Assignment, host: Host, seconds: float, give_up: Callable[[], None]
    ) -> LoopEnd:
        process = self._running()
        process.child.forget_output()
        server = shared_server()
        url = server.mount(HostEndpoints(assignment, host).answer)
        self._door.lead_to(assignment.origin)
        try:
            process.send(task_line(assignment, url))
            end = self._listen(process, host, time.monotonic() + seconds)
            if end.kind in ("returned", "raised"):
                host.note_end()
                time.sleep(assignment.watch)
        finally:
            server.unmount(url)
        if end.kind == "hung":
            give_up()
        if end.kind in ("hung", "died", "broke"):
            self.close()
        return end

    def settle(self) -> None:
        """Another process's garbage is its own business."""

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None

    def _listen(self, process: "_Process", host: Host, deadline: float) -> LoopEnd:
        shown: list[str] = []
        while (line := process.line(deadline)) is not None:
            if not line:
                return process.child.death()
            message = jsontext.object_or_none(line) or {}
            if message.get("error") is not None:
                return read_error(message)
            if "event" in message and (event := read_event(message)):
                host.listen(event)
                shown += [event.text] if isinstance(event, Text) else []
            elif "event" not in message and isinstance(message.get("text", 0), str | None):
                # In UTF-16 languages, the halves of a pair join as soon as they are side by side.
                return LoopEnd("returned", message["text"] or rejoined("".join(shown)))
            else:
                what = "no event, text or error" if message else _NOISE
                return LoopEnd("broke", f"the command printed {_shown(line)}: {what}")
        return LoopEnd("hung")

    def _running(self) -> "_Process":
        if self._process and self._process.child.alive:
            return self._process
        self.close()
        process = self._process = _Process(Child(self._command, self._door))
        try:
            self._greet(process)
        except BaseException:
            self.close()
            raise
        return process

    def _greet(self, process: "_Process") -> None:
        line = process.line(time.monotonic() + GREETING_PATIENCE)
        if line and (greeting := read_greeting(line)):
            self.abilities, self.versions, name = greeting
            self.name = hide(name or self._command)
            return
        if line is None:
            cause = f"it printed nothing in {GREETING_PATIENCE:g} s; is its output flushed?"
        elif line:
            cause = f"it printed {_shown(line)}; {_NOISE}"
        else:
            death = process.child.death()
            cause = f"{death.text}\n{death.detail}".strip()
        raise LoopcheckError(f'`{self._command}` did not open with {{"loopcheck": 1, …}}: {cause}')


class _Process:
    """Threads do the I/O, so that a command that stops reading or writing blocks nothing."""

    def __init__(self, child: Child) -> None:
        self.child = child
        self._lines: queue.Queue[bytes] = queue.Queue(_LINES_AHEAD)
        self._killed = False
        threading.Thread(target=self._read, name="loopcheck-command", daemon=True).start()

    def line(self, deadline: float) -> bytes | None:
        """The next line; empty once the output is closed, and None at the deadline."""
        left = deadline - time.monotonic()
        with contextlib.suppress(queue.Empty):
            return self._lines.get(timeout=left) if left > 0 else None
        return None

    def send(self, line: bytes) -> None:
        threading.Thread(target=self.child.write, args=(line,), daemon=True).start()

    def kill(self) -> None:
        self._killed = True
        self.child.kill()
        while not self._lines.empty():  # the reader may be waiting for room
            self._lines.get()

    def _read(self) -> None:
        with self.child.stdout as lines:
            while not self._killed and (line := lines.readline(limits.REQUEST_BYTES)):
                if line.strip():
                    self._lines.put(line)
        self._lines.put(b"")


def _shown(line: bytes) -> str:
    return show(line.decode(errors="replace").strip(), 120)
