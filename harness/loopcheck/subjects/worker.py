"""Runs an importable loop in a long-lived process, which a hang or a crash costs one case.

Messages are pickles, because JSON would rejoin split surrogates and so hide that fault.
"""

import contextlib
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from loopcheck.data.conduct import LoopEnd
from loopcheck.data.errors import LoopcheckError
from loopcheck.subjects.base import STOP_PATIENCE, Assignment, Host
from loopcheck.subjects.environment import Door, guarded
from loopcheck.subjects.loading import Address
from loopcheck.subjects.process import Child
from loopcheck.subjects.task import Abilities

IMPORT_PATIENCE = 120.0


class WorkerSubject:
    def __init__(self, address: Address) -> None:
        self.name = address.name
        self.abilities = Abilities()
        self.versions: dict[str, str] = {}
        self._address = address
        self._door = Door()
        self._worker: _Worker | None = None
        self._running()

    def play(
        self, assignment: Assignment, host: Host, seconds: float, give_up: Callable[[], None]
    ) -> LoopEnd:
        worker = self._running()
        worker.child.forget_output()
        worker.host = host
        self._door.lead_to(assignment.origin)
        worker.send("play", (assignment, guarded(assignment.origin), Path.cwd()))
        watch = max(assignment.watch, assignment.longest_watch)
        try:
            end: LoopEnd | None = worker.replies.get(timeout=seconds)
        except queue.Empty:
            give_up()
            self._stop(worker, watch)
            return LoopEnd("hung")
        if end is None:
            end = worker.child.death()
            self.close()
            return end
        host.note_end()
        if not worker.replied(watch + seconds):
            self.close()
        return end

    def settle(self) -> None:
        if self._worker:
            self._worker.send("settle", None)

    def close(self) -> None:
        if self._worker:
            self._worker.child.kill()
            self._worker = None

    def _stop(self, worker: "_Worker", watch: float) -> None:
        """Keep the process if the loop lets go, since importing a framework takes seconds."""
        worker.send("cancel", None)
        if not (worker.replied(STOP_PATIENCE) and worker.replied(watch + STOP_PATIENCE)):
            self.close()

    def _running(self) -> "_Worker":
        if self._worker and self._worker.child.alive:
            return self._worker
        self.close()
        worker = self._worker = _Worker(self._door)
        try:
            worker.send("load", (sys.path, self._address))
            self.abilities, self.versions = self._greeting(worker)
        except BaseException:
            self.close()
            raise
        return worker

    def _greeting(self, worker: "_Worker") -> tuple[Abilities, dict[str, str]]:
        try:
            greeting = worker.replies.get(timeout=IMPORT_PATIENCE)
        except queue.Empty:
            greeting = f"importing {self.name} took more than {IMPORT_PATIENCE:g} s"
        if greeting is None:
            death = worker.child.death()
            greeting = f"while importing {self.name}, {death.text}\n{death.detail}".strip()
        if isinstance(greeting, str):
            raise LoopcheckError(greeting)
        return greeting[0], greeting[1]


class _Worker:
    """The harness's end of the pipes. Threads do the I/O, so that a stuck loop blocks nothing."""

    def __init__(self, door: Door) -> None:
        command = [sys.executable, "-P", "-u", "-m", "loopcheck.subjects.worker_main"]
        self.child = Child(command, door)
        self.host: Host | None = None
        self.replies: queue.SimpleQueue[Any] = queue.SimpleQueue()  # None once it has died
        self._outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        for job in (self._read, self._write):
            threading.Thread(target=job, name="loopcheck-worker", daemon=True).start()

    def send(self, kind: str, payload: object) -> None:
        self._outgoing.put(pickle.dumps((kind, payload)))

    def replied(self, seconds: float) -> bool:
        """For each case it replies twice: when the loop ends, and when the watch is over."""
        with contextlib.suppress(queue.Empty):
            return self.replies.get(timeout=seconds) is not None
        return False

    def _write(self) -> None:
        while message := self._outgoing.get():
            self.child.write(message)

    def _read(self) -> None:
        try:
            with self.child.stdout, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    self._take(*pickle.load(self.child.stdout))
        finally:
            self.replies.put(None)
            self._outgoing.put(None)

    def _take(self, kind: str, payload: Any) -> None:
        if kind == "reply" or self.host is None:
            self.replies.put(payload)
        elif kind == "event":
            self.host.listen(payload)
        elif kind == "signature":
            self.host.note_signature()
        else:
            ask = self.host.run_tool if kind == "tool" else self.host.approve
            self.send("answer", ask(*payload))
