"""Sets runs side by side: a column for each, a row for each case, and what changed in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from loopcheck.cassette.catalogue import FAIR_SINCE
from loopcheck.data.findings import CaseResult, Key, Report
from loopcheck.data.names import VERDICTS, Verdict
from loopcheck.data.text import count
from loopcheck.report.text import case_name, one_line

Cell = CaseResult | None  # None where that run did not play the case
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
_FEW = 3


class MatrixRow(NamedTuple):
    case: CaseResult  # any of the cells, for what they have in common
    cells: list[Cell]

    @property
    def group(self) -> str:
        return self.case.id.partition("/")[0] if "/" in self.case.id else "ungrouped"


def rows(columns: Sequence[Report]) -> list[MatrixRow]:
    cases = {key: result for column in columns for key, result in column.by_key.items()}
    return [MatrixRow(cases[k], [each.by_key.get(k) for each in columns]) for k in sorted(cases)]


def verdicts_in(columns: Sequence[Report]) -> list[Verdict]:
    return [verdict for verdict in VERDICTS if any(column.totals[verdict] for column in columns)]


def differing(columns: Sequence[Report]) -> set[str]:
    """The ids of the cases on which two subjects differ, or which one fails and no other plays."""
    cases: dict[str, dict[int, dict[Key, Verdict]]] = {}
    for number, column in enumerate(columns):
        for key, result in column.by_key.items():
            if result.verdict != "skip":
                cases.setdefault(result.id, {}).setdefault(number, {})[key] = result.verdict
    return {id for id, played in cases.items() if _differ(*played.values())}


def _differ(*subjects: dict[Key, Verdict]) -> bool:
    if len(subjects) == 1:
        return not {"fail", "error"}.isdisjoint(subjects[0].values())
    return any(
        any(one[key] != other[key] for key in shared)
        if (shared := one.keys() & other.keys())
        else {*one.values()} != {*other.values()}  # they have no dialect in common
        for one, other in combinations(subjects, 2)
    )


def same_outcome(one: CaseResult, other: CaseResult) -> bool:
    return (one.verdict, one.broken_rules) == (other.verdict, other.broken_rules)


def merge(reports: Iterable[tuple[str, Report]]) -> list[Report]:
    """One report a subject, from reports and their file names.

    Shards and dialects of one subject join up. Runs that disagree stay apart, named by file.
    """
    by_subject: dict[str, list[Report]] = {}
    for file_name, report in reports:
        subject = report.subject or file_name
        columns = by_subject.setdefault(subject, [])
        for position, column in enumerate(columns):
            if joined := _joined(column, report):
                columns[position] = joined
                break
        else:
            name = f"{subject} ({file_name})" if columns else subject
            columns.append(replace(report, subject=name))
    return [column for columns in by_subject.values() for column in columns]


def _joined(old: Report, new: Report) -> Report | None:
    """None if that would overwrite a version or an outcome."""
    versions, finished = old.versions | new.versions, old.finished and new.finished
    agree = all(same_outcome(old.by_key.get(each.key, each), each) for each in new.results)
    if not agree or versions != new.versions | old.versions:
        return None
    return replace(old, versions=versions, finished=finished, results=old.results + new.results)


class RunComparison:
    """The rows that differ between two runs, by the kind of change, worst first."""

    def __init__(self, before: Report, after: Report) -> None:
        self._catalogue = before.catalogue  # what came after it is listed, and does not count
        self.regressed: set[Key] = set()
        self._unasked = _profiles_played_unasked(before, after)
        found: dict[Change | None, list[MatrixRow]] = {}
        for row in rows([before, after]):
            change, regressed = self._change(*row.cells)
            found.setdefault(change, []).append(row)
            if regressed:
                self.regressed.add(row.case.key)
        self.regressions = len(self.regressed)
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
            # Another catalogue adds and drops dozens of cases, which would bury the rest.
            quiet = [
                row
                for row in changed
                if change in ("added", "gone") and not any(c and c.is_failing for c in row.cells)
            ]
            unlisted = {row.case.key for row in quiet[_FEW:]} - self.regressed
            for row in (row for row in changed if row.case.key not in unlisted):
                mark = "  ◀ regression" if row.case.key in self.regressed else ""
                verdicts, *harm = self.explanation(row)
                lines.append(f"  {case_name(row.case)}  {verdicts}{mark}")
                lines += (f"    {line}" for line in harm)
            if unlisted:
                lines.append(f"  … and {len(unlisted):,} more that do not fail")
            lines.append("")
        return "\n".join([*lines, self.summary()])

    def explanation(self, row: MatrixRow) -> list[str]:
        """A line on the verdicts, and one on the harm if it grew; none if nothing changed."""
        before, after = row.cells
        change, _ = self._change(before, after)
        lines = [" → ".join(map(verdict_with_rules, row.cells))] if change else []
        if change == "worse" and before and after:
            lines.append(one_line(after.harm_beyond(before.harm, self._catalogue)))
        return lines

    def _change(self, before: Cell, after: Cell) -> tuple[Change | None, bool]:
        """The kind of change, and whether it is a regression."""
        if before and before.since and not after and before.profile in self._unasked:
            return "gone", False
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


def _profiles_played_unasked(before: Report, after: Report) -> set[str]:
    """An older catalogue played every server's cases, beside the many of the chosen profile."""
    if not (before.catalogue or 0) < FAIR_SINCE <= (after.catalogue or 0):
        return set()
    ranked = Counter(result.profile for result in before.results).most_common()
    return {profile for profile, _ in ranked[1:]} - {"default"}


def verdict_with_rules(result: Cell) -> str:
    if result is None:
        return "not run"
    rules = ", ".join(result.broken_rules)
    return one_line(f"{result.verdict} ({rules})") if rules else result.verdict
