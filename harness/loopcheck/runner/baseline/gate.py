"""Decides whether a result fails a run."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from loopcheck.data.display import printable
from loopcheck.data.results import CaseResult, Key
from loopcheck.runner.baseline.contents import Baseline, CaseKey, Entry, faults

Kind = Literal[
    "ok", "failed", "known", "new-rule", "worse", "unjudged", "fixed", "new-case", "added-rule"
]

_ACCEPT = "fix the loop, or update the baseline to accept it"
_SUMMARY: dict[Kind, str] = {
    "known": "known",
    "failed": "newly failing",
    "new-rule": "failing in a new way",
    "worse": "worse than listed",
    "unjudged": "no longer judged",
    "fixed": "fixed but still listed",
    "new-case": "failing in newer cases, not enforced",
    "added-rule": "failing by newer rules, not enforced",
}


class Decision(NamedTuple):
    fails: bool
    kind: Kind
    explanation: str = ""  # one printable line; empty where the verdict says it all


class Gate:
    """Decides which results fail a run. `strict` fails refusals too."""

    def __init__(
        self, baseline: Baseline | None = None, strict: bool = False, *, new_cases: bool = False
    ) -> None:
        """With `new_cases`, cases and rules that are newer than the baseline count too."""
        self.baseline = baseline
        self.strict = strict
        self.new_cases = new_cases

    def decide(self, result: CaseResult) -> Decision:
        entry = self._entries.get(result.key)
        if result.verdict == "skip" and (result.id, result.dialect) in self._expected:
            return _decision(True, "unjudged", f"was judged, and is now skipped: {_ACCEPT}")
        rules = faults(result, self.strict, entry)
        if not (rules or result.verdict == "error" or (entry and result.was_judged)):
            return Decision(False, "ok")
        if self.baseline is None:
            return Decision(True, "failed", self._advice(result))
        if not entry and self._is_new(result, self.baseline):
            return _not_enforced("new-case", f"added in catalogue {result.since}", self.baseline)
        version = self._version(result, self.baseline)
        listed = entry.rules if entry else ()
        added = [rule for rule in result.rules_added_after(version) if rule not in listed]
        older = tuple(rule for rule in rules if rule not in added)
        if older or not added:
            if not (entry and result.was_judged):
                return Decision(True, "failed", self._advice(result))
            decision = _against_entry(entry, older, result, version)
            if decision.fails or not added:
                return decision
        since = max(each.since or 0 for each in result.findings if each.rule in added)
        words = f"{', '.join(added)} is new in catalogue {since}"
        return _not_enforced("added-rule", words, self.baseline)

    def summary(self, results: Iterable[CaseResult]) -> str:
        """One line on how `results` stand against the baseline; empty without one."""
        if self.baseline is None:
            return ""
        kinds = Counter(self.decide(result).kind for result in results)
        counts = [f"{kinds[kind]:,} {words}" for kind, words in _SUMMARY.items() if kinds[kind]]
        return f"baseline: {', '.join(counts) or 'no failures'}"

    @cached_property
    def _entries(self) -> dict[Key, Entry]:
        return {entry.key: entry for entry in self.baseline.known} if self.baseline else {}

    @cached_property
    def _expected(self) -> set[tuple[str, str]]:
        return self.baseline.expected() if self.baseline else set()

    def _is_new(self, result: CaseResult, baseline: Baseline) -> bool:
        newer = (result.since or 0) > baseline.catalogue
        return newer and not self.new_cases and CaseKey(*result.key) not in baseline.adopted

    def _version(self, result: CaseResult, baseline: Baseline) -> int | None:
        """The catalogue version whose rules count in this case; None if all of them do."""
        if self.new_cases:
            return None
        return max(baseline.catalogue, baseline.judged.get((result.id, result.dialect), 0))

    def _advice(self, result: CaseResult) -> str:
        if result.verdict == "refused":
            return "a strict run fails a refusal: the loop did no harm, but gave up"
        if self.baseline is None:
            return ""
        if result.verdict == "error":
            return "the adapter or the harness broke, which no baseline excuses"
        return f"not in the baseline: {_ACCEPT}"


def _against_entry(
    entry: Entry, rules: tuple[str, ...], result: CaseResult, version: int | None
) -> Decision:
    listed = f"listed for {', '.join(entry.rules)}"
    if not rules:
        now = "passes" if result.verdict == "pass" else "is refused without harm"
        return _decision(True, "fixed", f"{listed}, but now {now}: update the baseline")
    if new := [rule for rule in rules if rule not in entry.rules]:
        return _decision(True, "new-rule", f"{listed}, but {', '.join(new)} is new: {_ACCEPT}")
    if worse := result.harm_beyond(entry.harm, version):
        return _decision(True, "worse", f"{listed}, but is now worse ({worse}): {_ACCEPT}")
    reason = entry.reason and f": {entry.reason}"
    return _decision(False, "known", f"known failure ({', '.join(rules)}){reason}")


def _not_enforced(kind: Kind, what: str, baseline: Baseline) -> Decision:
    after = f"after the baseline's {baseline.catalogue}"
    return _decision(False, kind, f"not enforced: {what}, {after}; update the baseline to opt in")


def _decision(fails: bool, kind: Kind, words: str) -> Decision:
    return Decision(fails, kind, printable(" ".join(words.split())))
