"""Judged cases, as the JSON report stores them. Evidence is printable text, cut to size."""

from collections import Counter
from functools import cached_property
from typing import Any

import msgspec

from loopcheck.data.findings import Finding
from loopcheck.data.names import JUDGED, Tier, Verdict

REPORT_FORMAT = 1

Key = tuple[str, str, str]  # a case's id, dialect and profile
# How bad a failure is. Each name is a rule, then perhaps a space and what was measured.
Harm = dict[str, int]
IN_ALL = "in all"  # the sum of a rule's measures, in place of too many
_BEST_FIRST = ("skip", "inconclusive", "pass", "refused", "fail", "error")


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
    harm: Harm = {}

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

    def rules_added_after(self, catalogue: int | None) -> list[str]:
        """The broken rules that this version of the catalogue would not have found broken."""
        if catalogue is None:
            return []
        errors = [finding for finding in self.findings if finding.severity == "error"]
        older = {finding.rule for finding in errors if (finding.since or 0) <= catalogue}
        return [rule for rule in self.broken_rules if rule not in older]

    def harm_beyond(self, known: Harm, catalogue: int | None = None) -> str:
        """What has grown since `known` was measured, by that version's rules; empty if nothing."""
        rules = set(map(rule_of, known))
        if catalogue is not None:
            rules -= {each.rule for each in self.findings if (each.since or 0) > catalogue}
        now: Counter[str] = Counter()
        for name, amount in self.harm.items():
            if (rule := rule_of(name)) in rules:
                now[total if (total := f"{rule} {IN_ALL}") in known else name] += amount
        grown = (name for name in now if now[name] > known.get(name, 0))
        return "; ".join(f"{name}: {known.get(name, 0):,} → {now[name]:,}" for name in grown)


class Report(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    format: int = REPORT_FORMAT
    subject: str = ""  # the loop or provider that was judged
    versions: dict[str, str] = {}  # of loopcheck and of the subject's packages
    catalogue: int | None = None
    finished: bool = True  # False where the run stopped early
    notes: dict[str, Any] = {}
    results: tuple[CaseResult, ...]

    @cached_property
    def by_key(self) -> dict[Key, CaseResult]:
        """Each case once, at its worst, so that no failure can hide behind a pass."""
        ranked = sorted(self.results, key=lambda result: _BEST_FIRST.index(result.verdict))
        return {result.key: result for result in ranked}

    @cached_property
    def totals(self) -> Counter[Verdict]:
        return Counter(result.verdict for result in self.by_key.values())


def rule_of(measure: str) -> str:
    return measure.partition(" ")[0]
