"""Runs rivals warm and in turn, and prints ratios against their targets."""

import gc
import sys
import time
from collections.abc import Callable
from typing import NoReturn

from loopcheck.cassette.render import render
from loopcheck.cassette.schema import Attempt
from loopcheck.wire import get_dialect

_missed: list[str] = []


def writes(attempt: Attempt) -> list[bytes]:
    """What the attempt puts on the wire in openai-chat."""
    steps = render(attempt, get_dialect("openai-chat")).steps
    return [step for step in steps if isinstance(step, bytes)]


def best_of(
    rounds: int, *rivals: Callable[[], object], clock: Callable[[], float] = time.process_time
) -> list[float]:
    """Each rival's shortest time, after one round to warm up."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(rounds + 1):
        for rival, taken in zip(rivals, times, strict=True):
            gc.collect()
            started = clock()
            rival()
            taken.append(clock() - started)
    return [min(taken[1:]) for taken in times]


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
