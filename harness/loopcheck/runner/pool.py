"""Plays many cases, on as many drivers as there are jobs."""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from loopcheck.drivers.base import Driver

_Case = TypeVar("_Case")
_Result = TypeVar("_Result")


def play_all(
    cases: Sequence[_Case],
    drivers: Sequence[Driver],
    run: Callable[[_Case, Driver], _Result],
) -> Iterator[_Result]:
    """Results as they come. Threads suffice, because each driver has a process of its own."""
    if len(drivers) == 1:
        yield from (run(case, drivers[0]) for case in cases)
        return
    waiting = list(reversed(cases))
    done: queue.SimpleQueue[_Result | BaseException] = queue.SimpleQueue()

    def work(driver: Driver) -> None:
        while True:
            try:
                case = waiting.pop()
            except IndexError:
                return
            try:
                done.put(run(case, driver))
            except BaseException as error:
                done.put(error)

    for driver in drivers:
        threading.Thread(target=work, args=(driver,), name="loopcheck-job", daemon=True).start()
    try:
        for _ in cases:
            result = done.get()
            if isinstance(result, BaseException):
                raise result
            yield result
    finally:
        waiting.clear()
