"""Ctrl-C, SIGTERM and SIGHUP, for the commands that must tidy up and keep their results."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from loopcheck.runner.stops import STOPS, Stops

INTERRUPTED = 130  # the exit status


@contextmanager
def interruptible() -> Iterator[Stops]:
    """Each stop acts as Ctrl-C does, even in a shell's background job. `nohup` is respected."""
    stops = Stops()
    heeded = [s for s in STOPS if s.name != "SIGHUP" or signal.getsignal(s) != signal.SIG_IGN]
    previous = [signal.signal(stop, stops.handle) for stop in heeded]
    try:
        yield stops
    finally:
        for stop, handler in zip(heeded, previous, strict=True):
            signal.signal(stop, handler)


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
