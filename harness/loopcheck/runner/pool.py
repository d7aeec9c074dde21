"""Decides where a loop runs, and shares out the subjects that run it."""

import atexit
import functools
import gc
import inspect
import os
import socket
import sys
import threading
from asyncio import AbstractEventLoop
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from multiprocessing.pool import ThreadPool
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakValueDictionary

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult
from loopcheck.playback.server import require_sockets
from loopcheck.subjects.base import Subject
from loopcheck.subjects.command import Command, CommandSubject
from loopcheck.subjects.environment import guarded
from loopcheck.subjects.inprocess import InProcess, InProcessSubject, function_named
from loopcheck.subjects.loading import Address, address_named, address_of
from loopcheck.subjects.task import LoopFunction
from loopcheck.subjects.worker import WorkerSubject

AnyLoop = LoopFunction | str | Command | InProcess

_idle: dict[AnyLoop, tuple[Subject, object]] = {}  # each with its set-up; the longest idle first
_lock = threading.Lock()
_TEST_TOOLS = ("_pytest", "pytest", "unittest", "mock", "xdist")


def _placed(loop: AnyLoop, in_process: bool) -> Command | Address | LoopFunction:
    """A command, what a worker is to import, or the function to call in this process."""
    if isinstance(loop, InProcess):
        return _placed(loop.loop, in_process=True)
    if isinstance(loop, Command):
        return loop
    if isinstance(loop, str):
        return function_named(loop) if in_process else address_named(loop)
    if not callable(loop):
        raise LoopcheckError(f"a loop is a function, a name or a Command, not {loop!r:.80}")
    return loop if in_process else address_of(loop) or loop


def subject_for(loop: AnyLoop, *, in_process: bool = False) -> Subject:
    """A new subject, which the caller closes."""
    place = _placed(loop, in_process)
    if isinstance(place, Command):
        return CommandSubject(place.line)
    return WorkerSubject(place) if isinstance(place, Address) else InProcessSubject(place)


@contextmanager
def lend(loop: AnyLoop, event_loop: AbstractEventLoop | None = None) -> Iterator[Subject]:
    """A subject for a test. Its process is kept, because importing a framework takes seconds.

    With `event_loop`, which must be another thread's, a function runs in this process and on that.
    """
    require_sockets()
    # A worker would miss the test's patches, and the `connect` that pytest-socket puts in place.
    patched = inspect.isfunction(socket.socket.connect) or _anything_is_patched()
    place = _placed(loop, patched or (event_loop is not None and callable(loop)))
    if callable(place):
        yield InProcessSubject(place, event_loop)
        return
    # A process started under another test's set-up would test that. A worker follows the folder.
    variables = os.environ | guarded("") | {"PYTEST_CURRENT_TEST": ""}
    setup = variables, Path.cwd() if isinstance(place, Command) else None
    with _lock:
        idle, started_under = _idle.pop(loop, (None, None))
    if idle and started_under != setup:
        idle.close()
    subject = idle if idle and started_under == setup else subject_for(loop)
    try:
        yield subject
    except BaseException:
        subject.close()  # it may be in the middle of a case
        raise
    with _lock:
        if _idle.setdefault(loop, (subject, setup))[0] is not subject:
            subject.close()
    _close_idle(keep=4)


@atexit.register
def _close_idle(keep: int = 0) -> None:
    with _lock:
        while len(_idle) > keep:
            _idle.pop(next(iter(_idle)))[0].close()


def play_all(
    cases: Sequence[Any], subjects: Sequence[Subject], run: Callable[[Any, Subject], CaseResult]
) -> Iterator[CaseResult]:
    """Results as they come. Threads suffice, because each subject has a process of its own."""
    if len(subjects) == 1:  # it may be in this process, and change its environment for a case
        yield from (run(case, subjects[0]) for case in cases)
        return
    free, own = list(subjects), threading.local()
    # Unlike an executor's, this pool's threads do not hold up the exit after Ctrl-C.
    with ThreadPool(len(subjects), lambda: setattr(own, "subject", free.pop())) as threads:
        yield from threads.imap_unordered(lambda case: run(case, own.subject), cases)


def _anything_is_patched() -> bool:
    """No library lists its patches in force, so the objects that would undo them are looked for."""
    mocks = product(("unittest.mock", "mock.mock"), ("_patch", "_patch_dict"))
    homes = ("_pytest.monkeypatch", "MonkeyPatch"), *mocks
    found = (getattr(sys.modules.get(module), name, None) for module, name in homes)
    patchers = [patcher for cls in found if cls for patcher in _instances_of(cls).values()]
    return any(_matters(target) for patcher in patchers for target in _targets(vars(patcher)))


@functools.cache
def _instances_of(cls: type[Any]) -> WeakValueDictionary[int, object]:
    """Searching all objects takes longer than a case, so later instances add themselves."""
    found = WeakValueDictionary({id(x): x for x in gc.get_referrers(cls) if type(x) is cls})
    start = cls.__init__

    @functools.wraps(start)
    def tracked(self: object, *positional: Any, **named: Any) -> None:
        start(self, *positional, **named)
        found[id(self)] = self

    cls.__init__ = tracked
    return found


def _targets(patcher: dict[str, Any]) -> Iterator[object]:
    for target, *_ in (*patcher.get("_setattr", ()), *patcher.get("_setitem", ())):
        yield target
    if "temp_original" in patcher:  # `patch` has it from its start to its stop
        yield patcher.get("target")
    if (original := patcher.get("_original")) is not None:  # `patch.dict` has it for good
        now = patcher["in_dict"]
        if set(now) != set(original) or any(now[key] is not original[key] for key in now):
            yield now


def _matters(target: object) -> bool:
    """A worker follows the environment, and test tools patch one another for a whole run."""
    cls = target if isinstance(target, type) else type(target)
    home = target.__name__ if isinstance(target, ModuleType) else cls.__module__
    package = str(home).partition(".")[0]
    is_test_tool = package in _TEST_TOOLS or package.startswith("pytest_")
    return target is not os.environ and not is_test_tool
