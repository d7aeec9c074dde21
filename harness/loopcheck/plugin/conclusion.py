"""Ends a pytest run: given every worker's results, it writes the files and sums up."""

import json
import shutil
import sys
from collections.abc import Iterator
from itertools import groupby

import msgspec
import pytest

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult, Key, Report
from loopcheck.plugin.project import Project, SentResult
from loopcheck.report.causes import cause_lines
from loopcheck.report.diagnoses import describe_diagnosis, merged
from loopcheck.report.run_files import ALL_SKIPPED
from loopcheck.report.summary import summary
from loopcheck.report.text import case_name
from loopcheck.runner.baseline import DEFAULT_BASELINE
from loopcheck.runner.gate import Decision

_OK, _FAILED = pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED
_NOT_ACCEPTED = "Some expected failures have a cause that {} does not accept, so the run fails."


def conclude(project: Project, session: pytest.Session, texts: list[str]) -> Iterator[str]:
    """The lines of the summary. It also sets the exit status."""
    files, status = project.files, session.exitstatus  # as the tests left it
    sent = [msgspec.convert(json.loads(text), SentResult) for text in texts]
    sent.sort(key=lambda each: (each.subject, each.result.key, each.checked, bool(each.baseline)))
    finished = status in (_OK, _FAILED) and not (session.shouldfail or session.shouldstop)
    is_whole = finished and not project.is_narrowed
    names = sorted({each.baseline for each in sent if each.baseline})
    by_baseline = {name: [each for each in sent if each.baseline == name] for name in names}
    for name, held in by_baseline.items() if is_whole and not files.write_baseline else ():
        with files.noting_errors():
            if files.settle(project.root / name, [each.result for each in held]):
                session.exitstatus = _FAILED
                yield _NOT_ACCEPTED.format(name)
    files.diagnoses += [each.diagnosis for each in sent if each.diagnosis]
    for diagnosis in merged(files.diagnoses):
        yield f"{diagnosis.subject}: {describe_diagnosis(diagnosis, with_detail=False)}\n"
    subjects = list(dict.fromkeys(each.subject for each in sent))
    for subject, group in groupby(sent, key=lambda each: each.subject):
        its_own = {each.result.key: each for each in group}
        results = [each.result for each in its_own.values()]
        with files.noting_errors():
            if (causes := _causes(project, subject, its_own)) and subjects[1:]:
                yield f"\nThe causes in {subject}:"
            yield from causes
        yield f"{subject}: {summary(results)}"
        if all(result.verdict in ("skip", "inconclusive") for result in results):
            session.exitstatus = status or _FAILED
            yield ALL_SKIPPED
    report = Report(
        subject=", ".join(subjects),
        versions={name: version for each in sent for name, version in each.versions.items()},
        finished=finished,
        results=tuple(each.result for each in sent),
    )
    files.write_reports(report)
    if files.json_file and not files.errors:
        joined = ", with the worst of these loops' results for each case" if subjects[1:] else ""
        yield f"wrote {project.given['json']}{joined}"
    for name, held in by_baseline.items():
        if any(each.result.verdict != "skip" for each in held):
            with files.noting_errors():
                yield from _against_baseline(project, name, held, is_whole and status == _OK)
    for error in files.errors:
        session.exitstatus = pytest.ExitCode.USAGE_ERROR
        yield f"error: {error}"


def _causes(project: Project, subject: str, sent: dict[Key, SentResult]) -> list[str]:
    def decide(result: CaseResult) -> Decision:
        name, checked = sent[result.key].baseline, sent[result.key].checked
        fails, kind, words = project.files.gate(project.root / name if name else None).decide(
            result
        )
        return Decision(fails and checked, kind, "" if project.files.write_baseline else words)

    results = tuple(each.result for each in sent.values())
    diagnoses = tuple(each for each in project.files.diagnoses if each.subject == subject)
    report = Report(subject=subject, diagnoses=diagnoses, results=results)
    screen = shutil.get_terminal_size() if sys.stdout.isatty() else ()
    return [label + text for _, label, text in cause_lines(report, decide, *screen)]


def _against_baseline(
    project: Project, name: str, sent: list[SentResult], whole: bool
) -> Iterator[str]:
    files, file, results = project.files, project.root / name, [each.result for each in sent]
    if files.write_baseline:
        _require_agreement(name, results)
        loops, named = {each.subject for each in sent if each.is_loop}, bool(project.settings.loop)
        yield f"{name}: {files.rewrite_baseline(file, results, loops, named=named, complete=whole)}"
        if name == DEFAULT_BASELINE and not project.settings.baseline:
            yield f'To use it, set `baseline = "{name}"` under [tool.loopcheck].'
    yield files.gate(file).summary(results)


def _require_agreement(name: str, results: list[CaseResult]) -> None:
    seen: dict[Key, object] = {}
    for result in results:
        entry = result.verdict == "skip", result.broken_rules, result.harm
        if result.verdict != "error" and seen.setdefault(result.key, entry) != entry:
            raise LoopcheckError(
                f"{name} was not written: tests disagree on {case_name(result)}. "
                'Give each loop its own, with @pytest.mark.loopcheck(baseline="…")'
            )
