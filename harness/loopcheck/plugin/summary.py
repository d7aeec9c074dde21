"""Gathers results from every worker; prints one summary, and writes the baseline and the JSON."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from loopcheck import __version__
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.display import count, printable
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import CaseResult, Evidence, Key, Report
from loopcheck.plugin.hooks import RECORDS
from loopcheck.plugin.options import FILTERS
from loopcheck.plugin.project import project_of
from loopcheck.report.jsonfile import ReportFile
from loopcheck.report.text import case_name, summary
from loopcheck.runner.baseline import DEFAULT_BASELINE, Gate, updated
from loopcheck.runner.baseline.ownership import rewrite_baseline
from loopcheck.runner.outcome import Outcome

_BEST_FIRST = ("skip", "inconclusive", "pass", "refused", "fail", "error")
_UNPROVEN = ("skip", "inconclusive")


class Record(msgspec.Struct, frozen=True):
    """A result on its way to the process that prints the summary."""

    subject: str
    versions: dict[str, str]
    result: CaseResult
    checked: bool  # it counts against the baseline
    baseline: str | None  # relative to the project, which may be elsewhere on another machine
    is_loop: bool  # a baseline names no provider, whose address may change from run to run


def record(
    test: pytest.Item,
    outcome: Outcome,
    checked: bool,
    baseline: Path | None,
    *,
    is_loop: bool = True,
) -> None:
    project, result = project_of(test.config), outcome.result
    if not project.given["json"]:
        result = replace(result, evidence=Evidence(), why="")
    file = os.path.relpath(baseline, project.root) if baseline else None
    entry = Record(outcome.subject, outcome.versions, result, checked, file, is_loop)
    test.stash.setdefault(RECORDS, []).append(json.dumps(msgspec.to_builtins(entry)))


class Summary:
    def __init__(self, session: pytest.Session, records: list[str]) -> None:
        self._session = session
        self._status = session.exitstatus  # as the tests left it
        self._project = project_of(session.config)
        self._records = [msgspec.convert(json.loads(text), Record) for text in records]
        self._records.sort(key=lambda each: (each.subject, each.result.key, each.checked))

    def conclude(self) -> Iterator[str]:
        """Write the files, set the exit status, and give the lines to print."""
        for subject in dict.fromkeys(each.subject for each in self._records):
            results = {r.result.key: r.result for r in self._records if r.subject == subject}
            yield from f"{printable(subject)}: {summary(list(results.values()))}".split("\n")
            if all(result.verdict in _UNPROVEN for result in results.values()):
                self._session.exitstatus = self._session.exitstatus or pytest.ExitCode.TESTS_FAILED
                yield "Every case was skipped, so the run does not pass."
        if self._project.report_file:
            yield from self._noting_errors(self._write_report(self._project.report_file))
        for name in sorted({each.baseline for each in self._records if each.baseline}):
            checked = [each for each in self._records if each.checked and each.baseline == name]
            if any(each.result.verdict != "skip" for each in checked):
                yield from self._noting_errors(self._against_baseline(name, checked))

    def _noting_errors(self, lines: Iterator[str]) -> Iterator[str]:
        try:
            yield from lines
        except (LoopcheckError, OSError) as error:
            self._session.exitstatus = pytest.ExitCode.USAGE_ERROR
            yield printable(f"error: {error}")

    def _write_report(self, file: ReportFile) -> Iterator[str]:
        file.finish(self._report())
        yield printable(f"wrote {self._project.given['json']}")

    def _against_baseline(self, name: str, records: list[Record]) -> Iterator[str]:
        project, settings = self._project, self._project.settings
        file, results = project.root / name, [each.result for each in records]
        baseline = project.baseline(file)
        if project.given["write_baseline"]:
            _require_agreement(name, results)
            loops = sorted({each.subject for each in records if each.is_loop})
            baseline = rewrite_baseline(
                file,
                lambda old: updated(
                    old, results, CATALOGUE_VERSION, strict=settings.strict, complete=self._whole()
                ),
                loops,
                named=bool(settings.loop),
            )
            yield printable(f"{name}: {count(len(baseline.known), 'known failure')}")
            if name == DEFAULT_BASELINE and not settings.baseline:
                yield f'To use it, set `baseline = "{name}"` under [tool.loopcheck].'
        yield Gate(baseline, settings.strict, new_cases=settings.new_cases).summary(results)

    def _whole(self) -> bool:
        """Whether no filter, interruption or broken loop kept a case from being played."""
        config = self._session.config
        filters = ("keyword", "markexpr", "deselect", "lf", "stepwise")
        return not (
            self._status != pytest.ExitCode.OK
            or any(config.getoption(name, None) for name in filters)
            or any(self._project.given[name] for name in FILTERS)
            or any("::" in argument for argument in config.args)
        )

    def _report(self) -> Report:
        """A report holds a case once, so where loops differ it has the one that did worst."""
        ranked = sorted(self._records, key=lambda each: _BEST_FIRST.index(each.result.verdict))
        results = {each.result.key: each.result for each in ranked}
        versions = {name: v for each in self._records for name, v in each.versions.items()}
        stopped = self._status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        return Report(
            subject=", ".join(dict.fromkeys(each.subject for each in self._records)),
            versions={"loopcheck": __version__, **versions},
            catalogue=CATALOGUE_VERSION,
            finished=not (stopped or self._session.shouldfail or self._session.shouldstop),
            results=tuple(results[key] for key in sorted(results)),
        )


def _require_agreement(name: str, results: list[CaseResult]) -> None:
    seen: dict[Key, object] = {}
    for result in results:
        standing = result.verdict == "skip", result.broken_rules, result.harm
        if result.verdict != "error" and seen.setdefault(result.key, standing) != standing:
            raise LoopcheckError(
                f"{name} was not written: tests disagree on {case_name(result)}. "
                'Give each loop its own, with @pytest.mark.loopcheck(baseline="…")'
            )
