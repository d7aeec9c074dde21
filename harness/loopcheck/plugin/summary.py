"""Gathers results from every worker, to print one summary and to write each file once."""

import json
import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import msgspec
import pytest

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult, Key, Report
from loopcheck.plugin.options import RESULTS
from loopcheck.plugin.project import Project, project_of
from loopcheck.report.run_files import ALL_SKIPPED
from loopcheck.report.text import case_name, summary
from loopcheck.runner.baseline import DEFAULT_BASELINE
from loopcheck.runner.play import Outcome


class SentResult(msgspec.Struct, frozen=True):
    """A result on its way to the process that prints the summary."""

    subject: str
    versions: dict[str, str]
    result: CaseResult
    baseline: str | None  # relative to the project, which may be elsewhere on another machine
    is_loop: bool  # a baseline names no provider, whose address may change from run to run


def record(
    test: pytest.Item, outcome: Outcome, baseline: Path | None, *, is_loop: bool = True
) -> None:
    """Count `outcome` in the summary, and against `baseline` if there is one."""
    project = project_of(test.config)
    name = os.path.relpath(baseline, project.root) if baseline else None
    result = project.files.slim(outcome.result)
    sent = SentResult(outcome.subject, outcome.versions, result, name, is_loop)
    test.stash.setdefault(RESULTS, []).append(json.dumps(msgspec.to_builtins(sent)))


def conclude(session: pytest.Session, texts: list[str]) -> Iterator[str]:
    """Write the files, set the exit status, and give the lines to print."""
    project, status = project_of(session.config), session.exitstatus  # as the tests left it
    files = project.files
    sent = [msgspec.convert(json.loads(text), SentResult) for text in texts]
    sent.sort(key=lambda each: (each.subject, each.result.key, bool(each.baseline)))
    for subject, its_own in groupby(sent, key=lambda each: each.subject):
        results = list({each.result.key: each.result for each in its_own}.values())
        yield f"{subject}: {summary(results)}"
        if all(result.verdict in ("skip", "inconclusive") for result in results):
            session.exitstatus = status or pytest.ExitCode.TESTS_FAILED
            yield ALL_SKIPPED
    stopped = status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
    report = Report(
        subject=", ".join(dict.fromkeys(each.subject for each in sent)),
        versions={name: version for each in sent for name, version in each.versions.items()},
        finished=not (stopped or session.shouldfail or session.shouldstop),
        results=tuple(each.result for each in sent),
    )
    files.write_reports(report)
    if files.json_file and not files.errors:
        yield f"wrote {project.given['json']}"
    is_whole = status == pytest.ExitCode.OK and not _is_narrowed(session.config)
    for name in sorted({each.baseline for each in sent if each.baseline}):
        held = [each for each in sent if each.baseline == name]
        if any(each.result.verdict != "skip" for each in held):
            with files.noting_errors():
                yield from _against_baseline(project, name, held, is_whole)
    for error in files.errors:
        session.exitstatus = pytest.ExitCode.USAGE_ERROR
        yield f"error: {error}"


def _against_baseline(
    project: Project, name: str, sent: list[SentResult], is_whole: bool
) -> Iterator[str]:
    file, results = project.root / name, [each.result for each in sent]
    if project.files.write_baseline:
        _require_agreement(name, results)
        loops, named = {each.subject for each in sent if each.is_loop}, bool(project.settings.loop)
        known = project.files.rewrite_baseline(file, results, loops, named=named, complete=is_whole)
        yield f"{name}: {known}"
        if name == DEFAULT_BASELINE and not project.settings.baseline:
            yield f'To use it, set `baseline = "{name}"` under [tool.loopcheck].'
    yield project.files.gate(file).summary(results)


def _is_narrowed(config: pytest.Config) -> bool:
    """Whether an option or an argument kept some case from being played."""
    options = ("keyword", "markexpr", "deselect", "lf", "stepwise")
    by_option = any(config.getoption(name, None) for name in options)
    return by_option or project_of(config).is_filtered or any("::" in each for each in config.args)


def _require_agreement(name: str, results: list[CaseResult]) -> None:
    seen: dict[Key, object] = {}
    for result in results:
        entry = result.verdict == "skip", result.broken_rules, result.harm
        if result.verdict != "error" and seen.setdefault(result.key, entry) != entry:
            raise LoopcheckError(
                f"{name} was not written: tests disagree on {case_name(result)}. "
                'Give each loop its own, with @pytest.mark.loopcheck(baseline="…")'
            )
