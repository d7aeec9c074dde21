"""Finds what changed between two runs."""

from typing import Literal, get_args

from loopcheck.data.display import count
from loopcheck.data.results import CaseResult
from loopcheck.report.matrix import Column, Row, outcome, rows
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


class Comparison:
    """The rows that differ between two columns, by the kind of change, worst first."""

    def __init__(self, before: Column, after: Column) -> None:
        self.columns = [before, after]
        self._catalogue = before.catalogue  # what came after it is listed, and does not count
        self.regressions = 0
        found: dict[Change | None, list[Row]] = {}
        for row in rows(self.columns):
            change, regressed = self._change(*row.cells)
            found.setdefault(change, []).append(row)
            self.regressions += regressed
        self.unchanged = len(found.get(None, ()))
        self.changes: dict[Change, list[Row]] = {
            change: found[change] for change in get_args(Change) if change in found
        }
        # Why the two runs prove nothing, even without a regression.
        runs = {"earlier": before, "later": after}
        self.doubts = [f"the {when} run did not finish" for when in runs if not runs[when].finished]
        if not any(result.was_judged for result in after.results.values()):
            self.doubts.append("the later run judged no case")

    @property
    def fails(self) -> bool:
        return bool(self.regressions or self.doubts)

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
                lines.append(f"  {case_name(case)}  {standing(before)} → {standing(after)}")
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
        if before.verdict == after.verdict == "fail" and self._only_worse(before, after):
            return "worse", True
        if outcome(before) == outcome(after):
            return None, False
        new_rules = {*after.broken_rules} - {*before.broken_rules}
        excused = new_rules <= {*after.rules_added_after(self._catalogue)}
        if new_rules and excused:
            return "failing by newer rules", False
        if before.verdict == after.verdict:
            return "changed rules", not excused
        if after.is_failing and not before.is_failing:
            return "newly failing", True
        if before.is_failing and after.verdict in ("pass", "refused"):
            return "fixed", False
        return "changed verdict", after.is_failing

    def _only_worse(self, before: CaseResult, after: CaseResult) -> bool:
        allowed = {*before.broken_rules, *after.rules_added_after(self._catalogue)}
        grown = after.harm_beyond(before.harm, self._catalogue)
        return bool(grown) and allowed.issuperset(after.broken_rules)


def standing(result: CaseResult | None) -> str:
    """A verdict, with the rules behind it."""
    if result is None:
        return "not run"
    rules = ", ".join(result.broken_rules)
    return one_line(f"{result.verdict} ({rules})") if rules else result.verdict
