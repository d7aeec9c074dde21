"""Ctrl-C, SIGTERM and SIGHUP, for the commands that must tidy up and keep their results."""

import atexit
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event

INTERRUPTED = 130  # the exit status
_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_PATIENCE = 5.0  # seconds in which a further stop does not cut the tidying short


class Stops:
    """The first stop raises KeyboardInterrupt. The next ones wait, so that no result is lost."""

    def __init__(self) -> None:
        self._held_since: float | None = None
        self._told = False

    def hold(self) -> None:
        """The work is over, and its results are about to be saved."""
        self._held_since = time.monotonic()

    def handle(self, *_: object) -> None:
        if self._held_since is None or time.monotonic() - self._held_since > _PATIENCE:
            self.hold()
            atexit.register(ignore_further_stops)
            raise KeyboardInterrupt
        if not self._told:
            self._told = True
            with suppress(OSError):  # not `print`, which the signal may have interrupted
                os.write(2, b"Already stopping; one moment, to save the results.\n")


@contextmanager
def interruptible() -> Iterator[Stops]:
    """Each stop acts as Ctrl-C does, even in a shell's background job. `nohup` is respected."""
    stops = Stops()
    heeded = [s for s in _STOPS if s.name != "SIGHUP" or signal.getsignal(s) != signal.SIG_IGN]
    previous = [signal.signal(stop, stops.handle) for stop in heeded]
    try:
        yield stops
    finally:
        for stop, handler in zip(heeded, previous, strict=True):
            signal.signal(stop, handler)


def ignore_further_stops() -> None:
    """Wrappers such as npm and uv pass on a signal that the terminal has already sent."""
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)


@contextmanager
def swallowed_interrupts() -> Iterator[Event]:
    """Hypothesis times the garbage collector in a callback, where Python drops any exception."""
    interrupted, previous = Event(), sys.unraisablehook
    sys.unraisablehook = lambda lost: (
        interrupted.set() if lost.exc_type is KeyboardInterrupt else previous(lost)
    )
    try:
        yield interrupted
    finally:
        sys.unraisablehook = previous
