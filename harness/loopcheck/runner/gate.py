"""Decides whether a result fails a run."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from loopcheck.cassette.catalogue import FAIR_SINCE
from loopcheck.data.findings import CaseResult, Key
from loopcheck.data.text import printable, show
from loopcheck.rules.causes import grouped, ids_explaining
from loopcheck.rules.causes.areas import AREAS
from loopcheck.rules.causes.suspects import harm_rank
from loopcheck.runner.baseline import Baseline, CaseKey, rules_to_list

_ACCEPT = "fix the loop, or update the baseline to accept it"
_ADVICE = {
    "refused": "a strict run fails a refusal: the loop did no harm, but gave up",
    "error": "the adapter or the harness broke, which no baseline excuses",
    "fail": f"not in the baseline: {_ACCEPT}",
}
# Each kind of decision but `ok`, with its words in the summary.
_KINDS = {
    "known": "known",
    "failed": "newly failing",
    "new-rule": "failing in a new way",
    "worse": "worse than listed",
    "unjudged": "no longer judged",
    "fixed": "fixed but still listed",
    "eased": "listed for what only warns",
    "new-case": "failing in newer cases, not enforced",
    "added-rule": "failing by newer rules, not enforced",
}


class Decision(NamedTuple):
    fails: bool
    kind: str
    explanation: str  # one printable line; empty where the verdict says it all


@dataclass(frozen=True)
class Gate:
    baseline: Baseline | None = None
    strict: bool = False  # a refusal fails too
    new_cases: bool = False  # cases and rules that are newer than the baseline count too
    causes: Mapping[Key, str] | None = None  # of a whole run, once it has ended

    def after(self, results: Iterable[CaseResult]) -> Self:
        """One case has several suspects, and only a whole run says which of them is its cause."""
        named = {result.key: cause.id for cause, its in grouped(results) for result in its}
        return replace(self, causes=named)

    def decide(self, result: CaseResult) -> Decision:
        if self.baseline is None:
            fails = result.is_failing or (self.strict and result.verdict == "refused")
            advice = _ADVICE["refused"] if fails and not result.is_failing else ""
            return Decision(fails, "failed" if fails else "ok", advice)
        fails, kind, words = self._against(self.baseline, result)
        return Decision(fails, kind, words and printable(" ".join(words.split())))

    def summary(self, results: Iterable[CaseResult]) -> str:
        """One line on how `results` stand against the baseline; empty without one."""
        kinds = Counter(self.decide(result).kind for result in results)
        counts = [f"{kinds[kind]:,} {words}" for kind, words in _KINDS.items() if kinds[kind]]
        if not self.baseline:
            return ""
        line = f"baseline: {', '.join(counts) or 'no failures'}"
        if self.causes is not None:  # a misspelt id would otherwise go unnoticed
            seen = set(self.causes.values())
            for id in (cause.id for cause in self.baseline.causes if cause.every_case):
                if not any(_overlap(id, each) for each in seen):
                    line += f"; no failure has the cause {show(id)}"
        return line

    def _against(self, baseline: Baseline, result: CaseResult) -> tuple[bool, str, str]:
        entry = baseline.entries.get(result.key)
        judged_by = baseline.expected.get((result.id, result.dialect))
        if result.verdict == "skip" and judged_by is not None:
            return True, "unjudged", f"was judged, and is now skipped: {_ACCEPT}"
        rules = rules_to_list(result, self.strict, entry)
        if not (rules or result.verdict == "error" or (entry and result.was_judged)):
            return False, "ok", ""

        later = f"after the baseline's {baseline.catalogue}; update the baseline to opt in"
        is_new = (result.since or 0) > baseline.catalogue and not self.new_cases
        if is_new and not entry and CaseKey(*result.key) not in baseline.adopted:
            return False, "new-case", f"not enforced: added in catalogue {result.since}, {later}"

        # The rules of this catalogue version count in the case; with None, all of them do.
        version = None if self.new_cases else judged_by or baseline.catalogue
        listed = entry.rules if entry else ()
        added = [rule for rule in result.rules_added_after(version) if rule not in listed]
        older = [rule for rule in rules if rule not in added]
        if older or not added:
            if not entry and result.verdict == "fail":
                return self._by_cause(baseline, result, older)
            if not (entry and result.was_judged):
                return True, "failed", _ADVICE[result.verdict]
            but = f"listed for {', '.join(listed)}, but"
            if not older:
                warned = {finding.rule for finding in result.findings}.intersection(listed)
                if warned and (judged_by or baseline.catalogue) < FAIR_SINCE:
                    return False, "eased", f"{but} that only warns: update the baseline"
                now = "passes" if result.verdict == "pass" else "is refused without harm"
                return True, "fixed", f"{but} now {now}: update the baseline"
            if new := [rule for rule in older if rule not in listed]:
                return True, "new-rule", f"{but} {', '.join(new)} is new: {_ACCEPT}"
            if worse := result.harm_beyond(entry.harm, version):
                return True, "worse", f"{but} is now worse ({worse}): {_ACCEPT}"
            if not added:
                return _known(older, baseline.reason_for(entry))
        since = max(each.since or 0 for each in result.findings if each.rule in added)
        what = f"{', '.join(added)} is new in catalogue {since}"
        return False, "added-rule", f"not enforced: {what}, {later}"

    def _by_cause(
        self, baseline: Baseline, result: CaseResult, rules: list[str]
    ) -> tuple[bool, str, str]:
        """For a failure without an entry. Its cause is that of the worst rule that it breaks."""
        suspects = ids_explaining(result, min(rules, key=harm_rank))
        named = self.causes and self.causes.get(result.key)
        for cause in baseline.causes:
            if cause.every_case and cause.id in suspects and _overlap(cause.id, named or cause.id):
                return _known(rules, cause.reason)
        return True, "failed", _ADVICE["fail"]


def _overlap(one: str, other: str) -> bool:
    """Whether two ids are of the same cause, or one was joined into the other."""
    parts = {area.id: its for area, its in AREAS.items()}
    return (
        one == other or one.startswith(parts.get(other, ())) or other.startswith(parts.get(one, ()))
    )


def _known(rules: list[str], reason: str) -> tuple[bool, str, str]:
    return False, "known", f"known failure ({', '.join(rules)}){reason and f': {reason}'}"
