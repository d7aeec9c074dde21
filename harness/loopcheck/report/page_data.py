"""Says what the page's script gets to know of the reports. Empty fields do not reach it."""

import re
from collections.abc import Sequence

import msgspec

from loopcheck.data.findings import CaseResult, Cause, Evidence, Finding, Report
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.names import TIERS
from loopcheck.report import text
from loopcheck.report.excerpt import excerpts
from loopcheck.report.matrix import MatrixRow, RunComparison, differing, rows, verdicts_in
from loopcheck.rules.causes import worst_first

_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;)]")
# By verdict, for results without a cause: the opening view must leave out nothing that is wrong.
_NO_CAUSE = {
    "error": Cause(
        "error",
        "Cases ended in an error, and were not judged",
        "Read the reason in the case below, mend what broke, and run again.",
        "Nothing is known of what would have happened in these cases.",
    ),
    "fail": Cause("fail", "Failures whose cause is not known", "Read the findings of each case."),
    "inconclusive": Cause(
        "inconclusive",
        "Cases were inconclusive",
        "Read the reason in the case below, and run again.",
        "These cases prove nothing either way.",
    ),
}


def page_data(columns: Sequence[Report], comparison: RunComparison | None) -> tuple[JSON, JSON]:
    """The loops, causes and rows; and apart from them the traffic, by row and by column."""
    every = rows(columns)
    sections = [(row.group, row) for row in every]
    if comparison:
        sections = [(change, row) for change, its in comparison.changes.items() for row in its]
        changed = {row.case.key for _, row in sections}
        sections += (("unchanged", row) for row in every if row.case.key not in changed)
    causes = [_causes(column) for column in columns]
    ranked = worst_first(cause for column in columns for cause in column.causes)
    titles: dict[str, Cause] = {}
    for cause in _NO_CAUSE["error"], *ranked, *_NO_CAUSE.values():
        if any(cause.id in each for each in causes):
            titles.setdefault(cause.id, cause)
    differs = differing(columns)
    data = {
        "isComparison": bool(comparison),
        "verdicts": verdicts_in(columns),
        "tiers": [tier for tier in TIERS if any(row.case.tier == tier for row in every)],
        "loops": [_loop(column, its) for column, its in zip(columns, causes, strict=True)],
        "causes": [{"id": c.id, "title": c.title, "cost": c.cost} for c in titles.values()],
        "rows": [
            _row(row, comparison)
            | {"section": section, "differs": row.case.id in differs}
            | {"cells": [c and _cell(c, its) for c, its in zip(row.cells, causes, strict=True)]}
            for section, row in sections
        ],
    }
    traffic = [[cell and _traffic(cell.evidence) for cell in row.cells] for _, row in sections]
    return data, traffic


def _causes(column: Report) -> dict[str, Cause]:
    causes = {cause.id: cause for cause in column.causes}
    for result in column.by_key.values():
        if result.cause not in causes and (cause := _NO_CAUSE.get(result.verdict)):
            causes.setdefault(cause.id, cause)
    return causes


def _loop(column: Report, causes: dict[str, Cause]) -> JSONObject:
    return {
        "name": column.subject,
        "tally": text.tally(column.by_key.values()),
        "versions": [f"{name} {version}" for name, version in column.versions.items()],
        "stopped": not column.finished,
        "causes": [
            {field: getattr(cause, field) for field in ("id", "title", "cost", "where", "remedy")}
            | {"example": cause.example and _name(column.by_key.get(cause.example))}
            for cause in causes.values()
        ],
    }


def _name(case: CaseResult | None) -> str:
    return f"{case.id} [{text.variant(case)}]" if case else ""


def _row(row: MatrixRow, comparison: RunComparison | None) -> JSONObject:
    case = row.case
    return {
        "name": _name(case),
        "id": case.id,
        "title": case.title,
        "why": case.why.strip(),
        "tier": case.tier,
        "dialect": case.dialect,
        "variant": text.variant(case),
        "group": row.group,
        "regressed": comparison and case.key in comparison.regressed,
        "change": comparison and comparison.explanation(row),
    }


def _cell(result: CaseResult, causes: dict[str, Cause]) -> JSONObject:
    evidence, verdict = result.evidence, result.verdict
    address = _WEB_ADDRESS.search(result.source)
    return {
        "verdict": verdict,
        "cause": result.cause if result.cause in causes else verdict in _NO_CAUSE and verdict,
        "reason": result.reason,
        "findings": [_finding(finding, evidence) for finding in text.worst_first(result)],
        "meant": evidence.expected,
        "ran": evidence.executions,
        "ending": evidence.ending,
        "source": result.source,
        "link": address and address[0],
        "repeat": result.repeat,
    }


def _finding(finding: Finding, evidence: Evidence) -> JSONObject:
    return {
        "rule": finding.rule,
        "warns": finding.severity != "error",
        "message": finding.message,
        "expected": '""' if finding.expected == "" else finding.expected,
        "actual": '""' if finding.actual == "" else finding.actual,
        "servers": ", ".join(finding.servers),
        "excerpts": list(excerpts(finding, evidence).items()),
    }


def _traffic(evidence: Evidence) -> JSON:
    return [(_indented(e.request), str(e.status), e.response, e.label) for e in evidence.exchanges]


def _indented(request: str) -> str:
    try:
        return msgspec.json.format(request)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return request  # cut to size, or never JSON
