"""Picks the subject for a loop."""

import sys
from pathlib import Path

from loopcheck.subjects.base import Subject
from loopcheck.subjects.environment import OWN_ENVIRONMENT, own_door
from loopcheck.subjects.inprocess import InProcessSubject
from loopcheck.subjects.locate import Address, address_of
from loopcheck.subjects.task import LoopFunction
from loopcheck.subjects.worker import WorkerSubject


def subject_for(loop: str | LoopFunction, *, in_process: bool = False) -> Subject:
    """A worker for whatever another process can import, unless `in_process` is set."""
    if isinstance(loop, str):
        return InProcessSubject(function_named(loop)) if in_process else WorkerSubject(_named(loop))
    address = None if in_process else address_of(loop)
    return WorkerSubject(address) if address else InProcessSubject(loop)


def function_named(name: str) -> LoopFunction:
    with OWN_ENVIRONMENT.pointed_at(own_door().url):
        return _named(name).load()


def _named(name: str) -> Address:
    """The current folder is importable."""
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    return Address(name)
