"""The worker's side: loads a loop, and runs it on each task that the harness sends."""

import gc
import os
import pickle
import queue
import sys
import threading
from functools import partial
from typing import Any

from loopcheck.data.errors import LoopcheckError
from loopcheck.subjects.calling import LoopCall
from loopcheck.subjects.loading import versions_of
from loopcheck.subjects.task import abilities_of, build_task


class _Worker:
    def __init__(self) -> None:
        """Moves the harness's pipes off the standard streams, so that a loop may print."""
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()  # in a case, answers; else jobs
        self._call: LoopCall | None = None
        self._writing = threading.Lock()
        threading.Thread(target=self._read, name="loopcheck-pipe", daemon=True).start()

    def send(self, kind: str, payload: object) -> None:
        with self._writing:
            pickle.dump((kind, payload), self._outgoing)
            self._outgoing.flush()

    def work(self) -> None:
        sys.path[:], address = self.inbox.get()
        try:
            function = address.load()
        except LoopcheckError as error:
            return self.send("reply", str(error))
        gc.freeze()  # what was imported is no garbage, and scanning it would slow every collection
        self.send("reply", (abilities_of(function), versions_of(function)))
        while True:
            facts, watch, variables, folder = self.inbox.get()
            os.environ.update(variables)
            os.chdir(folder)
            host: Any = _RemoteHost(self, *facts)
            self._call = LoopCall(host.listen)
            self.send("reply", self._call.run(function, build_task(host)))
            self._call.watch(*watch)
            with host.asking:
                host.closed = True
            self.send("reply", "ready")

    def _read(self) -> None:
        try:
            while True:
                kind, payload = pickle.load(self._incoming)
                if kind == "collect":
                    gc.collect()
                elif kind == "stack":
                    self.send("stack", self._call.stack() if self._call else "")
                elif kind != "cancel":
                    self.inbox.put(payload)
                elif self._call:
                    self._call.cancel()
        finally:
            os._exit(0)  # the harness is gone, and a stuck loop must not outlive it


class _RemoteHost:
    """Forwards to the `Host` of one case. Once closed, a straggler cannot reach the next one's."""

    def __init__(self, worker: _Worker, fields: object, cancelled: bool, may_close: bool) -> None:
        self.task_fields, self.cancel = fields, threading.Event()
        self.asking, self.closed = threading.Lock(), False
        self._worker = worker
        if not may_close:  # a long answer has many events, and these then need no answer
            self.listen = partial(worker.send, "event")
        if cancelled:
            self.cancel.set()

    def __getattr__(self, method: str) -> Any:
        return partial(self._ask, method)

    def _ask(self, method: str, *arguments: object) -> Any:
        with self.asking:
            if self.closed:
                return ("The case is over.", True) if method == "run_tool" else False
            self._worker.send(method, arguments)
            answer, cancelled = self._worker.inbox.get()
        if cancelled:
            self.cancel.set()
        return answer


if __name__ == "__main__":
    _Worker().work()
