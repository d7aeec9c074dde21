"""Finds the tool ends by which a loop tells its user that a call did not run."""

from collections import defaultdict
from collections.abc import Sequence

from loopcheck.data.conversation import Call
from loopcheck.data.transcript import Conduct, ToolEnd, ToolStart
from loopcheck.rules.failure_words import declines
from loopcheck.rules.matching import holds


def refusals_shown(conduct: Conduct, unrun: Sequence[Sequence[Call]]) -> list[list[ToolEnd]]:
    """For each turn's calls that did not run, at most one refusal a call."""
    left = _refusals(conduct) if any(unrun) else {}
    shown: list[list[ToolEnd]] = [[] for _ in unrun]
    for ends, calls in zip(shown, unrun, strict=True):
        ends += (left[call.name].pop(0) for call in calls if left.get(call.name))
    # A broken call may be shown under a broken name, or with no start.
    names = {call.name for calls in unrun for call in calls}
    others = [end for name, ends in left.items() if name not in names for end in ends]
    for ends, calls in zip(shown, unrun, strict=True):
        while others and len(ends) < len(calls):
            ends.append(others.pop(0))
    return shown


def _refusals(conduct: Conduct) -> dict[str, list[ToolEnd]]:
    """By their tool's name, the ends that belong to no execution and claim no success."""
    names: dict[str, str] = {}
    ends: defaultdict[str, list[ToolEnd]] = defaultdict(list)
    for event in conduct.events:
        if isinstance(event, ToolStart):
            names[repr(event.id)] = str(event.name)
        elif isinstance(event, ToolEnd):
            ends[names.get(repr(event.id), "")].append(event)
    for run in conduct.executions:
        own = ends[run.name]
        fitting = (end for end in own if holds(end.result, run.result))
        reworded = (end for end in own if run.failed and declines(end.result))
        if end := next(fitting, None) or next(reworded, None):
            own.remove(end)
    # A call that is shown with another's result looks to the user as if it had run.
    results = {run.result for run in conduct.executions if not run.failed}
    return {
        name: [end for end in own if declines(end.result) and str(end.result) not in results]
        for name, own in ends.items()
    }
