"""Plays many cases, on as many subjects as there are jobs."""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from loopcheck.subjects.base import Subject

_Case = TypeVar("_Case")
_Result = TypeVar("_Result")


def play_all(
    cases: Sequence[_Case],
    subjects: Sequence[Subject],
    run: Callable[[_Case, Subject], _Result],
) -> Iterator[_Result]:
    """Results as they come. Threads suffice, because each subject has a process of its own."""
    if len(subjects) == 1:
        yield from (run(case, subjects[0]) for case in cases)
        return
    waiting = list(reversed(cases))
    done: queue.SimpleQueue[_Result | BaseException] = queue.SimpleQueue()

    def work(subject: Subject) -> None:
        while True:
            try:
                case = waiting.pop()
            except IndexError:
                return
            try:
                done.put(run(case, subject))
            except BaseException as error:
                done.put(error)

    for subject in subjects:
        threading.Thread(target=work, args=(subject,), name="loopcheck-job", daemon=True).start()
    try:
        for _ in cases:
            result = done.get()
            if isinstance(result, BaseException):
                raise result
            yield result
    finally:
        waiting.clear()
