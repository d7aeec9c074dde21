"""Runs an importable Python loop in a long-lived process."""

import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.transcript import LoopEnd
from loopcheck.subjects.base import STOP_PATIENCE
from loopcheck.subjects.environment import guarded
from loopcheck.subjects.host import Host
from loopcheck.subjects.last_output import last_lines
from loopcheck.subjects.loading import Address
from loopcheck.subjects.process import ProcessSubject

_IMPORT_PATIENCE = 120
_STACK_PATIENCE = 3.0  # only a loop that never lets another thread run makes it that long


class WorkerSubject(ProcessSubject):
    def __init__(self, address: Address) -> None:
        self.name, self._address = address.name, address
        super().__init__([sys.executable, "-P", "-u", "-m", "loopcheck.subjects.worker_main"])

    def collect_garbage(self) -> None:
        self._send("collect")

    def _messages_in(self, output: IO[bytes]) -> Iterator[Any]:
        """Not JSON, which would rejoin split surrogates and so hide that bug."""
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                yield pickle.load(output)

    def _greet(self) -> None:
        self._send("load", sys.path, self._address)
        failure = f"importing {self.name} failed"
        try:
            _, greeting = self._receive(time.monotonic() + _IMPORT_PATIENCE)
        except TimeoutError:
            raise self._never_opened(failure, f"nothing came in {_IMPORT_PATIENCE} s") from None
        except EOFError:
            raise self._never_opened(failure) from None
        if isinstance(greeting, str):
            raise LoopcheckError(greeting)
        self.abilities, self.versions = greeting

    def _converse(self, host: Host, seconds: float) -> LoopEnd:
        """The worker replies twice: when the loop ends, and when the watch is over."""
        facts = host.task_fields, host.cancel.is_set(), host.user.close is not None
        self._send("play", facts, host.watch, guarded(host.url), Path.cwd())
        end: LoopEnd = self._reply(host, seconds)
        host.note_end()
        self._close_unless_it_replies(host, max(host.watch) + seconds)
        return end

    def _interrupt(self, host: Host) -> str:
        """Keep the process if the loop lets go, since importing a framework takes seconds."""
        self._send("stack")  # before the host is closed, which would wake the loop
        deadline, held, stack = time.monotonic() + _STACK_PATIENCE, [], ""
        with suppress(TimeoutError, EOFError):
            while (message := self._receive(deadline))[0] != "stack":
                held += [message] if message[0] != "event" else []
            stack = message[1]
        host.close()
        for message in held:  # each is a reply, or a question that the loop waits on
            self._incoming.put(message)
        self._send("cancel")
        self._close_unless_it_replies(host, STOP_PATIENCE, max(host.watch) + STOP_PATIENCE)
        return stack or last_lines(self._printed(), 10)

    def _close_unless_it_replies(self, host: Host, *waits: float) -> None:
        try:
            for seconds in waits:
                self._reply(host, seconds)
        except (TimeoutError, EOFError):
            self.close()

    def _reply(self, host: Host, seconds: float) -> Any:
        """Wait for the next reply, and meanwhile call the host's methods for the worker."""
        deadline = time.monotonic() + seconds
        while True:
            kind, payload = self._receive(deadline)
            if kind == "reply":
                return payload
            if kind == "event":
                host.listen(payload)
            elif kind != "stack":  # one that came too late
                self._send("answer", getattr(host, kind)(*payload), host.cancel.is_set())

    def _send(self, kind: str, *payload: object) -> None:
        self._outgoing.put(pickle.dumps((kind, payload)))
