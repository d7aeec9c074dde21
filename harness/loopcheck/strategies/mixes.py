"""Draws an intent and a mix of quirks that suits it."""

from collections.abc import Container, Iterable, Sequence
from typing import TypeVar

from hypothesis import strategies as st

from loopcheck.cassette.schema import Cassette
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import DIALECTS, TIERS, DialectName, Tier, unknown
from loopcheck.strategies.quirks import QUIRKS, named
from loopcheck.strategies.quirks.quirk import KNOBS, Quirk
from loopcheck.strategies.recipe import Recipe, Twist
from loopcheck.strategies.values import below

GENERATED_TIERS: tuple[Tier, ...] = ("spec", "field", "hostile")

_Name = TypeVar("_Name", bound=str)
_mix_sizes = st.sampled_from((0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4))
_choices = below(10_000)
_knobs = below(KNOBS)
_turns = st.sampled_from((0, 1, 2, None, None, None))


def checked(kind: str, given: Iterable[str], known: Sequence[_Name]) -> list[_Name]:
    """The names of `known` that are `given`: at least one, and no others."""
    names = [given] if isinstance(given, str) else list(given)
    if not names:
        raise LoopcheckError(f"give at least one {kind}")
    for name in names:
        if name not in known:
            raise LoopcheckError(unknown(kind, str(name), known))
    return [name for name in known if name in names]


def usable(
    dialects: Iterable[str],
    tiers: Iterable[str],
    quirks: Iterable[str] | None,
    without: Iterable[str],
) -> list[Quirk]:
    """The quirks that cases within these limits can have."""
    worst = TIERS.index(checked("tier", tiers, GENERATED_TIERS)[-1])
    spoken = set(checked("dialect", dialects, DIALECTS))
    chosen, unwanted = named(QUIRKS if quirks is None else quirks), named(without)
    return [
        quirk
        for quirk in QUIRKS.values()
        if quirk in chosen and quirk not in unwanted
        if TIERS.index(quirk.tier) <= worst and spoken.intersection(quirk.dialects)
    ]


def recipes(
    intents: st.SearchStrategy[Cassette],
    dialects: Iterable[str],
    tiers: Iterable[str],
    quirks: Sequence[Quirk],
    favoured: Container[str] = (),
) -> st.SearchStrategy[Recipe]:
    """Recipes with these `quirks`, whose cases are in one of `tiers`.

    A mix opens with one of `favoured` where any fits.
    """
    wanted = checked("tier", tiers, GENERATED_TIERS)
    plain_is_wanted = "spec" in wanted
    spoken: list[DialectName] = [
        dialect
        for dialect in checked("dialect", dialects, DIALECTS)
        if plain_is_wanted or any(q.tier in wanted and dialect in q.dialects for q in quirks)
    ]
    if not spoken:
        raise LoopcheckError(f"none of the chosen quirks makes a {' or '.join(wanted)} case")
    any_dialect = st.sampled_from(spoken)
    urns = {
        dialect: [q for q in quirks if dialect in q.dialects for _ in range(q.weight)]
        for dialect in spoken
    }

    @st.composite
    def recipe(draw: st.DrawFn) -> Recipe:
        dialect, size = draw(any_dialect), max(draw(_mix_sizes), not plain_is_wanted)
        drawn = [(draw(_choices), draw(_knobs), draw(_turns)) for _ in range(size)]
        intent = draw(intents)
        left = [quirk for quirk in urns[dialect] if any(map(quirk.fits, intent.turns))]
        twists: list[Twist] = []
        for choice, knob, turn in drawn:
            choices = left
            if not twists:
                choices = [quirk for quirk in left if quirk.tier in wanted]
                choices = [quirk for quirk in choices if quirk.name in favoured] or choices
            if not choices:
                break
            quirk = choices[choice % len(choices)]
            twists.append(Twist(quirk.name, knob, turn))
            # The first quirk sets the tier. A worse one after it would hide what it shows.
            worst = TIERS.index(QUIRKS[twists[0].quirk].tier)
            left = [q for q in left if quirk.mixes_with(q) and TIERS.index(q.tier) <= worst]
        return Recipe(intent, dialect, tuple(twists))

    return recipe().filter(lambda each: each.cassette.tier in wanted)
