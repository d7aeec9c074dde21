"""What a command changes in its own process while it works, and puts back afterwards."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from threading import Event

import click

from loopcheck.runner.stops import STOPS, Stops


@contextmanager
def interruptible() -> Iterator[Stops]:
    """Each stop acts as Ctrl-C does, even in a shell's background job. `nohup` is respected."""
    stops = Stops()
    with ExitStack() as restore:
        for stop in STOPS:
            if stop.name != "SIGHUP" or signal.getsignal(stop) != signal.SIG_IGN:
                restore.callback(signal.signal, stop, signal.signal(stop, stops.handle))
        yield stops


def watch_for_lost_interrupts() -> Event:
    """Hypothesis times the garbage collector in a callback, where Python drops any exception."""
    interrupted, previous = Event(), sys.unraisablehook
    sys.unraisablehook = lambda lost: (
        interrupted.set() if lost.exc_type is KeyboardInterrupt else previous(lost)
    )
    click.get_current_context().call_on_close(lambda: setattr(sys, "unraisablehook", previous))
    return interrupted


def move_hypothesis_folder() -> None:
    """Keep Hypothesis from leaving a folder of its own where the user ran the command."""
    from hypothesis.configuration import set_hypothesis_home_dir  # slow to import

    command = click.get_current_context()
    set_hypothesis_home_dir(command.with_resource(TemporaryDirectory(prefix="loopcheck-")))
    command.call_on_close(lambda: set_hypothesis_home_dir(None))
