"""Summarises a matrix or a comparison in Markdown, for a README or a pull request."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from loopcheck.data.findings import CaseResult, Cause, Report
from loopcheck.report.causes import evidence_in, heading
from loopcheck.report.matrix import RunComparison, rows, verdict_with_rules, verdicts_in
from loopcheck.report.text import case_name, one_line
from loopcheck.rules.causes import worst_first

# Inline markup, and what would turn plain text into a link.
_ACTIVE = re.compile(r"[\\`*_\[\]|~$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_CODE = re.compile(r"(?<!`)(`[^`<]+`)(?!`)")


def markdown_of(columns: Sequence[Report], comparison: RunComparison | None = None) -> str:
    """Totals for each subject; then what changed, or else the causes and their cases."""
    if comparison:
        parts = ["# loopcheck comparison", comparison.summary() + ".", _totals(columns)]
        differing = (cells for each in comparison.changes.values() for _, cells in each)
        parts += _causes(columns[-1:], {after.cause for _, after in differing if after})
        for change, changed in comparison.changes.items():
            marks = dict.fromkeys(comparison.regressed, "**yes**")
            body = (
                [_text(case_name(case)), *map(_cell, cells), marks.get(case.key, "no")]
                for case, cells in changed
            )
            header = ["Case", "Before", "After", "Regression"]
            parts += [f"## {change.capitalize()}", _table(header, body)]
    else:
        failing = [
            [_text(case_name(case)), case.tier, *map(_cell, cells)]
            for case, cells in rows(columns)
            if any(cell and cell.is_failing for cell in cells)
        ]
        header = ["Case", "Tier", *(_text(column.subject) for column in columns)]
        parts = ["# loopcheck results", *_diagnoses(columns), _totals(columns)]
        parts += _causes(columns, {cause.id for column in columns for cause in column.causes})
        folded = "<details><summary>Every failing case</summary>", _table(header, failing)
        parts += ["## Failures", *folded, "</details>"] if failing else ["No case failed."]
    return "\n\n".join(parts) + "\n"


def _diagnoses(columns: Sequence[Report]) -> Iterator[str]:
    for column in columns:
        for each in column.diagnoses:
            if each.fails:
                opening = f"**{_text(column.subject)}** already fails the simplest call"
                yield f"> {opening}: {_text(each.seen)}. {_prose(each.advice)}"


def _causes(columns: Sequence[Report], ids: set[str]) -> list[str]:
    """A table of these causes by subjects, and then a section on each."""
    by_id = [{cause.id: cause for cause in column.causes} for column in columns]
    worst: dict[str, Cause] = {}
    for cause in worst_first(each for column in columns for each in column.causes):
        if cause.id in ids:
            worst.setdefault(cause.id, cause)
    counts = (
        [_text(cause.title), *(f"{each[id].count:,}" if id in each else "" for each in by_id)]
        for id, cause in worst.items()
    )
    parts = ["## Causes", _table(["Cause", *(_text(each.subject) for each in columns)], counts)]
    for id, cause in worst.items():
        examples = (
            f"- **{_text(column.subject)}.** {_text(its.where)}\n  "
            + _text(f"Smallest case: {case_name(example)}: ")
            + f" {_text(evidence_in(example))}"
            for column, causes in zip(columns, by_id, strict=True)
            if (its := causes.get(id)) and its.example and (example := column.by_key[its.example])
        )
        parts += [f"### {_text(heading(cause))}", _prose(cause.cost)]
        parts += [f"**Fix:** {_prose(cause.remedy)}", "\n".join(examples)]
    return parts if worst else []


def _totals(columns: Sequence[Report]) -> str:
    verdicts = verdicts_in(columns)
    body = (
        [
            _text(column.subject) + ("" if column.finished else " (stopped early)"),
            *(f"{column.totals[verdict]:,}" for verdict in verdicts),
            ", ".join(_text(f"{name} {version}") for name, version in column.versions.items()),
        ]
        for column in columns
    )
    return _table(["Subject", *verdicts, "Versions"], body)


def _cell(result: CaseResult | None) -> str:
    text = _text(verdict_with_rules(result))
    return f"**{text}**" if result and result.is_failing else text


def _table(header: Sequence[str], body: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *body]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _prose(text: str) -> str:
    """`text`, in which plain words between backticks stay code."""
    pieces = _CODE.split(one_line(text))
    return "".join(piece if number % 2 else _escaped(piece) for number, piece in enumerate(pieces))


def _text(text: str) -> str:
    return _escaped(one_line(text))


def _escaped(text: str) -> str:
    return html.escape(_ACTIVE.sub(r"\\\g<0>", text), quote=False)
