"""A generated case before it is built: small, plain data, which is what makes it shrink well."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from loopcheck.cassette.schema import Cassette
from loopcheck.data.names import DialectName
from loopcheck.strategies.draft import Draft, Turn
from loopcheck.strategies.quirks import QUIRKS
from loopcheck.strategies.quirks.ambiguity import accept_other_readings
from loopcheck.wire import get_dialect

_ORDER = {name: position for position, name in enumerate(QUIRKS)}


@dataclass(frozen=True)
class Twist:
    """One use of a quirk."""

    quirk: str
    knob: int = 0  # picks the quirk's variant
    turn: int | None = None  # among the turns that it fits; None for all, if it is a habit


@dataclass(frozen=True)
class Recipe:
    intent: Cassette
    dialect: DialectName
    twists: tuple[Twist, ...] = ()

    @property
    def cassette(self) -> Cassette:
        return self._built[0]

    @property
    def quirks(self) -> tuple[str, ...]:
        """Those that found a turn to work on."""
        return self._built[1]

    @cached_property
    def _built(self) -> tuple[Cassette, tuple[str, ...]]:
        case = Draft(self.intent, get_dialect(self.dialect))
        case.turns = [Turn(case, number, turn) for number, turn in enumerate(self.intent.turns)]
        twists = sorted(self.twists, key=lambda twist: _ORDER[twist.quirk])
        names = tuple(twist.quirk for twist in twists if _apply(twist, case))
        for turn in case.turns:
            accept_other_readings(turn)
        cassette = replace(
            case.cassette,
            id="generated",
            title=f"Generated, with {', '.join(names) or 'no quirk'}",
            dialects=(self.dialect,),
            about_streaming=any(QUIRKS[name].streamed for name in names),
            turns=tuple(turn.attempt() for turn in case.turns),
        )
        return cassette, names


def _apply(twist: Twist, case: Draft) -> bool:
    quirk = QUIRKS[twist.quirk]
    turns = [turn for turn in case.turns if quirk.fits(turn.script)]
    if turns and (quirk.once or twist.turn is not None):
        turns = [turns[(twist.turn or 0) % len(turns)]]
    for turn in turns:
        quirk.change(turn, twist.knob)
        turn.quirks.add(quirk.name)
        case.raise_tier(quirk.tier)
    return bool(turns)
