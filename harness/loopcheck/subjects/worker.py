"""Runs an importable Python loop in a long-lived process."""

import pickle
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from loopcheck.data.errors import LoopcheckError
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
        self._hosts: dict[tuple[int, str], Host] = {}  # of the case that is playing, by task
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
            _, [greeting] = self._receive(time.monotonic() + _IMPORT_PATIENCE)
        except TimeoutError:
            raise self._never_opened(failure, f"nothing came in {_IMPORT_PATIENCE} s") from None
        except EOFError:
            raise self._never_opened(failure) from None
        if isinstance(greeting, str):
            raise LoopcheckError(greeting)
        self.abilities, self.versions = greeting

    def _converse(self, hosts: Sequence[Host], seconds: float) -> None:
        """The worker reports the end of each task, and replies when the watch is over."""
        first, facts = hosts[0], {}
        if not first.setup.number:
            self._hosts = {}
        for host in hosts:
            self._hosts[task := _task_of(host)] = host
            host.on_cancel = partial(self._send, "user-cancels", task)
            may_close = host.user.close is not None
            facts[task] = host.task_fields, host.is_rich, host.cancel.is_set(), may_close
        is_last = hosts[-1].setup.is_last
        self._send("play", facts, first.watch, is_last, guarded(first.case.url), Path.cwd())
        deadline = time.monotonic() + seconds
        while any(host.ended_at is None for host in hosts):
            self._serve(*self._receive(deadline))
        self._close_unless_it_replies(max(first.watch) + seconds)

    def _interrupt(self, hosts: Sequence[Host]) -> list[str]:
        """Keep the process if the loop lets go, since importing a framework takes seconds."""
        self._send("stack")  # before the case is closed, which would wake the loop
        deadline, held, stacks = time.monotonic() + _STACK_PATIENCE, [], {}
        with suppress(TimeoutError, EOFError):
            while (message := self._receive(deadline))[0] != "stack":
                held += [message] if message[0] != "event" else []
            [stacks] = message[1]
        hosts[0].case.close()
        for message in held:  # each is a reply, or a question that the loop waits on
            self._incoming.put(message)
        self._send("cancel")
        self._close_unless_it_replies(STOP_PATIENCE + max(hosts[0].watch))
        return [stacks.get(_task_of(each)) or last_lines(self._printed(), 10) for each in hosts]

    def _close_unless_it_replies(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        try:
            while (message := self._receive(deadline))[0] != "reply":
                self._serve(*message)
        except (TimeoutError, EOFError):
            self.close()

    def _serve(self, kind: str, payload: Any) -> None:
        """Call a host's method for the worker. A straggler may speak of a task that is over."""
        if kind == "event" and (host := self._hosts.get(payload[0])):
            host.listen(payload[1])
        elif kind == "ended" and not self._hosts[payload[0]].case.closed:
            self._hosts[payload[0]].note_end(payload[1])
        elif kind == "question":
            number, task, method, arguments, too_late = payload
            host = self._hosts.get(task)
            answer = getattr(host, method)(*arguments) if host else too_late
            if isinstance(answer, Future):
                answer.add_done_callback(lambda done: self._send("answer", number, done.result()))
            else:
                self._send("answer", number, answer)

    def _send(self, kind: str, *payload: object) -> None:
        self._outgoing.put(pickle.dumps((kind, payload)))


def _task_of(host: Host) -> tuple[int, str]:
    return host.setup.number, host.session
