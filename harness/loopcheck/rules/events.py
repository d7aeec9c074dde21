"""A loop's events are balanced, in order, and true to what it ran."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass

from msgspec.structs import replace

from loopcheck.data.conversation import Call
from loopcheck.data.findings import broken, rule
from loopcheck.data.jsontext import parse_or_none
from loopcheck.data.text import show, squeezed
from loopcheck.data.transcript import Execution, Text, ToolEnd, ToolStart
from loopcheck.rules.failure_words import declines
from loopcheck.rules.played import Findings, Key, PlayedCase, call_text
from loopcheck.rules.tool_ends import shows


@dataclass(slots=True)
class _Span:
    """A tool start and its end, with how much text had been shown at each."""

    start: ToolStart
    shown: list[int]
    end: ToolEnd | None = None


@rule(
    "events.unbalanced",
    "a tool start has no tool end, or a tool end no start",
    why="The user's screen shows a tool as running for ever. An error that ends the loop closes "
    "all starts, but a cancel does not. The refusal of a call needs no start.",
    fix="Yield a tool end for every tool start, also when the call fails or is declined.",
)
@rule(
    "events.duplicate-id",
    "a tool start has no id, or that of another",
    why="A screen that files tools by id shows one call's result under another.",
    fix="Give each call an id of its own before you announce it.",
)
@rule(
    "events.order",
    "text and tool events are not in the order in which they happened",
    why="The user reads “Let me look” after the lookup, or the answer before it.",
    fix="Yield any text that you hold back before a tool start, and each tool end before you ask "
    "the model again.",
)
@rule(
    "events.untrue",
    "the tool events do not tell what ran, or what it returned",
    why="The screen and the logs show something else than what was done. Calling a tool "
    "interrupted that returned just as the user cancelled only warns.",
    fix="Announce a call once its arguments are whole, and end it with the tool's real result.",
)
def check_events(played: PlayedCase) -> Findings:
    spans: list[_Span] = []
    unended: defaultdict[str, deque[_Span]] = defaultdict(deque)
    refusals = {id(end) for step in played.steps for end in step.refusals}
    shown, before = 0, _starts_before(played)
    for event in played.conduct.events:
        if isinstance(event, Text):
            shown += len(squeezed(event.text))
        elif isinstance(event, ToolStart):
            spans.append(_Span(event, [shown]))
            unended[repr(event.id)].append(spans[-1])
        elif unended[repr(event.id)]:
            span = unended[repr(event.id)].popleft()
            span.end = event
            span.shown.append(shown)
        elif id(event) not in refusals and repr(event.id) not in before:
            message = f"the tool end for {show(event.id)} follows no tool start"
            yield broken("events.unbalanced", message)
    # An id may be any value, even one that is not hashable.
    ids = {repr(span.start.id or None): span.start.id for span in spans}
    for key, times in Counter(repr(span.start.id or None) for span in spans).items():
        if not ids[key]:
            yield broken("events.duplicate-id", "a tool start has no id")
        elif times > 1:
            yield broken("events.duplicate-id", f"{times} tool starts have the id {show(ids[key])}")
    for start in (span.start for span in spans):
        earlier = before.get(repr(start.id), start)
        if (earlier.name, earlier.arguments) != (start.name, start.arguments):
            message = f"a tool start has the id {show(start.id)}, as one of an earlier message has"
            yield broken("events.duplicate-id", message)
    cancelled = played.end.kind == "raised" and played.conduct.stop is not None
    for span in () if played.paused else spans:
        if span.end is None and (played.end.kind == "returned" or cancelled):
            message = f"the tool start for {show(span.start.id)} never got its tool end"
            yield broken("events.unbalanced", message)
    if spans:
        yield from _truth(played, spans, shown)


def _starts_before(played: PlayedCase) -> dict[str, ToolStart]:
    """By id. A loop that resumes may end one of these, or announce it again."""
    events = (event for task in played.earlier for event in task.conduct.events)
    return {repr(event.id): event for event in events if isinstance(event, ToolStart)}


def _met_the_cancel(played: PlayedCase, run: Execution) -> bool:
    """The user cancelled before it returned, so the loop may never have seen its result."""
    return played.cassette.user.cancel == "after-tool" and run is played.conduct.executions[0]


def _was_refused(played: PlayedCase, run: Execution) -> bool:
    return any(call.name == run.name for step in played.steps for call in step.unrun)


def _truth(played: PlayedCase, spans: list[_Span], shown: int) -> Findings:
    announced: defaultdict[Key, deque[_Span]] = defaultdict(deque)
    for span in spans:
        arguments = span.start.arguments
        if isinstance(arguments, str):  # some loops announce the text that they received
            arguments = parse_or_none(arguments or "{}")
        announced[played.key(Call(None, str(span.start.name), arguments))].append(span)
    lengths = [len(squeezed(step.meant.texts[0])) for step in played.steps]
    # Text is known to come before calls only in a script, and only whole text can be placed.
    scripted = all(len(step.exchanges) == 1 and step.meant.scripted for step in played.steps)
    ordered, due = scripted and shown == sum(lengths), 0
    for step, length in zip(played.steps, lengths, strict=True):
        due += length
        for _, run in step.ran:
            if not (queue := announced[played.key(run)]):
                if played.end.kind == "returned":
                    yield broken("events.untrue", f"no tool start announced {call_text(run)}")
                continue
            # An earlier start of the same call is that of one which was refused.
            while (
                ordered
                and queue[0].shown[0] < due <= queue[-1].shown[0]
                and _was_refused(played, run)
            ):
                queue.popleft()
            ends = (s for s in queue if s.end and shows(s.end, run, played.conduct))
            fitting = next(ends, None)
            queue.remove(span := fitting or queue[0])
            if span.end and not fitting and not run.failed:
                message = f"the tool end for {call_text(run)} does not carry its result"
                finding = broken("events.untrue", message, show(run.result), show(span.end.result))
                is_fair = _met_the_cancel(played, run) and declines(span.end.result)
                yield replace(finding, severity="warning") if is_fair else finding
            if ordered and span.shown[0] < due:
                message = f"{call_text(run)} started before the text that led to it"
                yield broken("events.order", message)
            elif ordered and span.shown[-1] > due:
                message = f"the next turn's text came before {call_text(run)} ended"
                yield broken("events.order", message)
