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
        self.at = monotonic() + seconds
        self._seconds, self._cancel = seconds, cancel
        self._cancelled = False
        self._timer: asyncio.TimerHandle | None = None
        self._waiting: tuple[asyncio.Timeout, asyncio.Task[object] | None] | None = None

    @property
    def reached(self) -> bool:
        """Whether the run has to stop. Clearing the signal does not take that back."""
        self._cancelled |= self._cancel is not None and self._cancel.is_set()
        return self._cancelled or monotonic() >= self.at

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
        try:
            async with asyncio.timeout(None) as timeout:
                self._waiting = timeout, asyncio.current_task()
                if self._timer is None:
                    self._poll()
                return await work(*arguments)
        except Exception:
            if timeout.expired():
                self.check()
            raise
        finally:
            self._waiting = None

    def _poll(self) -> None:
        """One timer serves all waits: with one for each read, a stream costs over a tenth more."""
        self._timer = None
        if self._waiting:
            self._timer = asyncio.get_running_loop().call_later(_POLL_SECONDS, self._poll)
            timeout, task = self._waiting
            if task and timeout.expired():  # the cancellation was swallowed, so repeat it
                task.cancel()
                task.uncancel()
            elif self.reached:
                timeout.reschedule(0)
