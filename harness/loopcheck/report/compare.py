"""Finds what changed between two runs."""

from typing import Literal, get_args

from loopcheck.data.display import count
from loopcheck.data.results import CaseResult, Report
from loopcheck.report.matrix import MatrixRow, rows, same_outcome
from loopcheck.report.text import case_name, one_line

Change = Literal[
    "newly failing",
    "no longer judged",
    "worse",
    "changed rules",
    "failing by newer rules",
    "fixed",
    "changed verdict",
    "added",
    "gone",
]


class RunComparison:
    """The rows that differ between two runs, by the kind of change, worst first."""

    def __init__(self, before: Report, after: Report) -> None:
        self._catalogue = before.catalogue  # what came after it is listed, and does not count
        self.regressions = 0
        found: dict[Change | None, list[MatrixRow]] = {}
        for row in rows([before, after]):
            change, regressed = self._change(*row.cells)
            found.setdefault(change, []).append(row)
            self.regressions += regressed
        self.unchanged = len(found.get(None, ()))
        self.changes = {change: found[change] for change in get_args(Change) if change in found}
        # Why the two runs prove nothing, even without a regression.
        runs = {"earlier": before, "later": after}
        self.doubts = [f"the {when} run did not finish" for when in runs if not runs[when].finished]
        if not any(result.was_judged for result in after.by_key.values()):
            self.doubts.append("the later run judged no case")
        self.fails = bool(self.regressions or self.doubts)

    def summary(self) -> str:
        counts = [f"{len(changed):,} {change}" for change, changed in self.changes.items()]
        counts.append(f"{self.unchanged:,} unchanged")
        regressions = f"{count(self.regressions, 'regression')} in all"
        return "; ".join([", ".join(counts), regressions, *self.doubts])

    def text(self) -> str:
        lines = []
        for change, changed in self.changes.items():
            lines.append(f"{change} ({len(changed):,})")
            for case, (before, after) in changed:
                verdicts = f"{verdict_with_rules(before)} → {verdict_with_rules(after)}"
                lines.append(f"  {case_name(case)}  {verdicts}")
                if change == "worse" and before and after:
                    lines.append(f"    {one_line(after.harm_beyond(before.harm, self._catalogue))}")
            lines.append("")
        return "\n".join([*lines, self.summary()])

    def _change(
        self, before: CaseResult | None, after: CaseResult | None
    ) -> tuple[Change | None, bool]:
        """The kind of change, and whether it is a regression."""
        if before and before.was_judged and not (after and (after.was_judged or after.is_failing)):
            return "no longer judged", True
        if after is None:
            return "gone", False
        if before is None:
            is_newer = self._catalogue is not None and (after.since or 0) > self._catalogue
            return "added", after.verdict == "error" and not is_newer
        new_rules = {*after.broken_rules} - {*before.broken_rules}
        excused = new_rules <= {*after.rules_added_after(self._catalogue)}
        both_fail = before.verdict == after.verdict == "fail"
        if both_fail and excused and after.harm_beyond(before.harm, self._catalogue):
            return "worse", True
        if same_outcome(before, after):
            return None, False
        if new_rules and excused:
            return "failing by newer rules", False
        if before.verdict == after.verdict:
            return "changed rules", not excused
        if after.is_failing and not before.is_failing:
            return "newly failing", True
        if before.is_failing and after.verdict in ("pass", "refused"):
            return "fixed", False
        return "changed verdict", after.is_failing


def verdict_with_rules(result: CaseResult | None) -> str:
    if result is None:
        return "not run"
    rules = ", ".join(result.broken_rules)
    return one_line(f"{result.verdict} ({rules})") if rules else result.verdict
