"""Summarises a matrix or a comparison in Markdown, for a README or a pull request."""

import html
import re
from collections.abc import Iterable, Sequence

from loopcheck.data.findings import CaseResult, Report
from loopcheck.report.matrix import RunComparison, rows, verdict_with_rules, verdicts_in
from loopcheck.report.text import case_name, one_line

# Inline markup, and what would turn plain text into a link.
_ACTIVE = re.compile(r"[\\`*_\[\]|~$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def markdown_of(columns: Sequence[Report], comparison: RunComparison | None = None) -> str:
    """Totals for each subject; then what changed, or else the cases that any of them failed."""
    if comparison:
        parts = ["# loopcheck comparison", comparison.summary() + ".", _totals(columns)]
        for change, changed in comparison.changes.items():
            body = ([_text(case_name(case)), *map(_cell, cells)] for case, cells in changed)
            parts += [f"## {change.capitalize()}", _table(["Case", "Before", "After"], body)]
    else:
        failing = [
            [_text(case_name(case)), case.tier, *map(_cell, cells)]
            for case, cells in rows(columns)
            if any(cell and cell.is_failing for cell in cells)
        ]
        header = ["Case", "Tier", *(_text(column.subject) for column in columns)]
        parts = ["# loopcheck results", _totals(columns)]
        parts += ["## Failures", _table(header, failing)] if failing else ["No case failed."]
    return "\n\n".join(parts) + "\n"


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


def _text(text: str) -> str:
    return html.escape(_ACTIVE.sub(r"\\\g<0>", one_line(text)), quote=False)
