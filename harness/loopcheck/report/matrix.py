"""Arranges reports as a matrix: a column for each subject, a row for each case."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from loopcheck.data.names import VERDICTS, Verdict
from loopcheck.data.results import CaseResult, Report


class MatrixRow(NamedTuple):
    case: CaseResult  # any of the cells, for what they have in common
    cells: tuple[CaseResult | None, ...]

    @property
    def group(self) -> str:
        return self.case.id.partition("/")[0] if "/" in self.case.id else "ungrouped"

    @property
    def verdicts(self) -> set[Verdict]:
        """Those of the subjects that played the case."""
        return {cell.verdict for cell in self.cells if cell and cell.verdict != "skip"}


def rows(columns: Sequence[Report]) -> list[MatrixRow]:
    cases = {key: result for column in columns for key, result in column.by_key.items()}
    return [
        MatrixRow(cases[key], tuple(column.by_key.get(key) for column in columns))
        for key in sorted(cases)
    ]


def verdicts_in(columns: Sequence[Report]) -> list[Verdict]:
    return [verdict for verdict in VERDICTS if any(column.totals[verdict] for column in columns)]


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
