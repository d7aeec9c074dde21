"""Chooses a fixed tool for each tool of a case. Two share one only where they need not differ."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from loopcheck.data.conversation import ToolSpec, call_key
from loopcheck.data.errors import NotApplicableError
from loopcheck.subjects.binding.fits import Fit, fit_to, is_itself, marked
from loopcheck.subjects.binding.roles import Role, unbound

Cast = dict[Role, Fit]

_SHARED = 15.0  # dearer than a dropped plain value, and cheaper than a telling one
_MOST_CASTS = 24


def casts(roles: Sequence[Role], fixed: Sequence[ToolSpec]) -> list[Cast]:
    """The best first. Raises `NotApplicableError` where there is none."""
    tools = {tool.name: tool for tool in fixed}

    @cache
    def fit(role: Role, name: str, sharers: int) -> Fit:
        return fit_to(role, tools[name], fixed, sharers)

    def extended(cast: Cast, role: Role, names: list[str]) -> Iterator[Cast]:
        for name in names:
            others = {other: its for other, its in cast.items() if its.name == name}
            if all(_may_share(role, other) for other in others):
                with suppress(NotApplicableError):
                    new: Fit | None = fit(role, name, len(others))
                    if new and _collides(tools[name], others | {role: new}):
                        new = marked(role, new, tools[name], len(others) + 1)
                    if new and not _collides(tools[name], others | {role: new}):
                        yield cast | {role: new}

    able: dict[Role, list[str]] = {}
    for role in roles:
        own = [tool.name for tool in fixed if is_itself(role, tool)]
        reasons, able[role] = [unbound("the loop has no tool")], []
        for name in own or tools:
            try:
                able[role].append(fit(role, name, 0).name)
            except NotApplicableError as reason:
                reasons.append(reason)
        if not able[role]:
            raise reasons[-1]
    best: list[Cast] = [{}]
    for role in sorted(roles, key=lambda role: len(able[role])):
        longer = (new for cast in best for new in extended(cast, role, able[role]))
        if not (best := sorted(longer, key=_cost)[:_MOST_CASTS]):
            raise unbound("too few of them suit its calls")
    return best


def _cost(cast: Cast) -> float:
    uses = Counter(fit.name for fit in cast.values()).values()
    return sum(fit.cost for fit in cast.values()) + _SHARED * sum(n * (n - 1) / 2 for n in uses)


def _may_share(one: Role, other: Role) -> bool:
    if one.duties != other.duties or not (one.can_share and other.can_share):
        return False
    # A faulty stream may give one call the name of another, which shows only if the names differ.
    faulty = (a for t in one.case.tasks if t.faults for turn in t.turns for a in turn.attempts)
    names = ({call.name for call in a.means.calls} for a in faulty if a.means)
    return not any(each >= {one.tool.name, other.tool.name} for each in names)


def _collides(tool: ToolSpec, cast: Cast) -> bool:
    keys = [call_key(tool, fit.arguments(c)) for role, fit in cast.items() for c in role.calls]
    return len(cast) > 1 and len(set(keys)) < len(keys)
