"""Runs an importable loop in a long-lived process, which a hang or a crash costs one case.

Messages are pickles, because JSON would rejoin split surrogates and so hide that fault.
"""

import contextlib
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from typing import Any

from loopcheck.data.ending import LoopEnd
from loopcheck.data.errors import LoopcheckError
from loopcheck.drivers.base import STOP_PATIENCE, Assignment, Host
from loopcheck.drivers.child import Child
from loopcheck.drivers.locate import Address
from loopcheck.task import Abilities

IMPORT_PATIENCE = 120.0


class WorkerDriver:
    def __init__(self, address: Address) -> None:
        self.name = address.name
        self.abilities = Abilities()
        self.versions: dict[str, str] = {}
        self._address = address
        self._worker: _Worker | None = None
        self._running()

    def play(
        self, assignment: Assignment, host: Host, seconds: float, give_up: Callable[[], None]
    ) -> LoopEnd:
        worker = self._running()
        worker.child.forget_output()
        worker.host = host
        worker.send("play", assignment)
        try:
            end: LoopEnd | None = worker.replies.get(timeout=seconds)
        except queue.Empty:
            give_up()
            self._stop(worker)
            return LoopEnd("hung")
        if end is None:
            end = worker.child.death()
            self.close()
        return end

    def settle(self) -> None:
        if self._worker:
            self._worker.send("settle", None)

    def close(self) -> None:
        if self._worker:
            self._worker.child.kill()
            self._worker = None

    def _stop(self, worker: "_Worker") -> None:
        """Keep the process if the loop lets go, since importing a framework takes seconds."""
        worker.send("cancel", None)
        with contextlib.suppress(queue.Empty):
            if worker.replies.get(timeout=STOP_PATIENCE) is not None:
                return
        self.close()

    def _running(self) -> "_Worker":
        if self._worker and self._worker.child.alive:
            return self._worker
        self.close()
        worker = self._worker = _Worker()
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

    def __init__(self) -> None:
        self.child = Child([sys.executable, "-P", "-u", "-m", "loopcheck.drivers.worker_main"])
        self.host: Host | None = None
        self.replies: queue.SimpleQueue[Any] = queue.SimpleQueue()  # None once it has died
        self._outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        for job in (self._read, self._write):
            threading.Thread(target=job, name="loopcheck-worker", daemon=True).start()

    def send(self, kind: str, payload: object) -> None:
        self._outgoing.put(pickle.dumps((kind, payload)))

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
        else:
            ask = self.host.run_tool if kind == "tool" else self.host.approve
            self.send("answer", ask(*payload))
