"""Says in plain text what the causes of a run's failures are, and what to change."""

import re
import textwrap
from collections.abc import Callable, Iterator

from loopcheck.data.findings import CaseResult, Cause, Report
from loopcheck.data.text import common_length, count, printable
from loopcheck.report.text import GAP, Line, case_name, one_line
from loopcheck.rules.causes import grouped
from loopcheck.rules.causes.suspects import worst_rule
from loopcheck.runner.gate import Decision

_SHOWN = 60  # characters of what was expected, and of what came
_BEFORE = 20  # of them, before the two part
_OPENING = 8
_STACK_LINES = 4
_INDENT = 10


def cause_lines(
    report: Report,
    decide: Callable[[CaseResult], Decision],
    width: int | None = None,
) -> Iterator[Line]:
    """The causes of the failures that fail the run. Text is wrapped only if it has a `width`."""
    number = 0
    for cause, its_results in grouped(report.results, report.subject, report.diagnoses):
        if not (failing := [each for each in its_results if decide(each).fails]):
            continue
        number, example = number + 1, failing[0]
        yield "fail", f"{number:>2}. ", f"{heading(cause)}: {count(len(failing), 'case')}"
        fields = _fields(cause, example) | {"": decide(example).explanation}
        for label, text in fields.items():
            lines = text.splitlines()
            if width:
                wrapper = textwrap.TextWrapper(max(width - _INDENT, 40), break_on_hyphens=False)
                lines = [piece for line in lines for piece in wrapper.wrap(line)]
            for place, line in enumerate(lines):
                yield label, f"    {'' if place else label or '→'}".ljust(_INDENT), line
        yield GAP


def heading(cause: Cause) -> str:
    return one_line(f"{cause.title} [{cause.id}]")


def describe_cause(cause: Cause) -> str:
    """To stand above one of its cases."""
    fields = {"cost": cause.cost, "where": one_line(cause.where), "fix": cause.remedy}
    lines = (f"  {label:<12} {text}" for label, text in fields.items() if text)
    return "\n".join([f"CAUSE {heading(cause)}: {count(cause.count, 'case')}", *lines])


def _fields(cause: Cause, example: CaseResult) -> dict[str, str]:
    seen = f"{case_name(example)}: {evidence_in(example)}"
    if worst_rule(example) == "bounds.timeout":
        # Its first part is the loop's own stack, or a command's last output.
        first_part = re.split(r"\n(?=\S.*:\n)", printable(example.evidence.ending))[1:2]
        lines = "".join(first_part).splitlines()
        seen = "\n".join([seen, *lines[:1], *lines[1:][-_STACK_LINES:]])
    return {"cost": cause.cost, "where": one_line(cause.where), "case": seen, "fix": cause.remedy}


def evidence_in(result: CaseResult) -> str:
    """One line on the worst thing that the case shows."""
    rule = worst_rule(result)
    errors = (each for each in result.findings if (each.rule, each.severity) == (rule, "error"))
    if not (finding := next(errors, None)):
        return one_line(result.reason)
    expected, actual = finding.expected, finding.actual
    if expected is None or actual is None:
        return one_line(finding.message)
    if finding.where:  # a place in a request, without which the two would say little
        return one_line(finding.message if finding.detail else f"{finding.message}: {actual}")
    if rule in ("ending.raised", "ending.crashed"):
        return one_line(f"raised {_part(actual, 0, 2 * _SHOWN)}")
    offset = max(expected.find(actual[:_OPENING]), 0)  # past words such as "an error, or"
    preface, expected = expected[:offset], expected[offset:]
    shared = common_length(expected, actual)
    start = shared - _BEFORE if shared > _SHOWN - _BEFORE else 0
    return one_line(f"expected {preface}{_part(expected, start)}; got {_part(actual, start)}")


def _part(text: str, start: int, length: int = _SHOWN) -> str:
    end = start + length
    return f"{'…' if start else ''}{text[start:end]}{'…' if text[end:] else ''}"
