"""Picks the driver for a loop."""

import sys
from pathlib import Path

from loopcheck.drivers.base import Driver
from loopcheck.drivers.environment import OWN_ENVIRONMENT, own_door
from loopcheck.drivers.inprocess import InProcessDriver
from loopcheck.drivers.locate import Address, address_of
from loopcheck.drivers.worker import WorkerDriver
from loopcheck.task import LoopFunction


def driver_for(loop: str | LoopFunction, *, in_process: bool = False) -> Driver:
    """A worker for whatever another process can import, unless `in_process` is set."""
    if isinstance(loop, str):
        return InProcessDriver(function_named(loop)) if in_process else WorkerDriver(_named(loop))
    address = None if in_process else address_of(loop)
    return WorkerDriver(address) if address else InProcessDriver(loop)


def function_named(name: str) -> LoopFunction:
    with OWN_ENVIRONMENT.pointed_at(own_door().url):
        return _named(name).load()


def _named(name: str) -> Address:
    """The current folder is importable."""
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    return Address(name)
