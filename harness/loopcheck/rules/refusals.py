"""Finds the tool ends by which a loop tells its user that a call did not run."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from loopcheck.data.conversation import Call
from loopcheck.data.transcript import Conduct, ToolEnd, ToolStart
from loopcheck.rules.failure_words import declines
from loopcheck.rules.tool_ends import shows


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
    starts: dict[str, ToolStart] = {}
    ends: defaultdict[str, dict[int, ToolEnd]] = defaultdict(dict)  # by their places
    places: defaultdict[str, list[int]] = defaultdict(list)  # by the arguments that were shown
    for place, event in enumerate(conduct.events):
        if isinstance(event, ToolStart):
            starts[repr(event.id)] = event
        elif isinstance(event, ToolEnd):
            start = starts.get(repr(event.id))
            ends[str(start.name) if start else ""][place] = event
            places[repr(start and start.arguments)].append(place)
    for run in conduct.executions:
        own = ends[run.name]
        likeliest = (n for n in places[repr(run.arguments)] if n in own)
        fitting = (n for n in chain(likeliest, own) if shows(own[n], run, conduct))
        reworded = (n for n in own if run.failed and declines(own[n].result))
        own.pop(next(chain(fitting, reworded), -1), None)
    # A call that is shown with another's result looks to the user as if it had run.
    results = {run.result for run in conduct.executions if not run.failed}
    return {
        name: [
            end for end in own.values() if declines(end.result) and str(end.result) not in results
        ]
        for name, own in ends.items()
    }
