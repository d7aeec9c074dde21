"""The interface that every kind of subject has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from loopcheck.cassette.schema import Cassette
from loopcheck.subjects.binding import bind
from loopcheck.subjects.host import Host
from loopcheck.subjects.task import Abilities

STOP_PATIENCE = 0.5  # for a loop to end once it is cancelled and its socket is gone


class Subject:
    name: str
    abilities: Abilities
    versions: dict[str, str]  # of the packages that the loop is made of, where it says
    can_be_shared = False  # whether it plays several cases at once
    cannot_be_told: frozenset[str] = frozenset()  # of `system`, `max_turns` and `timeout`

    def fitted(self, cassette: Cassette) -> Cassette:
        """The case as this subject can take it. A `NotApplicableError` says why it cannot."""
        fixed = self.abilities.tools
        return cassette if fixed is None else bind(cassette, fixed)

    def close(self) -> None:
        """End whatever was started for it."""


class LoopSubject(Subject, ABC):
    """One that is given tasks, and runs the tools itself."""

    can_be_closed = True  # whether the user can close its events, as one closes a generator

    @abstractmethod
    def play(self, hosts: Sequence[Host], seconds: float) -> None:
        """Run these tasks at once, tell each host of its end, and watch on for a late execution.

        Once `seconds` are over, close the case and then stop the loop.
        """

    def collect_garbage(self) -> None:
        """So that a verdict never depends on when the loop's own collector runs."""
