"""Ctrl-C and SIGTERM, for the commands that must tidy up and keep their results."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

INTERRUPTED = 130  # the exit status
_STOPS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def interruptible() -> Iterator[None]:
    """SIGINT and SIGTERM both raise KeyboardInterrupt, even in a shell's background job."""
    previous = [signal.signal(stop, signal.default_int_handler) for stop in _STOPS]
    try:
        yield
    finally:
        for stop, handler in zip(_STOPS, previous, strict=True):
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
