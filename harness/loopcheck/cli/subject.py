"""The loop under test, as the command line names it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from loopcheck.data.errors import LoopcheckError
from loopcheck.drivers.base import Driver
from loopcheck.drivers.choose import driver_for
from loopcheck.drivers.command import CommandDriver


@dataclass(frozen=True)
class Subject:
    loop: str | None
    command: str | None
    in_process: bool = False

    def __post_init__(self) -> None:
        if self.loop and self.command:
            raise LoopcheckError("give a loop or a command, not both")

    @property
    def flags(self) -> list[str]:
        if self.command:
            return ["--command", self.command]
        return ["--loop", self.loop] if self.loop else []

    @contextmanager
    def driver(self) -> Iterator[Driver]:
        driver: Driver
        if self.command:
            driver = CommandDriver(self.command)
        else:
            driver = driver_for(self.loop or "reference", in_process=self.in_process)
        with closing(driver):
            yield driver
