"""Finds what changed between two runs."""

from typing import Literal, get_args

from loopcheck.data.display import count
from loopcheck.data.results import CaseResult
from loopcheck.report.matrix import Column, Row, outcome, rows
from loopcheck.report.text import case_name, one_line

Change = Literal["newly failing", "changed rules", "fixed", "changed verdict", "added", "gone"]


class Comparison:
    """The rows that differ between two columns, by the kind of change, worst first."""

    def __init__(self, before: Column, after: Column) -> None:
        self.columns = [before, after]
        found: dict[Change | None, list[Row]] = {}
        for row in rows(self.columns):
            found.setdefault(_change(*row.cells), []).append(row)
        self.unchanged = len(found.get(None, ()))
        self.changes: dict[Change, list[Row]] = {
            change: found[change] for change in get_args(Change) if change in found
        }
        self.regressions = sum(_is_worse(*row.cells) for group in found.values() for row in group)

    def summary(self) -> str:
        counts = [f"{len(changed):,} {change}" for change, changed in self.changes.items()]
        counts.append(f"{self.unchanged:,} unchanged")
        return f"{', '.join(counts)}; {count(self.regressions, 'regression')} in all"

    def text(self) -> str:
        lines = []
        for change, changed in self.changes.items():
            lines.append(f"{change} ({len(changed):,})")
            for row in changed:
                lines.append(f"  {case_name(row.case)}  {' → '.join(map(standing, row.cells))}")
            lines.append("")
        lines += [f"{one_line(run.name)} stopped early" for run in self.columns if not run.finished]
        return "\n".join([*lines, self.summary()])


def standing(result: CaseResult | None) -> str:
    """A verdict, with the rules behind it."""
    if result is None:
        return "not run"
    rules = ", ".join(result.broken_rules)
    return one_line(f"{result.verdict} ({rules})") if rules else result.verdict


def _change(before: CaseResult | None, after: CaseResult | None) -> Change | None:
    if before is None:
        return "added"
    if after is None:
        return "gone"
    if outcome(before) == outcome(after):
        return None
    if before.verdict == after.verdict:
        return "changed rules"
    if after.is_failing and not before.is_failing:
        return "newly failing"
    if before.is_failing and after.verdict in ("pass", "refused"):
        return "fixed"
    return "changed verdict"


def _is_worse(before: CaseResult | None, after: CaseResult | None) -> bool:
    """Whether a case that both runs played fails in a way that it did not before."""
    if before is None or after is None or not after.is_failing:
        return False
    return before.verdict != after.verdict or not {*after.broken_rules} <= {*before.broken_rules}
