"""Summarises a matrix or a comparison in Markdown, for a README or a pull request."""

import html
import re
from collections.abc import Iterable, Sequence

from loopcheck.data.names import VERDICTS
from loopcheck.data.results import CaseResult
from loopcheck.report.compare import Comparison, standing
from loopcheck.report.matrix import Column, rows
from loopcheck.report.text import case_name, one_line

# Inline markup, and what would turn plain text into a link.
_ACTIVE = re.compile(r"[\\`*_\[\]|~$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def matrix_markdown(columns: Sequence[Column]) -> str:
    """Totals for each subject, and the cases that any of them failed."""
    failing = [
        [_text(case_name(row.case)), row.case.tier, *map(_cell, row.cells)]
        for row in rows(columns)
        if any(cell and cell.is_failing for cell in row.cells)
    ]
    header = ["Case", "Tier", *(_text(column.name) for column in columns)]
    failures = ["## Failures", _table(header, failing)] if failing else ["No case failed."]
    return _document("# loopcheck results", _totals(columns), *failures)


def comparison_markdown(comparison: Comparison) -> str:
    parts = ["# loopcheck comparison", comparison.summary() + ".", _totals(comparison.columns)]
    for change, changed in comparison.changes.items():
        body = ([_text(case_name(row.case)), *map(_cell, row.cells)] for row in changed)
        parts += [f"## {change.capitalize()}", _table(["Case", "Before", "After"], body)]
    return _document(*parts)


def _totals(columns: Sequence[Column]) -> str:
    verdicts = [name for name in VERDICTS if any(column.totals[name] for column in columns)]
    body = (
        [
            _text(column.name) + ("" if column.finished else " (stopped early)"),
            *(f"{column.totals[verdict]:,}" for verdict in verdicts),
            ", ".join(_text(f"{name} {version}") for name, version in column.versions.items()),
        ]
        for column in columns
    )
    return _table(["Subject", *verdicts, "Versions"], body)


def _cell(result: CaseResult | None) -> str:
    text = _text(standing(result))
    return f"**{text}**" if result and result.is_failing else text


def _table(header: Sequence[str], body: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *body]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _document(*parts: str) -> str:
    return "\n\n".join(parts) + "\n"


def _text(text: str) -> str:
    return html.escape(_ACTIVE.sub(r"\\\g<0>", one_line(text)), quote=False)
