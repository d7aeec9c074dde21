"""The worker's side: loads a loop, and runs it on each task that the harness sends."""

import gc
import itertools
import os
import pickle
import queue
import sys
import threading
from concurrent.futures import Future
from functools import partial
from typing import Any

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import CASE_IS_OVER
from loopcheck.subjects.calling import LoopCall, close_shared, run_together
from loopcheck.subjects.cancel import Cancel
from loopcheck.subjects.loading import versions_of
from loopcheck.subjects.task import SHARED, LoopFunction, abilities_of, build_task

_Task = tuple[int, str]  # its number in its case, and its session


class _Worker:
    def __init__(self) -> None:
        """Moves the harness's pipes off the standard streams, so that a loop may print."""
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.hosts: dict[_Task, _RemoteHost] = {}  # of the case that is playing, by task
        self._memories: dict[str, dict[Any, Any]] = {}
        self._calls: dict[_Task, LoopCall] = {}
        self._questions: dict[int, Future[Any]] = {}
        self._numbers = itertools.count()
        self._writing = threading.Lock()
        threading.Thread(target=self._read, name="loopcheck-pipe", daemon=True).start()

    def send(self, kind: str, *payload: object) -> None:
        with self._writing:
            pickle.dump((kind, payload), self._outgoing)
            self._outgoing.flush()

    def ask(self, *question: object) -> Future[Any]:
        self._questions[number := next(self._numbers)] = answer = Future[Any]()
        self.send("question", number, *question)
        return answer

    def work(self) -> None:
        sys.path[:], address = self._jobs.get()
        try:
            function = address.load()
        except LoopcheckError as error:
            return self.send("reply", str(error))
        gc.freeze()  # what was imported is no garbage, and scanning it would slow every collection
        self.send("reply", (abilities_of(function), versions_of(function)))
        while True:
            facts, watch, is_last, variables, folder = self._jobs.get()
            os.environ.update(variables)
            os.chdir(folder)
            if min(facts)[0] == 0:
                close_shared(self._memories)  # any sooner would hide a stream that was left open
                self._forget_case()
            hosts = {task: _RemoteHost(self, task, *each) for task, each in facts.items()}
            self.hosts |= hosts
            self._calls = {task: LoopCall(host.listen) for task, host in hosts.items()}
            run_together([partial(self._run, function, task) for task in hosts])
            self._calls[min(hosts)].watch(*watch)
            if is_last:
                self._forget_case()
            self.send("reply", "ready")

    def _run(self, function: LoopFunction, task: _Task) -> None:
        host: Any = self.hosts[task]
        self.send("ended", task, self._calls[task].run(function, build_task(host, self._memories)))

    def _forget_case(self) -> None:
        self.hosts, self._memories = {}, {SHARED: self._memories.get(SHARED, {})}

    def _read(self) -> None:
        try:
            while True:
                kind, payload = pickle.load(self._incoming)
                if kind == "answer":
                    self._questions.pop(payload[0]).set_result(payload[1])
                elif kind == "user-cancels":
                    if host := self.hosts.get(payload[0]):
                        host.cancel.set()
                elif kind == "collect":
                    gc.collect()
                elif kind == "stack":
                    self.send("stack", {task: call.stack() for task, call in self._calls.items()})
                elif kind == "cancel":
                    for call in self._calls.values():
                        call.cancel()
                else:
                    self._jobs.put(payload)
        finally:
            os._exit(0)  # the harness is gone, and a stuck loop must not outlive it


class _RemoteHost:
    """Forwards to the `Host` of one task. A straggler cannot reach those of the next case."""

    def __init__(
        self,
        worker: _Worker,
        task: _Task,
        fields: object,
        is_rich: bool,
        cancelled: bool,
        may_close: bool,
    ) -> None:
        self.is_rich = is_rich
        self.task_fields, self.session, self.cancel = fields, task[1], Cancel()
        self._worker, self._task = worker, task
        if not may_close:  # a long answer has many events, and these then need no answer
            self.listen: Any = partial(worker.send, "event", task)
        if cancelled:
            self.cancel.set()

    def run_tool(self, *arguments: object) -> Future[Any]:
        return self._ask("run_tool", arguments, CASE_IS_OVER)

    def __getattr__(self, method: str) -> Any:
        return lambda *arguments: self._ask(method, arguments, False).result()

    def _ask(self, method: str, arguments: tuple[object, ...], too_late: object) -> Future[Any]:
        if self._worker.hosts.get(self._task) is self:
            return self._worker.ask(self._task, method, arguments, too_late)
        answer = Future[Any]()
        answer.set_result(too_late)
        return answer


if __name__ == "__main__":
    _Worker().work()
