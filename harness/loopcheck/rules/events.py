"""A loop's events are balanced, in order, and true to what it ran."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from loopcheck.data import jsontext
from loopcheck.data.display import show
from loopcheck.data.events import Text, ToolEnd, ToolStart
from loopcheck.data.findings import Finding
from loopcheck.rules.played import Account, Key, call_text
from loopcheck.rules.replay import holds
from loopcheck.rules.text import squeezed


@dataclass(slots=True)
class _Span:
    """A tool start and its end, with how much text had been shown at each."""

    start: ToolStart
    shown: list[int]
    end: ToolEnd | None = None


def check_events(account: Account) -> Iterator[Finding]:
    spans: list[_Span] = []
    unended: defaultdict[str, deque[_Span]] = defaultdict(deque)
    shown = 0
    for event in account.transcript.conduct.events:
        if isinstance(event, Text):
            shown += len(squeezed(event.text))
        elif isinstance(event, ToolStart):
            spans.append(_Span(event, [shown]))
            unended[repr(event.id)].append(spans[-1])
        elif unended[repr(event.id)]:
            span = unended[repr(event.id)].popleft()
            span.end = event
            span.shown.append(shown)
        else:
            message = f"the tool end for {show(event.id)} follows no tool start"
            yield Finding("events.unbalanced", "error", message)
    if spans:
        yield from _ids(spans)
        yield from _balance(account, spans)
        yield from _truth(account, spans, shown)


def _ids(spans: list[_Span]) -> Iterator[Finding]:
    by_id: defaultdict[str, list[jsontext.JSON]] = defaultdict(list)
    for span in spans:
        by_id[repr(span.start.id or None)].append(span.start.id)
    for first, *others in by_id.values():
        if not first:
            yield Finding("events.duplicate-id", "error", "a tool start has no id")
        elif others:
            message = f"{len(others) + 1} tool starts have the id {show(first)}"
            yield Finding("events.duplicate-id", "error", message)


def _balance(account: Account, spans: list[_Span]) -> Iterator[Finding]:
    """An error closes everything for a consumer; a cancel leaves it listening."""
    cancelled = account.end.kind == "raised" and account.transcript.conduct.stop is not None
    if account.end.kind == "returned" or cancelled:
        for span in spans:
            if span.end is None:
                message = f"the tool start for {show(span.start.id)} never got its tool end"
                yield Finding("events.unbalanced", "error", message)


def _truth(account: Account, spans: list[_Span], shown: int) -> Iterator[Finding]:
    announced: defaultdict[Key, deque[_Span]] = defaultdict(deque)
    for span in spans:
        announced[account.key(str(span.start.name), _parsed(span.start))].append(span)
    lengths = [len(squeezed(turn.last.meant.texts[0])) for turn in account.turns]
    # Text is known to come before calls only in a script, and only whole text can be placed.
    ordered = shown == sum(lengths) and all(
        len(turn.exchanges) == 1 and turn.last.meant.scripted for turn in account.turns
    )
    due = 0
    for turn, length in zip(account.turns, lengths, strict=True):
        due += length
        for _, run in turn.ran:
            ran = partial(call_text, run.name, run.arguments)
            queue = announced[account.key(run.name, run.arguments)]
            fitting = next((s for s in queue if s.end and holds(s.end.result, run.result)), None)
            if not queue:
                if account.end.kind == "returned":
                    yield Finding("events.untrue", "error", f"no tool start announced {ran()}")
                continue
            span = fitting or queue[0]
            queue.remove(span)
            if span.end and not fitting and not run.failed:
                message = f"the tool end for {ran()} does not carry its result"
                yield Finding(
                    "events.untrue", "error", message, show(run.result), show(span.end.result)
                )
            if ordered and span.shown[0] < due:
                yield Finding(
                    "events.order", "error", f"{ran()} started before the text that led to it"
                )
            elif ordered and span.shown[-1] > due:
                yield Finding(
                    "events.order", "error", f"the next turn's text came before {ran()} ended"
                )


def _parsed(start: ToolStart) -> jsontext.JSON:
    """Some loops announce the arguments as the text that they received."""
    if isinstance(start.arguments, str):
        return jsontext.parse_or_none(start.arguments or "{}")
    return start.arguments
