"""When a run has to stop waiting: at its deadline, or once it is cancelled.

`asyncio.timeout` will not do. Around each read it triples the cost of a stream, and around a
`yield` it would cancel whatever the consumer happens to be doing. So one timer serves the whole
run, and it only ever interrupts code inside `with bounds:`, which must not contain a `yield`.
"""

import asyncio
from time import monotonic
from typing import Protocol

from loopcheck.reference.errors import DeadlineError

_POLL_SECONDS = 0.05  # a signal from another thread cannot wake the event loop


class Signal(Protocol):
    """A `threading.Event` or an `asyncio.Event`."""

    def is_set(self) -> bool: ...


class RunCancelledError(Exception):
    """The cancel signal is set. It unwinds the run, and never reaches the caller."""


class Bounds:
    def __init__(self, timeout: float, cancel: Signal | None) -> None:
        self._timeout = timeout
        self._deadline = monotonic() + timeout
        self._cancel = cancel
        self._cancelled = False
        self._loop = asyncio.get_running_loop()
        self._waiter: asyncio.Task[object] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._interrupts = 0

    @property
    def remaining(self) -> float:
        return self._deadline - monotonic()

    @property
    def reached(self) -> bool:
        """Whether the run has to stop. Clearing the signal does not take that back."""
        if self._cancel is not None and self._cancel.is_set():
            self._cancelled = True
        return self._cancelled or monotonic() >= self._deadline

    def check(self) -> None:
        """Raise if the run has to stop."""
        if self.reached:
            late = DeadlineError(f"the run passed its deadline of {self._timeout:g} s")
            raise RunCancelledError if self._cancelled else late

    def __enter__(self) -> None:
        self.check()
        self._waiter = asyncio.current_task(self._loop)
        if self._timer is None:
            self._arm()

    def __exit__(self, *exception: object) -> None:
        waiter, self._waiter = self._waiter, None
        if self._interrupts and waiter is not None:
            for _ in range(self._interrupts):
                waiter.uncancel()
            self._interrupts = 0
            if not waiter.cancelling():  # or else the task's owner has cancelled it as well
                self.check()

    def close(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _arm(self) -> None:
        delay = _POLL_SECONDS if self._cancel is not None else max(self.remaining, _POLL_SECONDS)
        self._timer = self._loop.call_later(delay, self._tick)

    def _tick(self) -> None:
        self._timer = None
        if self._waiter is None:
            return
        if self.reached:
            self._interrupts += 1
            self._waiter.cancel()
        self._arm()  # also after an interrupt, which the awaited code may swallow
