"""Says in plain text what happened to a case, and to a run."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from loopcheck.data.findings import CaseResult, Evidence, Finding
from loopcheck.data.names import VERDICTS
from loopcheck.data.text import clip, count, printable
from loopcheck.report.excerpt import excerpts

_EXCERPTS_SHOWN = 3
_CALLS_SHOWN = 6

Line = tuple[str, str, str]  # its role, by which a terminal colours it; its label; its text
GAP = ("plain", "", "")


def describe(result: CaseResult) -> str:
    """All that a reader needs to understand `result` and to repeat it."""
    return "\n".join(label + text for _, label, text in description(result))


def description(result: CaseResult) -> Iterator[Line]:
    yield result.verdict, result.verdict.upper(), f" {case_name(result)}"
    if result.title:
        yield "title", "  ", f"{one_line(result.title)} ({result.tier} tier)"
    yield from _field("reason", result.reason)
    by_rule: dict[str, list[Finding]] = {}
    for finding in worst_first(result):
        by_rule.setdefault(finding.rule, []).append(finding)
    for first, *others in by_rule.values():
        yield from _finding(first)
        if others:
            yield "skip", "    ", f"… and {len(others):,} more of this rule"
    yield GAP
    yield from _evidence(result.evidence, [first for first, *_ in by_rule.values()])
    yield from _field("why", textwrap.fill(result.why, width=86, break_on_hyphens=False))
    yield from _field("source", result.source)
    yield from _field("repeat", result.repeat)


def headline(result: CaseResult) -> str:
    """One line on why `result` has its verdict; empty for a clean pass."""
    worst = next(iter(worst_first(result)), None)
    if worst and (worst.severity == "error" or not result.reason):
        return one_line(f"{worst.rule}: {worst.message}")
    return one_line(result.reason)


def worst_first(result: CaseResult) -> list[Finding]:
    return sorted(result.findings, key=lambda finding: finding.severity != "error")


def case_name(result: CaseResult) -> str:
    return one_line(f"{result.id} [{variant(result)}]")


def variant(result: CaseResult) -> str:
    """The dialect, and the profile unless it is the default."""
    return result.dialect if result.profile == "default" else f"{result.dialect}, {result.profile}"


def tally(results: Iterable[CaseResult]) -> str:
    """Such as `12 cases: 10 pass, 2 fail`."""
    verdicts = Counter(result.verdict for result in results)
    counts = ", ".join(f"{verdicts[name]:,} {name}" for name in VERDICTS if verdicts[name])
    return f"{count(verdicts.total(), 'case')}: {counts}" if counts else "no cases"


def one_line(text: str) -> str:
    return printable(clip(" ".join(text.split()), 300))


def _finding(finding: Finding) -> Iterator[Line]:
    mark = "✗" if finding.severity == "error" else "warning"
    first, *rest = printable(finding.message).split("\n")
    yield GAP
    yield finding.severity, f"  {mark} {one_line(finding.rule)}: ", first
    yield from (("plain", "    ", line) for line in rest)
    for label, value in ("expected", finding.expected), ("actual", finding.actual):
        if value is not None:
            yield from _field(f"  {label}", value or '""')
    if finding.servers:
        yield from _field("  rejected", f"by {', '.join(finding.servers)}")


def _evidence(evidence: Evidence, findings: Sequence[Finding]) -> Iterator[Line]:
    worst = [finding for finding in findings if finding.severity == findings[0].severity]
    by_label: dict[str, str] = {}
    for finding in worst:
        for label, text in excerpts(finding, evidence, worst).items():
            by_label.setdefault(label, text)
    for number, (label, text) in enumerate(by_label.items()):
        if number < _EXCERPTS_SHOWN or label.startswith("request"):
            yield from _field(label, text)
    calls = evidence.expected, evidence.executions
    already_said = any(calls == ((each.expected,), (each.actual,)) for each in findings)
    if any(calls) and not already_said:
        yield from _field("model meant", _calls(evidence.expected))
        yield from _field("loop ran", _calls(evidence.executions))
    yield from _field("ending", evidence.ending)


def _calls(calls: Sequence[str]) -> str:
    more = [f"… and {len(calls) - _CALLS_SHOWN:,} more"] if len(calls) > _CALLS_SHOWN else []
    return "\n".join([*calls[:_CALLS_SHOWN], *more]) or "no call"


def _field(label: str, text: str) -> Iterator[Line]:
    """`text` beside `label`. Every line is indented, so that none can pose as a verdict."""
    if text:
        for number, line in enumerate(printable(text).rstrip("\n").split("\n")):
            yield label.strip(), f"  {'' if number else label:<12} ", line
