"""The worker's side: loads a loop, and runs it on each assignment that the harness sends."""

import gc
import os
import pickle
import queue
import sys
import threading
from typing import Any

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.events import Event
from loopcheck.data.jsontext import JSON
from loopcheck.subjects.base import TOO_LATE, ToolAnswer, UserAnswer
from loopcheck.subjects.calling import EventLoopThread, Performance
from loopcheck.subjects.loading import versions_of
from loopcheck.subjects.task import abilities_of


class _Harness:
    """The pipes to the harness, moved off the standard streams so that a loop may print."""

    def __init__(self) -> None:
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.performance: Performance | None = None
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._writing, self._asking = threading.Lock(), threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, kind: str, payload: object) -> None:
        with self._writing:
            pickle.dump((kind, payload), self._outgoing)
            self._outgoing.flush()

    def ask(self, kind: str, *payload: object) -> Any:
        with self._asking:
            self.send(kind, payload)
            return self._answers.get()

    def _read(self) -> None:
        try:
            while True:
                kind, payload = pickle.load(self._incoming)
                if kind == "settle":
                    gc.collect()
                elif kind == "cancel" and self.performance:
                    self.performance.cancel()
                elif kind != "cancel":
                    (self._answers if kind == "answer" else self.jobs).put(payload)
        finally:
            os._exit(0)  # the harness is gone, and a stuck loop must not outlive it


class _RemoteHost:
    """The host of one case. Once that is over, a straggler cannot reach the next one's."""

    def __init__(self, harness: _Harness) -> None:
        self._harness = harness
        self.over = False

    def run_tool(self, name: str, arguments: JSON) -> ToolAnswer:
        if self.over:
            return TOO_LATE
        answer: ToolAnswer = self._harness.ask("tool", name, arguments)
        return answer

    def approve(self, name: str, arguments: JSON) -> UserAnswer:
        return UserAnswer(False) if self.over else self._harness.ask("approve", name, arguments)

    def listen(self, event: Event) -> None:
        if not self.over:
            self._harness.send("event", event)

    def note_signature(self) -> None:
        if not self.over:
            self._harness.send("signature", None)

    def note_end(self) -> None:
        """The harness learns of the end from the reply."""


def main() -> None:
    harness = _Harness()
    sys.path[:], address = harness.jobs.get()
    try:
        function = address.load()
    except LoopcheckError as error:
        harness.send("reply", str(error))
        return
    gc.freeze()  # what was imported is no garbage, and scanning it would slow every collection
    event_loop = EventLoopThread().loop
    harness.send("reply", (abilities_of(function), versions_of(function)))
    while True:
        assignment, variables, folder = harness.jobs.get()
        os.environ.update(variables)
        os.chdir(folder)
        host = _RemoteHost(harness)
        performance = harness.performance = Performance(function, assignment, host, event_loop)
        harness.send("reply", performance.run())
        performance.watch()
        host.over, harness.performance = True, None
        harness.send("reply", "ready")


if __name__ == "__main__":
    main()
