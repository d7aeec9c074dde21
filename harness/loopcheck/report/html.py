"""Draws a matrix or a comparison as one self-contained page, from the files in `page/`."""

import base64
import hashlib
import re
from collections.abc import Sequence
from importlib.resources import files

import jinja2
import msgspec

from loopcheck.data.findings import CaseResult, Evidence, Finding, Report
from loopcheck.data.jsontext import JSON, JSONObject, dumps
from loopcheck.data.names import TIERS
from loopcheck.data.text import printable
from loopcheck.report.excerpt import excerpts
from loopcheck.report.matrix import RunComparison, rows, verdicts_in
from loopcheck.report.text import variant, worst_first

_ALLOWS_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'"
_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;)]")


def html_of(columns: Sequence[Report], comparison: RunComparison | None = None) -> str:
    """A section for each kind of change, or else for each group of cases."""
    sections = comparison.changes if comparison else {}
    if not comparison:
        for row in sorted(rows(columns), key=lambda row: not row.verdicts):  # all skips go last
            sections.setdefault(row.group, []).append(row)
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    shown = [row for section in sections.values() for row in section]
    page, names = files("loopcheck.report") / "page", ("page.css", "page.js", "page.html.j2")
    style, script, template = ((page / name).read_text(encoding="utf-8") for name in names)
    return environment.from_string(template).render(
        columns=columns,
        sections=sections,
        comparison=comparison,
        cases=len({row.case.id for row in shown}),
        verdicts=verdicts_in(columns),
        tiers=[tier for tier in TIERS if any(row.case.tier == tier for row in shown)],
        dialects=sorted({row.case.dialect for row in shown}),
        groups=sorted({row.group for row in shown}),
        variant=variant,
        details=_packed([[cell and _details(cell) for cell in row.cells] for row in shown]),
        style=style,
        script=script,
        policy=f"{_ALLOWS_NOTHING}; style-src {_digest(style)}; script-src {_digest(script)}",
    )


def _details(result: CaseResult) -> JSONObject:
    """What the view of one case shows."""
    evidence = result.evidence
    address = _WEB_ADDRESS.search(result.source)
    return {
        "reason": result.reason,
        "findings": [_finding(finding, evidence) for finding in worst_first(result)],
        "meant": evidence.expected,
        "ran": evidence.executions,
        "ending": evidence.ending,
        "exchanges": [
            (_indented(exchange.request), str(exchange.status), exchange.response)
            for exchange in evidence.exchanges
        ],
        "why": result.why,
        "source": result.source,
        "link": address and address[0],
        "repeat": result.repeat,
    }


def _finding(finding: Finding, evidence: Evidence) -> JSONObject:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "expected": '""' if finding.expected == "" else finding.expected,
        "actual": '""' if finding.actual == "" else finding.actual,
        "servers": ", ".join(finding.servers),
        "excerpts": list(excerpts(finding, evidence).items()),
    }


def _indented(request: str) -> str:
    try:
        return msgspec.json.format(request)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return request  # cut to size, or never JSON


def _packed(value: JSON) -> str:
    """`value` as JSON for a script element, with each text stored once and named by number."""
    texts: dict[str, int] = {}

    def pack(item: JSON) -> JSON:
        if isinstance(item, str):
            return texts.setdefault(item, len(texts))
        if isinstance(item, dict):
            return {key: pack(part) for key, part in item.items() if part}
        return item and [pack(part) for part in item]

    packed = {"rows": pack(value), "texts": [printable(text) for text in texts]}
    return dumps(packed).replace("<", r"\u003c")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
