"""The worker's side: loads a loop, and runs it on each task that the harness sends."""

import gc
import os
import pickle
import queue
import sys
import threading
from typing import TYPE_CHECKING, Any, cast

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON
from loopcheck.data.transcript import Event
from loopcheck.subjects.calling import LoopCall
from loopcheck.subjects.loading import versions_of
from loopcheck.subjects.task import abilities_of

if TYPE_CHECKING:
    from loopcheck.subjects.host import Host


class _Worker:
    def __init__(self) -> None:
        """Moves the harness's pipes off the standard streams, so that a loop may print."""
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._call: LoopCall | None = None
        self._writing = threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, kind: str, payload: object) -> None:
        with self._writing:
            pickle.dump((kind, payload), self._outgoing)
            self._outgoing.flush()

    def work(self) -> None:
        sys.path[:], address = self._jobs.get()
        try:
            function = address.load()
        except LoopcheckError as error:
            return self.send("reply", str(error))
        gc.freeze()  # what was imported is no garbage, and scanning it would slow every collection
        self.send("reply", (abilities_of(function), versions_of(function)))
        while True:
            facts, watch, variables, folder = self._jobs.get()
            os.environ.update(variables)
            os.chdir(folder)
            host = _RemoteHost(self, *facts)
            self._call = LoopCall(function, cast("Host", host))
            self.send("reply", self._call.run())
            self._call.watch(*watch)
            host.close()
            self.send("reply", "ready")

    def _read(self) -> None:
        try:
            while True:
                kind, payload = pickle.load(self._incoming)
                if kind == "collect":
                    gc.collect()
                elif kind != "cancel":
                    (self.answers if kind == "answer" else self._jobs).put(payload)
                elif self._call:
                    self._call.cancel()
        finally:
            os._exit(0)  # the harness is gone, and a stuck loop must not outlive it


class _RemoteHost:
    """Forwards to the `Host` of one case. Once closed, a straggler cannot reach the next one's."""

    def __init__(self, worker: _Worker, fields: JSON, cancelled: bool, may_close: bool) -> None:
        self.task_fields, self.cancel = fields, threading.Event()
        self._worker, self._may_close = worker, may_close
        self._asking, self._closed = threading.Lock(), False
        if cancelled:
            self.cancel.set()

    def close(self) -> None:
        with self._asking:
            self._closed = True

    def note_signature(self) -> None:
        self._ask("note_signature")

    def run_tool(self, name: str, arguments: JSON) -> Any:
        return self._ask("run_tool", name, arguments, if_closed=("The case is over.", True))

    def approve(self, name: str, arguments: JSON) -> Any:
        return self._ask("approve", name, arguments)

    def listen(self, event: Event) -> Any:
        """A long answer has many events, so these wait for an answer only where there is one."""
        return self._ask("listen", event) if self._may_close else self._worker.send("event", event)

    def _ask(self, method: str, *arguments: object, if_closed: object = False) -> Any:
        with self._asking:
            if self._closed:
                return if_closed
            self._worker.send(method, arguments)
            answer, cancelled = self._worker.answers.get()
        if cancelled:
            self.cancel.set()
        return answer


if __name__ == "__main__":
    _Worker().work()
