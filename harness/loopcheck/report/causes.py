"""Says in plain text what the causes of a run's failures are, and what to change."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import PurePath

from loopcheck.data.findings import CaseResult, Cause, Report
from loopcheck.data.text import common_length, count, printable
from loopcheck.report.text import GAP, Line, case_name, one_line
from loopcheck.rules.causes import grouped
from loopcheck.rules.causes.suspects import RAISING_RULES, worst_rule
from loopcheck.runner.gate import Decision

SCREEN = 50  # lines, where there is no terminal to ask
_CLOSING_LINES = 8  # the counts and the prompt, under the causes
_SHOWN = 60  # characters of what was expected, and of what came
_BEFORE = 20  # of them, before the two part
_OPENING = 8
_LAST = 3  # of the user's own frames, or of the lines that a command printed
_FRAME = re.compile(r'^ +File "(?:.*-packages[/\\](.+)|(.+))", line (\d+), in (.+)', re.MULTILINE)

_Entry = tuple[str, dict[str, str]]  # a cause's heading, and its fields by label


def cause_lines(
    report: Report,
    decide: Callable[[CaseResult], Decision],
    width: int | None = None,
    height: int = SCREEN,
) -> list[Line]:
    """The causes of the failures that fail the run. Text is wrapped only if it has a `width`."""
    entries = list(_entries(report, decide))
    roomy = [
        line
        for number, entry in enumerate(entries, 1)
        for line in (*_laid_out(number, entry, width), GAP)
    ]
    return roomy if len(roomy) + _CLOSING_LINES <= height else list(_packed(entries, width))


def heading(cause: Cause) -> str:
    return one_line(f"{cause.title} [{cause.id}]")


def describe_cause(cause: Cause) -> str:
    """To stand above one of its cases."""
    fields = {"cost": cause.cost, "where": one_line(cause.where), "fix": cause.remedy}
    lines = (f"  {label:<12} {text}" for label, text in fields.items() if text)
    return "\n".join([f"CAUSE {heading(cause)}: {count(cause.count, 'case')}", *lines])


def evidence_in(result: CaseResult) -> str:
    """One line on the worst thing that the case shows."""
    rule = worst_rule(result)
    errors = (each for each in result.findings if (each.rule, each.severity) == (rule, "error"))
    if not (finding := next(errors, None)):
        return one_line(result.reason)
    if finding.expected is None or finding.actual is None or finding.detail:
        return one_line(finding.message)
    # Keys are hidden first, since a part of one would not be recognised.
    expected, actual = printable(finding.expected), printable(finding.actual)
    # A place in a request, without which the two would say little.
    if finding.where and not rule.startswith("gateway."):
        return one_line(f"{finding.message}: {actual}")
    if rule in RAISING_RULES:
        return one_line(f"raised {_part(actual, 0, 2 * _SHOWN)}")
    offset = max(expected.find(actual[:_OPENING]), 0)  # past words such as "an error, or"
    preface, expected = expected[:offset], expected[offset:]
    shared = common_length(expected, actual)
    start = shared - _BEFORE if shared > _SHOWN - _BEFORE else 0
    return one_line(f"expected {preface}{_part(expected, start)}; got {_part(actual, start)}")


def _entries(report: Report, decide: Callable[[CaseResult], Decision]) -> Iterator[_Entry]:
    variants = {result.key[1:] for result in report.results if result.was_judged}
    for cause, its_results in grouped(report.results, report.subject, report.diagnoses):
        if failing := [each for each in its_results if decide(each).fails]:
            example = failing[0]
            name = case_name(example) if len(variants) > 1 else one_line(example.id)
            seen = "\n".join([f"{name}: {evidence_in(example)}", *_where_it_waits(example)])
            fields = {"cost": cause.cost, "where": one_line(cause.where), "case": seen}
            fields |= {"fix": cause.remedy, "→": decide(example).explanation}
            yield f"{heading(cause)}: {count(len(failing), 'case')}", fields


def _where_it_waits(result: CaseResult) -> list[str]:
    """For a hang: the user's last frames, the last package's and the innermost, or else output."""
    if worst_rule(result) != "bounds.timeout":
        return []
    first_part = "".join(re.split(r"\n(?=\S.*:\n)", printable(result.evidence.ending))[1:2])
    if not (frames := _FRAME.findall(first_part)):
        lines = first_part.splitlines()
        return lines[:1] + lines[1:][-_LAST:]
    users = [n for n, frame in enumerate(frames[:-1]) if not frame[0]]
    packages = [n for n, frame in enumerate(frames) if frame[0]]
    shown = (frames[n] for n in sorted({*users[-_LAST:], *packages[-1:], len(frames) - 1}))
    places = (f"{inner or PurePath(own).name}:{line} in {name}" for inner, own, line, name in shown)
    return [f"it waits at {' > '.join(places)}"]


def _packed(entries: list[_Entry], width: int | None) -> Iterator[Line]:
    """With no gaps. A place or an advice that several causes share is given once, under them."""
    numbers = defaultdict(list)
    for number, (_, fields) in enumerate(entries, 1):
        for label in "where", "→":
            numbers[label, fields[label]].append(str(number))
    shared = {field: its for field, its in numbers.items() if field[1] and len(its) > 1}
    for number, (title, fields) in enumerate(entries, 1):
        yield from _laid_out(
            number, (title, dict(f for f in fields.items() if f not in shared)), width
        )
    for (label, text), its in shared.items():
        which = "all" if len(its) == len(entries) else ", ".join(its)
        yield from _wrapped(label, f"{label} ", f"{which}: {text}", width)
    yield GAP


def _laid_out(number: int, entry: _Entry, width: int | None) -> Iterator[Line]:
    title, fields = entry
    yield from _wrapped("fail", f"{number:>2}. ", title, width)
    for label, text in fields.items():
        yield from _wrapped(label, f"    {label:<5} ", text, width)


def _wrapped(role: str, label: str, text: str, width: int | None) -> Iterator[Line]:
    lines = text.splitlines()
    if width:
        wrapper = textwrap.TextWrapper(max(width - len(label), 30), break_on_hyphens=False)
        lines = [piece for line in lines for piece in wrapper.wrap(line)]
    return ((role, " " * len(label) if n else label, line) for n, line in enumerate(lines))


def _part(text: str, start: int, length: int = _SHOWN) -> str:
    end = start + length
    return f"{'…' if start else ''}{text[start:end]}{'…' if text[end:] else ''}"
