"""An intent under a mix of quirks: how one is drawn, and how it becomes a cassette."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hypothesis import strategies as st
from msgspec.structs import replace

from loopcheck.cassette.schema import Cassette
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import TIERS, DialectName, Tier
from loopcheck.strategies.drafts import VARIANTS, CaseDraft, TurnDraft
from loopcheck.strategies.quirks import QUIRKS, Quirk
from loopcheck.strategies.values import below
from loopcheck.wire import get_dialect

GENERATED_TIERS: tuple[Tier, ...] = ("spec", "field", "hostile")

_sizes = st.sampled_from((0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4))
_uses = st.tuples(below(10_000), below(VARIANTS), st.sampled_from((0, 1, 2, None, None, None)))


class QuirkUse(NamedTuple):
    name: str
    variant: int = 0
    turn: int | None = None  # among the turns that it fits; None for all, if it is a habit


@dataclass(frozen=True)
class Mix:
    """A generated case before it is built: small, plain data, which shrinks well."""

    intent: Cassette
    dialect: DialectName
    uses: tuple[QuirkUse, ...] = ()

    @property
    def cassette(self) -> Cassette:
        return self._built[0]

    @property
    def quirks(self) -> tuple[str, ...]:
        """Those that found a turn to work on."""
        return self._built[1]

    @cached_property
    def _built(self) -> tuple[Cassette, tuple[str, ...]]:
        case = CaseDraft(self.intent, get_dialect(self.dialect))
        in_order = sorted(self.uses, key=lambda use: list(QUIRKS).index(use.name))
        names = tuple(use.name for use in in_order if _apply(use, case))
        for turn in case.turns:
            _accept_other_readings(turn)
        faults = tuple(dict.fromkeys(QUIRKS[name].fault for name in names))
        case.change(
            id="generated",
            title=f"Generated, with {', '.join(names) or 'no quirk'}",
            fault=faults[0] if len(faults) == 1 else faults,
            dialects=(self.dialect,),
            about_streaming=any(QUIRKS[name].streamed for name in names),
            turns=tuple(turn.finished() for turn in case.turns),
        )
        return case.cassette, names


def _apply(use: QuirkUse, case: CaseDraft) -> bool:
    quirk = QUIRKS[use.name]
    turns = [turn for turn in case.turns if quirk.works_on(turn.script)]
    if turns and (quirk.once or use.turn is not None):
        turns = [turns[(use.turn or 0) % len(turns)]]
    for turn in turns:
        turn.variant = use.variant
        quirk.change(turn)
        turn.quirks.add(quirk.name)
        case.raise_tier(quirk.tier)
    return bool(turns)


def _accept_other_readings(turn: TurnDraft) -> None:
    """A mix with two honest readings is hostile, and accepts both."""
    calls, quirks = turn.script.calls, turn.quirks
    # Nothing marks where one call ends: they can be read as one, with broken arguments.
    no_index = quirks & {"index-all-zero", "index-missing"}
    if len(calls) > 1 and no_index and quirks & {"id-missing", "id-duplicated"}:
        turn.change_calls(run="may")
        turn.case.raise_tier("hostile")
    # A name, with no id, after arguments that are whole can be read as one more call.
    if quirks >= {"id-missing", "header-repeated"}:
        if "arguments-resent" in quirks:
            others = [replace(call, run="may") for call in calls]
        elif "arguments-placeholder" in quirks:
            others = [replace(call, arguments={}, run="may") for call in calls if call.arguments]
        else:
            return
        turn.change(calls=(*turn.script.calls, *others))
        turn.case.raise_tier("hostile")


def mixes(
    intents: st.SearchStrategy[Cassette],
    dialects: Sequence[DialectName],
    tiers: Sequence[Tier],
    quirks: Sequence[Quirk],
    favoured: Container[Quirk] = (),
) -> st.SearchStrategy[Mix]:
    """Mixes of `quirks` whose cases are in one of `tiers`, opened by a favoured one if any fits."""
    needs_a_quirk = "spec" not in tiers
    if needs_a_quirk:
        dialects = [d for d in dialects if any(q.tier in tiers and d in q.dialects for q in quirks)]
    if not dialects:
        raise LoopcheckError(f"none of the chosen quirks makes a {' or '.join(tiers)} case")
    any_dialect = st.sampled_from(dialects)

    @st.composite
    def mix(draw: st.DrawFn) -> Mix:
        dialect = draw(any_dialect)
        drawn = [draw(_uses) for _ in range(max(draw(_sizes), needs_a_quirk))]
        intent = draw(intents)
        left = [quirk for quirk in quirks if quirk.suits(intent, dialect)]
        choices = [quirk for quirk in left if quirk.tier in tiers]
        choices = [quirk for quirk in choices if quirk in favoured] or choices
        uses: list[QuirkUse] = []
        for choice, variant, turn in drawn:
            if urn := [quirk for quirk in choices for _ in range(quirk.weight)]:
                quirk = urn[choice % len(urn)]
                uses.append(QuirkUse(quirk.name, variant, turn))
                # The first quirk sets the tier. A worse one after it would hide what it shows.
                allowed = TIERS[: TIERS.index(QUIRKS[uses[0].name].tier) + 1]
                choices = left = [q for q in left if q.tier in allowed and quirk.mixes_with(q)]
        return Mix(intent, dialect, tuple(uses))

    return mix().filter(lambda each: each.cassette.tier in tiers)
