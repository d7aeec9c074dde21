"""Which id a call is replayed under: its own if that is free and legal, or else a minted one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count


class Ids:
    def __init__(self, accepts: Callable[[str], bool], taken: Iterable[str | None] = ()) -> None:
        self._accepts = accepts
        self._taken = set(taken)
        # Nine letters and digits suit every known server.
        self._minted = (f"call{number:05}" for number in count(1))

    def claim(self, wanted: str | None) -> str:
        return self.reserve(wanted) or self.mint()

    def claim_all(self, wanted: Sequence[str | None]) -> list[str]:
        """Mints last, so that a minted id never pushes out one that could have stayed."""
        reserved = [self.reserve(each) for each in wanted]
        return [each or self.mint() for each in reserved]

    def reserve(self, wanted: str | None) -> str | None:
        """`wanted`, if it can be had."""
        if not wanted or wanted in self._taken or not self._accepts(wanted):
            return None
        self._taken.add(wanted)
        return wanted

    def mint(self) -> str:
        minted = next(each for each in self._minted if each not in self._taken)
        self._taken.add(minted)
        return minted
