"""Ends a run's waiting once its time is up or its cancel signal is set."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeVar

from loopcheck.reference.events import DeadlineError

CancelSignal = threading.Event | asyncio.Event
_T = TypeVar("_T")
_POLL_SECONDS = 0.05  # a signal from another thread cannot wake the event loop


class RunCancelledError(Exception):
    """The cancel signal is set. It unwinds the run, and never reaches the caller."""


class Deadline:
    def __init__(self, seconds: float, cancel: CancelSignal | None) -> None:
        self._seconds = seconds
        self._end = monotonic() + seconds
        self._cancel = cancel
        self._cancelled = False

    @property
    def remaining(self) -> float:
        return self._end - monotonic()

    @property
    def reached(self) -> bool:
        """Whether the run has to stop. Clearing the signal does not take that back."""
        if self._cancel is not None and self._cancel.is_set():
            self._cancelled = True
        return self._cancelled or self.remaining <= 0

    def check(self) -> None:
        """Raise if the run has to stop."""
        if self.reached:
            late = DeadlineError(f"the run passed its deadline of {self._seconds:g} s")
            raise RunCancelledError if self._cancelled else late

    async def wait(self, work: Callable[..., Awaitable[_T]], *arguments: object) -> _T:
        """Await `work(*arguments)`, unless the run has to stop first.

        One timeout around the whole run would also cancel the consumer, between two events.
        """
        self.check()
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        timer: asyncio.TimerHandle

        def poll() -> None:
            nonlocal timer
            timer = loop.call_later(_POLL_SECONDS, poll)
            if task and timeout.expired():  # `work` has swallowed the cancellation, so repeat it
                task.cancel()
                task.uncancel()
            elif self.reached:
                timeout.reschedule(0)

        timer = loop.call_later(_POLL_SECONDS if self._cancel else self.remaining, poll)
        try:
            async with asyncio.timeout(None) as timeout:
                return await work(*arguments)
        except Exception:
            if timeout.expired():
                self.check()
            raise
        finally:
            timer.cancel()
