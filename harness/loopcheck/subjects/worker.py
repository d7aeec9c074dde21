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
from loopcheck.subjects.loading import Address
from loopcheck.subjects.process import ProcessSubject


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
        _, greeting = self._first_message(120, f"importing {self.name} failed")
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

    def _interrupt(self, host: Host) -> None:
        """Keep the process if the loop lets go, since importing a framework takes seconds."""
        self._send("cancel")
        self._close_unless_it_replies(host, STOP_PATIENCE, max(host.watch) + STOP_PATIENCE)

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
            else:
                self._send("answer", getattr(host, kind)(*payload), host.cancel.is_set())

    def _send(self, kind: str, *payload: object) -> None:
        self._outgoing.put(pickle.dumps((kind, payload)))
