"""Runs rivals warm and in turn, and prints ratios against their targets."""

import gc
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from loopcheck.cassette.schema import Attempt
from loopcheck.playback.render import render
from loopcheck.wire import get_dialect

_missed: list[str] = []


def writes(attempt: Attempt) -> list[bytes]:
    """What the attempt puts on the wire in openai-chat."""
    steps = render(attempt, get_dialect("openai-chat")).steps
    return [step for step in steps if isinstance(step, bytes)]


@contextmanager
def listening(command: Sequence[str | Path]) -> Iterator[int]:
    """The port that the command announces."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            found = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in process.stdout)
            yield int(next(filter(None, found))[1])
        finally:
            process.terminate()


def best_of(
    rounds: int, *rivals: Callable[[], object], clock: Callable[[], float] = time.process_time
) -> list[float]:
    """Each rival's shortest time."""
    return [min(taken) for taken in _times(rounds, rivals, clock)]


def median_of(rounds: int, *rivals: Callable[[], object]) -> list[float]:
    """Each rival's median CPU time, for work that a disturbance can make cheaper."""
    return [statistics.median(taken) for taken in _times(rounds, rivals, time.process_time)]


def _times(
    rounds: int, rivals: Sequence[Callable[[], object]], clock: Callable[[], float]
) -> list[list[float]]:
    """Each rival's times, after one round to warm up."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(rounds + 1):
        for rival, taken in zip(rivals, times, strict=True):
            gc.collect()
            started = clock()
            rival()
            taken.append(clock() - started)
    return [taken[1:] for taken in times]


def report(
    what: str, ratio: float, detail: str, *, least: float | None = None, most: float | None = None
) -> None:
    target = f"at least {least:g}" if least else f"at most {most:g}" if most else "no target"
    missed = (least is not None and ratio < least) or (most is not None and ratio > most)
    if missed:
        _missed.append(what)
    print(f"{what:<62} {ratio:7.2f}  {target + ', MISSED' * missed:<21} {detail}", flush=True)


def against(ours: float, theirs: float) -> str:
    return f"{ours * 1000:,.1f} ms against {theirs * 1000:,.1f} ms"


def finish() -> NoReturn:
    sys.exit(bool(_missed))
