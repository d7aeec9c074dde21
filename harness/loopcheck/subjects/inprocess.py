"""Runs a loop on a thread of this process. It can be cancelled and cut off, but not killed."""

import asyncio
import gc
import threading
from collections.abc import Callable

from loopcheck.data.conduct import LoopEnd
from loopcheck.subjects import real_keys
from loopcheck.subjects.base import STOP_PATIENCE, Assignment, Host
from loopcheck.subjects.environment import OWN_ENVIRONMENT, own_door
from loopcheck.subjects.locate import name_of, versions_of
from loopcheck.subjects.perform import EventLoopThread, Performance
from loopcheck.subjects.task import LoopFunction, abilities_of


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
        self._own_loop: EventLoopThread | None = None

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
        performance = Performance(self._function, assignment, host, self._event_loop())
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
            self.close()  # the loop may be blocking its event loop for good
        return LoopEnd("hung")

    def settle(self) -> None:
        gc.collect()

    def close(self) -> None:
        if self._own_loop:
            self._own_loop.close()
            self._own_loop = None

    def _event_loop(self) -> asyncio.AbstractEventLoop:
        if self._given_loop:
            return self._given_loop
        self._own_loop = self._own_loop or EventLoopThread()
        return self._own_loop.loop
