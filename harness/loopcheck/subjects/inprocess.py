"""Runs a loop on a thread of this process. It can be cancelled and cut off, but not killed."""

import asyncio
import functools
import gc
import threading
from collections.abc import Callable
from dataclasses import dataclass

from loopcheck.data.conduct import LoopEnd
from loopcheck.subjects import real_keys
from loopcheck.subjects.base import STOP_PATIENCE, Assignment, Host
from loopcheck.subjects.calling import EventLoopThread, Performance
from loopcheck.subjects.command import Command
from loopcheck.subjects.environment import OWN_ENVIRONMENT, own_door
from loopcheck.subjects.loading import address_named, name_of, versions_of
from loopcheck.subjects.task import LoopFunction, abilities_of


@dataclass(frozen=True)
class InProcess:
    """A loop that runs in this process, where mocks, debuggers and coverage reach it."""

    loop: "LoopFunction | str | Command | InProcess"  # a command stays a process of its own


def function_named(name: str) -> LoopFunction:
    with OWN_ENVIRONMENT.pointed_at(own_door().url):
        return address_named(name).load()


@functools.cache
def _shared_event_loop() -> EventLoopThread:
    """One for all cases, so that closures can share an async client."""
    return EventLoopThread()


class InProcessSubject:
    def __init__(
        self, function: LoopFunction, event_loop: asyncio.AbstractEventLoop | None = None
    ) -> None:
        """An async loop runs on `event_loop`, which must be running on another thread, if given."""
        self.name = name_of(function)
        self.abilities = abilities_of(function)
        self.versions = versions_of(function)
        self._function = function
        self._given_loop = event_loop

    def play(
        self, assignment: Assignment, host: Host, seconds: float, give_up: Callable[[], None]
    ) -> LoopEnd:
        own_door().lead_to(assignment.origin)
        with real_keys.withheld() as refusals, OWN_ENVIRONMENT.pointed_at(assignment.origin):
            end = self._play(assignment, host, seconds, give_up)
        return LoopEnd("broke", refusals[0]) if refusals else end

    def _play(
        self, assignment: Assignment, host: Host, seconds: float, give_up: Callable[[], None]
    ) -> LoopEnd:
        performance = Performance(
            self._function, assignment, host, self._given_loop or _shared_event_loop().loop
        )
        ends: list[LoopEnd] = []
        thread = threading.Thread(
            target=lambda: ends.append(performance.run()), name="loopcheck-case", daemon=True
        )
        thread.start()
        thread.join(seconds)
        if ends:
            host.note_end()
            performance.watch()
            return ends[0]
        give_up()
        performance.cancel()
        thread.join(STOP_PATIENCE)
        if thread.is_alive():
            _shared_event_loop().close()  # the loop may be blocking it for good
            _shared_event_loop.cache_clear()
        return LoopEnd("hung")

    def settle(self) -> None:
        gc.collect()

    def close(self) -> None:
        pass
