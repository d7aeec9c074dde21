"""The ways to name a loop under test, and the subjects that are kept for them."""

import asyncio
import atexit
import inspect
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from loopcheck.data.errors import LoopcheckError
from loopcheck.playback.server import require_sockets
from loopcheck.subjects.base import Subject
from loopcheck.subjects.choose import function_named, subject_for
from loopcheck.subjects.command import CommandSubject
from loopcheck.subjects.environment import inherited
from loopcheck.subjects.inprocess import InProcessSubject
from loopcheck.subjects.locate import address_of
from loopcheck.subjects.perform import EventLoopThread
from loopcheck.subjects.task import LoopFunction

_MOST_PROCESSES = 4


@dataclass(frozen=True)
class Command:
    """A loop in any language: a shell command that speaks JSON lines."""

    line: str


@dataclass(frozen=True)
class InProcess:
    """A loop that runs in this process, where mocks, debuggers and coverage reach it."""

    loop: LoopFunction | str


AnyLoop = LoopFunction | str | Command | InProcess


def start(loop: LoopFunction | str | Command, *, in_process: bool = False) -> Subject:
    if isinstance(loop, Command):
        return CommandSubject(loop.line)
    return subject_for(loop, in_process=in_process)


class Pool:
    """Keeps processes alive between cases, because importing a framework takes seconds."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: dict[AnyLoop, tuple[Subject, object]] = {}  # the longest idle first
        self._event_loop: EventLoopThread | None = None

    @contextmanager
    def lend(
        self, loop: AnyLoop, event_loop: asyncio.AbstractEventLoop | None = None
    ) -> Iterator[Subject]:
        """With `event_loop`, a function runs in this process, and on that if it is async."""
        require_sockets()
        if _sockets_are_guarded() and not isinstance(loop, Command | InProcess):
            loop = InProcess(loop)  # the guard would not reach a worker
        if function := _local_function(loop, prefer=event_loop is not None):
            yield InProcessSubject(function, event_loop or self._shared_event_loop())
            return
        assert not isinstance(loop, InProcess)
        # A worker follows the current folder by itself.
        setup = inherited(), Path.cwd() if isinstance(loop, Command) else None
        subject = self._take(loop, setup) or start(loop)
        try:
            yield subject
        except BaseException:
            subject.close()  # it may be in the middle of a case
            raise
        self._keep(loop, subject, setup)

    def replace_event_loop(self) -> None:
        """Leave the shared event loop to a loop that hung, and may be blocking it for good."""
        with self._lock:
            if self._event_loop:
                self._event_loop.close()
            self._event_loop = None

    def close(self) -> None:
        self.replace_event_loop()
        with self._lock:
            while self._idle:
                self._idle.popitem()[1][0].close()

    def _take(self, loop: AnyLoop, setup: object) -> Subject | None:
        """A process that was started under another test's set-up would test that one."""
        with self._lock:
            subject, started_under = self._idle.pop(loop, (None, None))
        if subject and started_under != setup:
            subject.close()
            return None
        return subject

    def _keep(self, loop: AnyLoop, subject: Subject, setup: object) -> None:
        with self._lock:
            if self._idle.setdefault(loop, (subject, setup))[0] is not subject:
                subject.close()
            if len(self._idle) > _MOST_PROCESSES:
                self._idle.pop(next(iter(self._idle)))[0].close()

    def _shared_event_loop(self) -> asyncio.AbstractEventLoop:
        """One for all cases, so that closures can share an async client."""
        with self._lock:
            self._event_loop = self._event_loop or EventLoopThread()
            return self._event_loop.loop


def _sockets_are_guarded() -> bool:
    """As by pytest-socket's `--allow-hosts`, which puts a `connect` of its own in place."""
    return inspect.isfunction(socket.socket.connect)


def _local_function(loop: AnyLoop, *, prefer: bool) -> LoopFunction | None:
    if isinstance(loop, InProcess):
        return function_named(loop.loop) if isinstance(loop.loop, str) else loop.loop
    if isinstance(loop, str | Command):
        return None
    if not callable(loop):
        raise LoopcheckError(f"a loop is a function, a name or a Command, not {loop!r:.80}")
    return loop if prefer or address_of(loop) is None else None


POOL = Pool()
atexit.register(POOL.close)
