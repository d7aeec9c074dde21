"""Judged cases, as the JSON report stores them. Evidence is printable text, cut to size."""

from typing import Any

import msgspec

from loopcheck.data.findings import Finding
from loopcheck.data.names import JUDGED, Tier, Verdict

REPORT_FORMAT = 1

Key = tuple[str, str, str]  # a case's id, dialect and profile


class ShownExchange(msgspec.Struct, frozen=True):
    request: str
    status: int
    response: str


class Evidence(msgspec.Struct, frozen=True):
    exchanges: tuple[ShownExchange, ...] = ()
    expected: tuple[str, ...] = ()  # the calls that the model meant
    executions: tuple[str, ...] = ()
    ending: str = ""


class CaseResult(msgspec.Struct, frozen=True):
    id: str
    dialect: str
    profile: str
    tier: Tier
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    reason: str = ""  # for `skip`, `error`, `refused` and `inconclusive`
    title: str = ""
    why: str = ""
    source: str = ""
    since: int | None = None  # the catalogue version that added the case
    repeat: str = ""  # the shell command that plays it again
    seconds: float = 0.0
    evidence: Evidence = Evidence()

    @property
    def key(self) -> Key:
        return self.id, self.dialect, self.profile

    @property
    def was_judged(self) -> bool:
        return self.verdict in JUDGED

    @property
    def is_failing(self) -> bool:
        return self.verdict in ("fail", "error")

    @property
    def broken_rules(self) -> list[str]:
        return sorted({finding.rule for finding in self.findings if finding.severity == "error"})


class Report(msgspec.Struct, frozen=True, kw_only=True):
    format: int = REPORT_FORMAT
    subject: str = ""  # the loop or provider that was judged
    versions: dict[str, str] = {}  # of loopcheck and of the subject's packages
    catalogue: int | None = None
    finished: bool = True  # False where the run stopped early
    notes: dict[str, Any] = {}
    results: tuple[CaseResult, ...]
