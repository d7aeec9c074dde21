"""What `loopcheck inspect` found, as lines for a terminal."""

from collections.abc import Iterator

from loopcheck.data.display import clip, count, printable, show
from loopcheck.data.findings import Finding
from loopcheck.runner.inspection import InspectedTurn, Inspection

_TEXT_WIDTH = 600


def describe(inspection: Inspection) -> Iterator[tuple[str, str]]:
    """Printable lines, each after a word for its kind: a severity, `heading` or `plain`."""
    for turn in inspection.turns:
        yield "heading", _heading(turn)
        if turn.url:
            held_to = f" (profile {turn.profile})" if turn.profile else ""
            yield "plain", _row("request", f"{turn.method} {turn.url}{held_to}")
        if turn.text:
            yield "plain", _row("text", show(turn.text, _TEXT_WIDTH))
        for call in turn.calls:
            outcome = f"must not run: {call.problem}" if call.arguments is None else None
            label = f"{call.name} {outcome or show(call.arguments, _TEXT_WIDTH)}"
            yield "plain", _row("call", f"{label}  ({f'id {call.id}' if call.id else 'no id'})")
        if turn.error is not None:
            yield "plain", _row("failure", turn.error)
        for finding in turn.findings:
            yield from _finding_rows(finding)
        yield "plain", ""
    calls = sum(len(turn.calls) for turn in inspection.turns)
    totals = [count(len(inspection.turns), "exchange"), count(calls, "call")]
    totals += [count(inspection.count(severity), severity) for severity in ("error", "warning")]
    yield "heading", ", ".join(totals)


def _heading(turn: InspectedTurn) -> str:
    facts = [
        turn.dialect or "not a turn",
        "" if turn.status is None else f"status {turn.status}",
        "streamed" if turn.streamed else "not streamed" if turn.dialect else "",
        f"finish: {turn.finish}" if turn.finish else "",
        "" if turn.ending == "clean" else f"ending: {turn.ending}",
    ]
    return f"#{turn.position}  {', '.join(filter(None, facts))}"


def _finding_rows(finding: Finding) -> Iterator[tuple[str, str]]:
    place = "" if finding.event is None else f" at event {finding.event}"
    yield finding.severity, _row(finding.severity, f"{finding.rule}{place}: {finding.message}")
    servers = ", ".join(finding.servers) or None
    details = {"expected": finding.expected, "actual": finding.actual, "rejected by": servers}
    for label, value in details.items():
        if value is not None:
            yield "plain", _row("", f"{label}: {value}")


def _row(label: str, text: str) -> str:
    """One line, so that nothing in a recording can pose as a finding."""
    return f"  {label:<8} " + printable(clip(text, 2 * _TEXT_WIDTH)).replace("\n", r"\n")
