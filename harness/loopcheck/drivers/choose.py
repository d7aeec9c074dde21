"""Picks the driver for a loop."""

import sys
from pathlib import Path

from loopcheck.drivers.base import Driver
from loopcheck.drivers.inprocess import InProcessDriver
from loopcheck.drivers.locate import Address, address_of
from loopcheck.drivers.worker import WorkerDriver
from loopcheck.task import LoopFunction


def driver_for(loop: str | LoopFunction, *, in_process: bool = False) -> Driver:
    """A worker for whatever another process can import, unless `in_process` is set."""
    if isinstance(loop, str):
        if str(Path.cwd()) not in sys.path:
            sys.path.insert(0, str(Path.cwd()))
        named = Address(loop)
        return InProcessDriver(named.load()) if in_process else WorkerDriver(named)
    address = None if in_process else address_of(loop)
    return WorkerDriver(address) if address else InProcessDriver(loop)
