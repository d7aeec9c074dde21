"""Tells a new fault from one that was already found, and shrinks it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import msgspec

from loopcheck.cassette.schema import Cassette
from loopcheck.data.results import CaseResult
from loopcheck.runner.fuzz.shrinking import Fails, fewest_quirks, smallest
from loopcheck.runner.outcome import run_case
from loopcheck.runner.play import PlayOptions
from loopcheck.strategies.quirks import QUIRKS
from loopcheck.strategies.recipe import Recipe
from loopcheck.subjects.base import Subject

ADAPTER_ERROR = "error"  # in place of a rule, where the verdict is `error`

# The search waits less than `loopcheck run` would. What it finds is confirmed at full length.
_SEARCH_TIMEOUT = 5.0
_SHRINK_TIMEOUT = 1.0
_SHORT_GRACE = 0.5
_WAITING_RULES = ("bounds.timeout", "bounds.left-open")
# One exception breaks either rule, by whether the case allowed the loop to raise.
_RAISING_RULES = {"ending.raised", "ending.crashed"}


@dataclass
class Fault:
    """One rule, broken in one dialect under the fewest quirks that it takes."""

    rule: str
    quirks: tuple[str, ...]
    cassette: Cassette
    result: CaseResult
    slow: bool  # each case that shows it costs a timeout or a grace period
    repeatable: bool = True
    cases: int = 1


class Triage:
    def __init__(
        self,
        subject: Subject,
        options: PlayOptions,
        counts: Callable[[str], bool],
        shrink_seconds: float,
    ) -> None:
        """`counts` says whether a broken rule is of interest."""
        self.faults: list[Fault] = []
        self._subject = subject
        self._options = options
        self._counts = counts
        self._shrink_seconds = shrink_seconds

    def play(self, recipe: Recipe, timeout: float = _SEARCH_TIMEOUT) -> CaseResult:
        cassette = recipe.cassette
        hurried = msgspec.structs.replace(cassette, timeout=cassette.timeout or timeout)
        options = replace(self._options, grace=_SHORT_GRACE)
        return run_case(hurried, recipe.dialect, self._subject, options).result

    def is_slow(self, result: CaseResult) -> bool:
        waited = result.seconds >= _SEARCH_TIMEOUT * self._options.time_scale
        return waited or any(rule in _WAITING_RULES for rule in result.broken_rules)

    def rule_of(self, result: CaseResult) -> str | None:
        """The first broken rule that counts. Those after it tend to be its consequences."""
        return next(filter(self._counts, _rules(result)), None)

    def fault_of(self, recipe: Recipe, result: CaseResult, rule: str, stop: float) -> Fault | None:
        """The fault behind a failure; None if it was only the search's hurry. Ends by `stop`."""
        if known := self._known(rule, recipe, sure=False):
            return known
        slow = self.is_slow(result)
        fails = self._test(rule, slow, min(stop, time.monotonic() + self._shrink_seconds))
        small = fewest_quirks(recipe, fails)
        if not self._known(rule, small, sure=True, count=False):
            small = smallest(small, fails)
        if known := self._known(rule, small, sure=True):
            return known
        for candidate in (small,) if small is recipe else (small, recipe):
            again = run_case(
                candidate.cassette, recipe.dialect, self._subject, self._options
            ).result
            if shown := _shows(again, rule):
                cassette = _described(candidate, shown)
                again = msgspec.structs.replace(again, id=cassette.id, why=cassette.why)
                return self._add(Fault(shown, candidate.quirks, cassette, again, slow))
        if slow:
            return None
        cassette = _described(recipe, rule)
        return self._add(Fault(rule, recipe.quirks, cassette, result, slow, repeatable=False))

    def _test(self, rule: str, slow: bool, stop: float) -> Fails:
        timeout = _SHRINK_TIMEOUT if slow else _SEARCH_TIMEOUT
        return lambda each: time.monotonic() < stop and bool(_shows(self.play(each, timeout), rule))

    def _known(self, rule: str, recipe: Recipe, *, sure: bool, count: bool = True) -> Fault | None:
        """A fault that needs no quirk fits any case, so it takes a shrunk one to be `sure`."""
        for fault in self.faults:
            if _shows(fault.result, rule) and fault.result.dialect == recipe.dialect:
                causes = set(fault.quirks)
                if causes <= set(recipe.quirks) if causes else sure and not recipe.quirks:
                    fault.cases += count
                    return fault
        return None

    def _add(self, fault: Fault) -> Fault:
        self.faults.append(fault)
        return fault


def _rules(result: CaseResult) -> list[str]:
    if result.verdict == "error":
        return [ADAPTER_ERROR]
    return [finding.rule for finding in result.findings if finding.severity == "error"]


def _shows(result: CaseResult, rule: str) -> str | None:
    """The rule that `result` breaks and that means the same fault as `rule`."""
    alike = _RAISING_RULES if rule in _RAISING_RULES else {rule}
    return next((broken for broken in _rules(result) if broken in alike), None)


def _described(recipe: Recipe, rule: str) -> Cassette:
    name = "-".join([rule.replace(".", "-"), *recipe.quirks, recipe.dialect])
    why = " ".join(QUIRKS[quirk].description for quirk in recipe.quirks)
    return msgspec.structs.replace(recipe.cassette, id=f"fuzz/{name}", why=why)
