"""Tells a new failure from one that was already found, and shrinks it."""

import time
from dataclasses import dataclass, field, replace

from msgspec import structs

from loopcheck.cassette.schema import Cassette
from loopcheck.data.findings import CaseResult
from loopcheck.runner.fuzz.shrinking import fewer_quirks, shrunk, simpler_mixes
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.strategies.mixes import Mix
from loopcheck.strategies.quirks import QUIRKS
from loopcheck.subjects.base import Subject

ADAPTER_ERROR = "error"  # in place of a rule, where the verdict is `error`

# The search waits less than `loopcheck run` would. What it finds is confirmed at full length.
_SEARCH_TIMEOUT, _SHRINK_TIMEOUT, _SHORT_GRACE = 5.0, 1.0, 0.5
_WAITING_RULES = {"bounds.timeout", "bounds.left-open"}
# One exception breaks either rule, by whether the case allowed the loop to raise.
_RAISING_RULES = {"ending.raised", "ending.crashed"}


@dataclass
class DistinctFailure:
    """One rule, broken in one dialect under the fewest quirks that it takes."""

    rule: str
    quirks: tuple[str, ...]
    result: CaseResult
    cassette: Cassette
    repeatable: bool
    cases: int = 1


@dataclass
class Triage:
    subject: Subject
    options: PlayOptions
    failures: list[DistinctFailure] = field(default_factory=list)

    def play(self, mix: Mix, timeout: float = _SEARCH_TIMEOUT) -> CaseResult:
        hurried = structs.replace(mix.cassette, timeout=mix.cassette.timeout or timeout)
        options = replace(self.options, grace=_SHORT_GRACE)
        return run_case(hurried, mix.dialect, self.subject, options).result

    def is_slow(self, result: CaseResult) -> bool:
        waited = result.seconds >= _SEARCH_TIMEOUT * self.options.time_scale
        return waited or not _WAITING_RULES.isdisjoint(result.broken_rules)

    def add(self, mix: Mix, result: CaseResult, rule: str, stop: float) -> DistinctFailure | None:
        """The failure that `result` shows, shrunk until `stop`; None if it was only the hurry."""
        timeout = _SHRINK_TIMEOUT if self.is_slow(result) else _SEARCH_TIMEOUT

        def fails(each: Mix) -> bool:
            return time.monotonic() < stop and bool(_shown(self.play(each, timeout), rule))

        small = mix
        for candidates in (fewer_quirks, simpler_mixes):
            if not self._known(rule, small):
                small = shrunk(small, fails, candidates)
        if known := self._known(rule, small):
            known.cases += 1
            return known
        for each in (small,) if small is mix else (small, mix):
            again = run_case(each.cassette, mix.dialect, self.subject, self.options).result
            if shown := _shown(again, rule):
                return self._keep(each, again, shown, repeatable=True)
        return None if self.is_slow(result) else self._keep(mix, result, rule, repeatable=False)

    def _known(self, rule: str, mix: Mix) -> DistinctFailure | None:
        for failure in self.failures:
            # One that needs no quirk would fit any case, so it takes a case with none to be sure.
            fits = set(failure.quirks) <= set(mix.quirks) and (failure.quirks or not mix.quirks)
            if fits and failure.result.dialect == mix.dialect and _shown(failure.result, rule):
                return failure
        return None

    def _keep(self, mix: Mix, result: CaseResult, rule: str, repeatable: bool) -> DistinctFailure:
        name = "-".join([rule.replace(".", "-"), *mix.quirks, mix.dialect])
        why = " ".join(QUIRKS[quirk].description for quirk in mix.quirks)
        cassette = structs.replace(mix.cassette, id=f"fuzz/{name}", why=why)
        self.failures.append(DistinctFailure(rule, mix.quirks, result, cassette, repeatable))
        return self.failures[-1]


def rules_broken(result: CaseResult) -> list[str]:
    """In the order of the findings, where the later tend to follow from the first."""
    if result.verdict == "error":
        return [ADAPTER_ERROR]
    return [finding.rule for finding in result.findings if finding.severity == "error"]


def _shown(result: CaseResult, rule: str) -> str | None:
    """The rule that `result` breaks and that means the same failure as `rule`."""
    alike = _RAISING_RULES if rule in _RAISING_RULES else {rule}
    return next((broken for broken in rules_broken(result) if broken in alike), None)
