"""Turns the names that a user gives into the dialects, tiers and quirks that they stand for."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.faults import FAULTS
from loopcheck.data.names import TIERS, Tier
from loopcheck.strategies.quirks import QUIRKS, Quirk

_Name = TypeVar("_Name", bound=str)


def checked(
    kind: str, given: Iterable[str], known: Collection[_Name], *, optional: bool = False
) -> list[_Name]:
    """The names of `known` that are `given`, which may hold no others."""
    names = [given] if isinstance(given, str) else list(given)
    if not (names or optional):
        raise LoopcheckError(f"give at least one {kind}")
    for name in names:
        if name not in known:
            raise LoopcheckError(unknown(kind, str(name), known))
    return [name for name in known if name in names]


def quirks_named(names: Iterable[str]) -> list[Quirk]:
    """For each name, that quirk, or else all that make the fault of that name."""
    quirks = []
    for name in quirk_or_fault_names(names):
        makers = [quirk for quirk in QUIRKS.values() if name in (quirk.name, quirk.fault)]
        if not makers:
            raise LoopcheckError(f"no quirk makes the fault {name}")
        quirks += [QUIRKS[name]] if name in QUIRKS else makers
    return quirks


def quirk_or_fault_names(names: Iterable[str]) -> list[str]:
    return checked("quirk or fault", names, {**QUIRKS, **FAULTS}, optional=True)


def usable_quirks(
    dialects: Collection[str],
    tiers: Collection[Tier],
    quirks: Iterable[str] | None,
    without: Iterable[str],
) -> list[Quirk]:
    """The quirks that cases within these limits can have."""
    chosen = quirks_named(QUIRKS if quirks is None else quirks)
    unwanted, worst = quirk_or_fault_names(without), max(map(TIERS.index, tiers))
    return [
        quirk
        for quirk in QUIRKS.values()
        if quirk in chosen and quirk.name not in unwanted and quirk.fault not in unwanted
        if TIERS.index(quirk.tier) <= worst and set(dialects) & set(quirk.dialects)
    ]
