"""Gathers results from every worker; prints one summary, and writes the baseline and the JSON."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from loopcheck import __version__
from loopcheck.baseline import DEFAULT_BASELINE, Gate, save_baseline, updated
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.display import count, printable
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import CaseResult, Evidence, Key, Report
from loopcheck.plugin.hooks import RECORDS
from loopcheck.plugin.options import FILTERS
from loopcheck.plugin.project import project_of
from loopcheck.report.jsonfile import write_report
from loopcheck.report.text import case_name, summary
from loopcheck.runner.outcome import Outcome

_BEST_FIRST = ("skip", "inconclusive", "pass", "refused", "fail", "error")


class Record(msgspec.Struct, frozen=True):
    """A result on its way to the process that prints the summary."""

    subject: str
    versions: dict[str, str]
    result: CaseResult
    checked: bool  # it counts against the baseline
    baseline: str | None  # relative to the project, which may be elsewhere on another machine


def record(test: pytest.Item, outcome: Outcome, checked: bool, baseline: Path | None) -> None:
    project, result = project_of(test.config), outcome.result
    if not project.given["json"]:
        result = replace(result, evidence=Evidence(), why="")
    file = os.path.relpath(baseline, project.root) if baseline else None
    entry = Record(outcome.subject, outcome.versions, result, checked, file)
    test.stash.setdefault(RECORDS, []).append(json.dumps(msgspec.to_builtins(entry)))


class Summary:
    def __init__(self, session: pytest.Session, records: list[str]) -> None:
        self._session = session
        self._project = project_of(session.config)
        self._records = [msgspec.convert(json.loads(text), Record) for text in records]
        self._records.sort(key=lambda each: (each.subject, each.result.key, each.checked))

    def conclude(self) -> Iterator[str]:
        """Write the files, and give the lines to print."""
        for subject in dict.fromkeys(each.subject for each in self._records):
            results = {r.result.key: r.result for r in self._records if r.subject == subject}
            yield from f"{printable(subject)}: {summary(list(results.values()))}".split("\n")
        try:
            if file := self._project.given["json"]:
                write_report(self._report(), self._project.folder / file)
            for name in sorted({each.baseline for each in self._records if each.baseline}):
                checked = [r.result for r in self._records if r.checked and r.baseline == name]
                if any(result.verdict != "skip" for result in checked):
                    yield from self._against_baseline(name, checked)
        except (LoopcheckError, OSError) as error:
            self._session.exitstatus = pytest.ExitCode.USAGE_ERROR
            yield printable(f"error: {error}")

    def _against_baseline(self, name: str, results: list[CaseResult]) -> Iterator[str]:
        project, settings = self._project, self._project.settings
        file = project.root / name
        baseline = project.baseline(file)
        if project.given["write_baseline"]:
            _require_agreement(name, results)
            baseline = updated(
                baseline, results, CATALOGUE_VERSION, strict=settings.strict, complete=self._whole()
            )
            save_baseline(baseline, file)
            yield printable(f"{name}: {count(len(baseline.known), 'known failure')}")
            if name == DEFAULT_BASELINE and not settings.baseline:
                yield f'To use it, set `baseline = "{name}"` under [tool.loopcheck].'
        yield Gate(baseline, settings.strict, new_cases=settings.new_cases).summary(results)

    def _whole(self) -> bool:
        """Whether no filter, interruption or broken loop kept a case from being played."""
        config = self._session.config
        filters = ("keyword", "markexpr", "deselect", "lf", "stepwise")
        return not (
            self._session.exitstatus != pytest.ExitCode.OK
            or any(config.getoption(name, None) for name in filters)
            or any(self._project.given[name] for name in FILTERS)
            or any("::" in argument for argument in config.args)
        )

    def _report(self) -> Report:
        """A report holds a case once, so where loops differ it has the one that did worst."""
        ranked = sorted(self._records, key=lambda each: _BEST_FIRST.index(each.result.verdict))
        results = {each.result.key: each.result for each in ranked}
        versions = {name: v for each in self._records for name, v in each.versions.items()}
        stopped = self._session.exitstatus == pytest.ExitCode.INTERRUPTED
        return Report(
            subject=", ".join(dict.fromkeys(each.subject for each in self._records)),
            versions={"loopcheck": __version__, **versions},
            catalogue=CATALOGUE_VERSION,
            finished=not (stopped or self._session.shouldfail or self._session.shouldstop),
            results=tuple(results[key] for key in sorted(results)),
        )


def _require_agreement(name: str, results: list[CaseResult]) -> None:
    seen: dict[Key, list[str]] = {}
    for result in results:
        rules = result.broken_rules
        if result.verdict not in ("skip", "error") and seen.setdefault(result.key, rules) != rules:
            raise LoopcheckError(
                f"{name} was not written: tests disagree on {case_name(result)}. "
                'Give each loop its own, with @pytest.mark.loopcheck(baseline="…")'
            )
