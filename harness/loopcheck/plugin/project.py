"""One pytest run: its settings, and its results, which are held to its baselines and summed up."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

import msgspec
import pytest

from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult, Diagnosis, Key, Report
from loopcheck.plugin.options import FILTERS, RESULTS, flag_of, given
from loopcheck.report.causes import cause_lines
from loopcheck.report.diagnoses import describe_diagnosis, merged
from loopcheck.report.run_files import ALL_SKIPPED, RunFiles
from loopcheck.report.summary import summary
from loopcheck.report.text import case_name, describe
from loopcheck.runner.baseline import DEFAULT_BASELINE, updated
from loopcheck.runner.cases import find_cases
from loopcheck.runner.first_contact import Contact
from loopcheck.runner.gate import Decision
from loopcheck.runner.play import Outcome
from loopcheck.runner.pool import AnyLoop
from loopcheck.runner.settings import load_settings, loop_of
from loopcheck.subjects.inprocess import InProcess

_KEY = pytest.StashKey["Project"]()
_PICKING = ("keyword", "markexpr", "deselect", "lf", "stepwise")  # how pytest leaves tests out
# What changes a case's result or how it counts, and so belongs in the command that repeats it.
_REPEATED = (
    *("loop", "command", "in_process", "profile", "reject", "cassettes"),
    *("baseline", "new_cases", "strict", "time_scale"),
)


class SentResult(msgspec.Struct, frozen=True):
    """A result on its way to the process that prints the summary."""

    subject: str
    versions: dict[str, str]
    result: CaseResult
    baseline: str | None  # relative to the project, which may be elsewhere on another machine
    is_loop: bool  # a baseline names no provider, whose address may change from run to run
    diagnosis: Diagnosis | None = None


class Project:
    def __init__(self, config: pytest.Config) -> None:
        self.root, folder = config.rootpath, config.invocation_params.dir
        self.given = options = given(config)
        self.stored_settings = stored = load_settings(self.root)  # without this run's options
        paths = {
            "baseline": options["baseline"] and folder / options["baseline"],
            "cassettes": (*stored.cassettes, *(folder / own for own in options["cassettes"] or ())),
        }
        self.settings = settings = stored.overridden_by(options | paths)
        writes = options["write_baseline"]
        self.files = RunFiles(
            json_file=folder / options["json"] if options["json"] else None,
            baseline_file=settings.baseline or (self.root / DEFAULT_BASELINE if writes else None),
            write_baseline=writes,
            strict=settings.strict,
            new_cases=settings.new_cases,
            write_flag=flag_of("write_baseline"),
        )
        self.is_filtered = any(options[name] for name in FILTERS)
        picked = any(config.getoption(name, None) for name in _PICKING)
        self._is_narrowed = self.is_filtered or picked or any("::" in each for each in config.args)
        self.loop = self.placed(loop_of(settings))
        self.cases = cache(find_cases)
        self.explained: dict[object, str] = {}  # a broken loop: the test that said why
        self.contacts: dict[object, Contact] = {}  # by loop and dialect, once one has failed
        # Whether this run's results replace stored ones.
        self.rewrites = writes or config.getoption("update_snapshots", False)

    def placed(self, loop: AnyLoop) -> AnyLoop:
        """`loop`, in this process if the run asks for that."""
        return InProcess(loop) if self.given["in_process"] else loop

    def record(
        self,
        test: pytest.Item,
        outcome: Outcome,
        baseline: Path | None,
        *,
        is_loop: bool = True,
        diagnosis: Diagnosis | None = None,
    ) -> None:
        """Count `outcome` in the summary, and against `baseline` if there is one."""
        name = os.path.relpath(baseline, self.root) if baseline else None
        result = self.files.slim(outcome.result)
        sent = SentResult(outcome.subject, outcome.versions, result, name, is_loop, diagnosis)
        test.stash.setdefault(RESULTS, []).append(json.dumps(msgspec.to_builtins(sent)))

    def enforce(self, results: Sequence[CaseResult], file: Path | None) -> None:
        """Fail the running test on a failure that the baseline in `file` does not know."""
        __tracebackhide__ = True
        with plainly():
            gate = self.files.gate(file)
        if self.files.write_baseline:  # which accepts a skip too
            results = [result for result in results if result.verdict != "skip"]
            accepted = updated(gate.baseline, results, CATALOGUE_VERSION, strict=gate.strict)
            gate = replace(gate, baseline=accepted)
        decided = [(result, gate.decide(result)) for result in results]
        if failures := [
            describe(result) + (decision.explanation and f"\n  → {decision.explanation}")
            for result, decision in decided
            if decision.fails
        ]:
            raise Failed("\n\n".join(failures))
        if excuses := [decision.explanation for _, decision in decided if decision.kind != "ok"]:
            pytest.xfail("; ".join(dict.fromkeys(excuses)))

    def command(self, item: pytest.Item, dialect: str) -> str:
        """The shell command that runs `item` alone."""
        path, folder = item.path, item.config.invocation_params.dir
        where = [str(path.relative_to(folder) if path.is_relative_to(folder) else path)]
        if item.config.option.pyargs and isinstance(item, pytest.Function):
            module = item.module.__name__
            where = ["--pyargs", f"loopcheck.{module}" if module.startswith("suites.") else module]
        words = ["pytest", *where[:-1], f"{where[-1]}::{item.nodeid.partition('::')[2]}"]
        options = {name: self.given[name] for name in _REPEATED}
        options["dialects"] = dialect if self.given["dialects"] else None
        for name, value in options.items():
            flag = flag_of(name)
            values = value if isinstance(value, list) else [value]
            words += [flag if each is True else f"{flag}={each}" for each in values if each]
        return shlex.join(words)

    def conclude(self, session: pytest.Session, texts: list[str]) -> Iterator[str]:
        """Given every worker's results, write the files, set the exit status, and sum up."""
        files, status = self.files, session.exitstatus  # as the tests left it
        sent = [msgspec.convert(json.loads(text), SentResult) for text in texts]
        sent.sort(key=lambda each: (each.subject, each.result.key, bool(each.baseline)))
        files.diagnoses += [each.diagnosis for each in sent if each.diagnosis]
        for diagnosis in merged(files.diagnoses):
            yield f"{diagnosis.subject}: {describe_diagnosis(diagnosis, with_detail=False)}\n"
        for subject, group in groupby(sent, key=lambda each: each.subject):
            its_own = {each.result.key: each for each in group}
            results = [each.result for each in its_own.values()]
            yield from self._causes(subject, its_own)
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
            yield f"wrote {self.given['json']}"
        is_whole = status == pytest.ExitCode.OK and not self._is_narrowed
        for name in sorted({each.baseline for each in sent if each.baseline}):
            held = [each for each in sent if each.baseline == name]
            if any(each.result.verdict != "skip" for each in held):
                with files.noting_errors():
                    yield from self._against_baseline(name, held, is_whole)
        for error in files.errors:
            session.exitstatus = pytest.ExitCode.USAGE_ERROR
            yield f"error: {error}"

    def _causes(self, subject: str, sent: dict[Key, SentResult]) -> Iterator[str]:
        def decide(result: CaseResult) -> Decision:
            name = sent[result.key].baseline
            decision = self.files.gate(self.root / name if name else None).decide(result)
            return decision._replace(explanation="") if self.files.write_baseline else decision

        results = tuple(each.result for each in sent.values())
        diagnoses = tuple(each for each in self.files.diagnoses if each.subject == subject)
        report = Report(subject=subject, diagnoses=diagnoses, results=results)
        screen = shutil.get_terminal_size() if sys.stdout.isatty() else ()
        with self.files.noting_errors():
            yield from (label + text for _, label, text in cause_lines(report, decide, *screen))

    def _against_baseline(self, name: str, sent: list[SentResult], whole: bool) -> Iterator[str]:
        file, results = self.root / name, [each.result for each in sent]
        if self.files.write_baseline:
            _require_agreement(name, results)
            loops, named = {each.subject for each in sent if each.is_loop}, bool(self.settings.loop)
            known = self.files.rewrite_baseline(file, results, loops, named=named, complete=whole)
            yield f"{name}: {known}"
            if name == DEFAULT_BASELINE and not self.settings.baseline:
                yield f'To use it, set `baseline = "{name}"` under [tool.loopcheck].'
        yield self.files.gate(file).summary(results)


def _require_agreement(name: str, results: list[CaseResult]) -> None:
    seen: dict[Key, object] = {}
    for result in results:
        entry = result.verdict == "skip", result.broken_rules, result.harm
        if result.verdict != "error" and seen.setdefault(result.key, entry) != entry:
            raise LoopcheckError(
                f"{name} was not written: tests disagree on {case_name(result)}. "
                'Give each loop its own, with @pytest.mark.loopcheck(baseline="…")'
            )


def project_of(config: pytest.Config) -> Project:
    if _KEY not in config.stash:
        config.stash[_KEY] = Project(config)
    return config.stash[_KEY]


class Failed(pytest.fail.Exception, AssertionError):  # type: ignore[name-defined, misc]
    """A failure whose message says it all, so pytest shows no traceback."""

    __module__ = "builtins"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.pytrace = False


@contextmanager
def plainly(failure: Callable[[str], BaseException] = Failed) -> Iterator[None]:
    """Show wrong usage as its message alone."""
    try:
        yield
    except (LoopcheckError, OSError) as error:
        raise failure(f"loopcheck: {error}") from None
