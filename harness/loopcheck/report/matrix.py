"""Arranges reports as a matrix: a column for each subject, a row for each case."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loopcheck.data.names import Verdict
from loopcheck.data.results import CaseResult, Key, Report


@dataclass
class Column:
    """All the results of one loop or provider."""

    name: str
    versions: dict[str, str] = field(default_factory=dict)
    results: dict[Key, CaseResult] = field(default_factory=dict)
    finished: bool = True
    catalogue: int | None = None

    @classmethod
    def of(cls, name: str, report: Report) -> "Column":
        column = cls(name, catalogue=report.catalogue)
        column.add(report)
        return column

    def add(self, report: Report) -> None:
        self.versions.update(report.versions)
        self.finished &= report.finished
        for result in report.results:
            # Two cassettes can share an id; a failure must not hide behind the other's pass.
            if result.key not in self.results or not self.results[result.key].is_failing:
                self.results[result.key] = result

    def agrees_with(self, report: Report) -> bool:
        """Whether adding `report` would overwrite no version and no outcome."""
        versions = report.versions.items()
        return all(self.versions.get(name, version) == version for name, version in versions) and (
            all(outcome(self.results.get(new.key, new)) == outcome(new) for new in report.results)
        )

    @property
    def totals(self) -> Counter[Verdict]:
        return Counter(result.verdict for result in self.results.values())


class Row(NamedTuple):
    case: CaseResult  # any of the cells, for what they have in common
    cells: tuple[CaseResult | None, ...]

    @property
    def group(self) -> str:
        group, slash, _ = self.case.id.partition("/")
        return group if slash else "ungrouped"

    @property
    def verdicts(self) -> set[Verdict]:
        """Those of the subjects that played the case."""
        return {cell.verdict for cell in self.cells if cell and cell.verdict != "skip"}


def outcome(result: CaseResult) -> tuple[Verdict, list[str]]:
    return result.verdict, result.broken_rules


def merge(reports: Iterable[tuple[str, Report]]) -> list[Column]:
    """One column a subject, from reports and their file names.

    Shards and dialects of one subject join up. Runs that disagree stay apart, named by file.
    """
    by_subject: dict[str, list[Column]] = {}
    for file_name, report in reports:
        subject = report.subject or file_name
        columns = by_subject.setdefault(subject, [])
        if column := next((column for column in columns if column.agrees_with(report)), None):
            column.add(report)
        else:
            columns.append(Column.of(f"{subject} ({file_name})" if columns else subject, report))
    return [column for columns in by_subject.values() for column in columns]


def rows(columns: Sequence[Column]) -> list[Row]:
    cases = {key: result for column in columns for key, result in column.results.items()}
    return [
        Row(cases[key], tuple(column.results.get(key) for column in columns))
        for key in sorted(cases)
    ]
