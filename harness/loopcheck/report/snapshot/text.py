"""Writes an outcome as text, leaving out all that depends on timing or on how reads were split."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from loopcheck.cassette.setup import Setup
from loopcheck.data.conduct import Execution
from loopcheck.data.display import printable
from loopcheck.data.events import Text, ToolEnd, ToolStart
from loopcheck.data.exchange import Exchange
from loopcheck.data.jsontext import canonical
from loopcheck.data.transcript import Transcript
from loopcheck.report.snapshot.normal import Normaliser, digest
from loopcheck.report.snapshot.requests import Requests
from loopcheck.report.text import case_name, one_line
from loopcheck.runner.outcome import Outcome

FORMAT = 1
_MOST_LINES = 40  # of one section


def snapshot_of(outcome: Outcome) -> str:
    lines = [
        f"# loopcheck snapshot {FORMAT}",
        case_name(outcome.result),
        f"verdict: {outcome.verdict}",
    ]
    setup, transcript = outcome.setup, outcome.transcript
    if setup is None or transcript is None:
        lines.append(f"  {one_line(outcome.result.reason)}")
    elif _raced_the_clock(setup, transcript):
        lines += ["(the rest depends on timing)", f"ending: {transcript.conduct.end.kind}"]
    else:
        if not any(exchange.unsteady for exchange in transcript.provider.exchanges):
            lines += sorted({f"  {each.severity} {each.rule}" for each in outcome.findings})
        lines += _Story(setup, transcript).lines()
    return "\n".join(lines) + "\n"


def _raced_the_clock(setup: Setup, transcript: Transcript) -> bool:
    """Then not even the first request is sure to have been made."""
    if transcript.conduct.end.kind == "hung" or setup.cassette.timeout is None:
        return transcript.conduct.end.kind == "hung"
    endless = any(attempt.endless for turn in setup.turns for attempt in turn.attempts)
    return endless or transcript.conduct.seconds >= transcript.conduct.timeout


class _Story:
    def __init__(self, setup: Setup, transcript: Transcript) -> None:
        self._setup = setup
        self._transcript = transcript
        self._normal = Normaliser(setup, transcript)

    def lines(self) -> Iterator[str]:
        transcript = self._transcript
        requests = Requests(self._normal, self._setup.specs, self._setup.model)
        yield from _section("ran before any request", self._executions(-1, None))
        for position, exchange in enumerate(transcript.provider.exchanges):
            yield f"request {position + 1}{' (a retry)' if exchange.retry else ''}:"
            yield from _indented(requests.lines(exchange.request))
            if exchange.unsteady:
                yield "(the rest depends on how much of the response arrives)"
                yield f"ending: {transcript.conduct.end.kind}"
                return
            yield from _section("ran", self._executions(position, exchange))
        yield from _section("asked the user", self._approvals())
        yield from _section("events", self._events())
        yield f"ending: {self._ending()}"

    def _executions(self, position: int, exchange: Exchange | None) -> Iterator[str]:
        """In the model's order, since those of one turn may run at the same time."""
        calls = exchange.meant.calls if exchange else ()
        order = {(c.name, canonical(c.arguments)): n for n, c in reversed(list(enumerate(calls)))}

        def place(run: Execution) -> tuple[object, ...]:
            key = (run.name, canonical(run.arguments))
            return order.get(key, len(calls)), key, run.result

        runs = [run for run in self._transcript.executions if run.exchange == position]
        for run in sorted(runs, key=place):
            answer = f"{'raised ' if run.failed else ''}{self._normal.value(run.result)}"
            yield f"{self._call(run.name, run.arguments)} -> {answer}"

    def _approvals(self) -> Iterator[str]:
        for approval in self._transcript.conduct.approvals:
            yield f"{self._call(approval.name, approval.arguments)} -> {approval.answer}"

    def _events(self) -> Iterator[str]:
        runs = groupby(
            (event for event in self._transcript.conduct.events if event != Text("")),
            key=lambda event: isinstance(event, Text),
        )
        # A loop that is closed at its first event has shown as much as its first read held.
        cut = self._setup.cassette.user.close == "first-event"
        for _, run in runs:
            events = list(run)
            if text := "".join(event.text for event in events if isinstance(event, Text)):
                yield "text …" if cut else f"text {self._normal.value(text)}"
            yield from self._tool_events([e for e in events if not isinstance(e, Text)])

    def _tool_events(self, events: list[ToolStart | ToolEnd]) -> Iterator[str]:
        """Call by call, in the order of the replay, whichever of them finished first."""
        exchanges = self._transcript.provider.exchanges
        messages = exchanges[-1].request.messages if exchanges else ()
        replayed = [call.id for message in messages for call in message.calls]
        order = {canonical(call_id): position for position, call_id in enumerate(replayed)}
        calls = {
            canonical(event.id): canonical([event.name, event.arguments])
            for event in events
            if isinstance(event, ToolStart)
        }

        def place(event: ToolStart | ToolEnd) -> tuple[int, str]:
            key = canonical(event.id)
            return order.get(key, len(replayed)), calls.get(key, "")

        for event in sorted(events, key=place):
            call_id = self._normal.id(event.id)
            if isinstance(event, ToolStart):
                yield f"start {call_id} {self._call(event.name, event.arguments)}"
            else:
                yield f"end {call_id} {self._normal.value(event.result)}"

    def _call(self, name: str, arguments: object) -> str:
        return f"{printable(str(name))}({self._normal.value(arguments)})"

    def _ending(self) -> str:
        end = self._transcript.conduct.end
        if end.kind == "closed":
            return end.kind
        show = self._normal.value if end.kind == "returned" else self._normal.error
        return f"{end.kind} {show(end.text)}"


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = _indented(lines)
    return [f"{title}:", *body] if body else []


def _indented(lines: Iterable[str]) -> list[str]:
    body = list(lines)
    if len(body) > _MOST_LINES:
        rest = body[_MOST_LINES // 4 :]
        summary = digest("\n".join(rest))
        body[_MOST_LINES // 4 :] = [f"<{len(rest):,} more lines, sha256 {summary}>"]
    return [f"  {line}" for line in body]
