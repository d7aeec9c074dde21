"""Collects a command's results: prints them, writes the report files, and sets the exit status."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from loopcheck import __version__
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.cli.baseline_file import BaselineFile
from loopcheck.cli.signals import INTERRUPTED, interruptible
from loopcheck.data.display import count
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import CaseResult, Evidence, Report
from loopcheck.files.writing import require_writable
from loopcheck.report.jsonfile import ReportFile
from loopcheck.report.junit import write_junit
from loopcheck.report.terminal import Terminal
from loopcheck.runner.baseline import DEFAULT_BASELINE, Baseline, Gate, Shard

_NOT_WRITTEN = 2  # the exit status, as for a file that cannot be read


@dataclass
class Outputs:
    json_file: Path | None = None
    junit_file: Path | None = None
    baseline_file: Path | None = None
    write_baseline: bool = False
    strict: bool = False
    new_cases: bool = False
    verbose: bool = False
    shard: Shard = field(default=Shard(1, 1))
    # Filled in as the command learns them.
    subject: str = ""
    versions: dict[str, str] = field(default_factory=dict)
    whole_catalogue: bool = False  # as the settings have it, and apart from the shard

    def __post_init__(self) -> None:
        self._results: list[CaseResult] = []
        self._finished = False
        self._interrupted = False
        self._forgot_the_loop = False
        self._errors: list[str] = []
        for file in filter(None, (self.json_file, self.junit_file)):
            require_writable(file)
        path = self.baseline_file or (Path(DEFAULT_BASELINE) if self.write_baseline else None)
        self._file = BaselineFile(path, writes=self.write_baseline) if path else None
        self._use(self.baseline)

    @property
    def baseline(self) -> Baseline | None:
        return self._file.baseline if self._file else None

    def claim_baseline(self, *, named: bool) -> None:
        """For the subject, which the user has `named` unless the reference loop stands in."""
        if self._file and (remark := self._file.claim(self.subject, named=named)):
            self._forgot_the_loop = not named
            self.terminal.note(remark)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """However the block ends, the results so far are reported."""
        report_file = ReportFile(self.json_file) if self.json_file else None
        with interruptible() as stops:
            try:
                yield
                self._finished = True
            except KeyboardInterrupt:
                self._interrupted = True
            finally:
                stops.hold()
                # Before a word is printed, since after SIGHUP there may be no terminal.
                remark = self._write(report_file)
                for error in self._errors:
                    self.terminal.note(f"Error: {error}")
            if self._interrupted:
                self.terminal.note("Interrupted; these are the results so far.")
            if remark:
                self.terminal.say(remark)
            self.terminal.summary(self._results)
            if self._finished and {result.verdict for result in self._results} == {"skip"}:
                self.terminal.note("Every case was skipped, so the run does not pass.")
            if self._forgot_the_loop:
                self.terminal.note("The baseline's loop was not played, so the run does not pass.")

    def add(self, result: CaseResult) -> None:
        self._results.append(result if self.json_file or self.junit_file else _slim(result))
        self.terminal.result(result)

    @property
    def exit_status(self) -> int:
        if self._interrupted:
            return INTERRUPTED
        if self._errors:
            return _NOT_WRITTEN
        failed = any(self._gate.decide(result).fails for result in self._results)
        return int(failed or self._forgot_the_loop or not self._judged_any)

    @property
    def _judged_any(self) -> bool:
        return any(result.was_judged for result in self._results)

    def _use(self, baseline: Baseline | None) -> None:
        self._gate = Gate(baseline, self.strict, new_cases=self.new_cases)
        self.terminal = Terminal(
            verbose=self.verbose, gate=self._gate, advises=not self.write_baseline
        )

    def _write(self, report_file: ReportFile | None) -> str:
        """Write each file, whatever happens to the others. Gives a line on the baseline."""
        remark = ""
        with self._noting_errors():
            remark = self._rewrite_baseline()
        report = Report(
            subject=self.subject,
            versions={"loopcheck": __version__, **self.versions},
            catalogue=CATALOGUE_VERSION,
            finished=self._finished,
            results=tuple(sorted(self._results, key=lambda result: result.key)),
        )
        if report_file:
            with self._noting_errors():
                report_file.finish(report)
        if self.junit_file:
            with self._noting_errors():
                write_junit(report, self.junit_file, self._gate)
        return remark

    def _rewrite_baseline(self) -> str:
        if not (self._file and self.write_baseline):
            return ""
        if not self._finished:
            return f"{self._file.path} was not written: the run did not finish"
        # A small shard may have nothing but skips, and the others wait for it.
        if not (self._judged_any or (self.shard.of > 1 and self.whole_catalogue)):
            return f"{self._file.path} was not written: no case was judged"
        baseline = self._file.rewrite(
            self._results, strict=self.strict, complete=self.whole_catalogue, shard=self.shard
        )
        self._use(baseline)
        return f"{self._file.path}: {count(len(baseline.known), 'known failure')}"

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        try:
            yield
        except (LoopcheckError, OSError) as error:
            self._errors.append(str(error))


def _slim(result: CaseResult) -> CaseResult:
    """Only what the summary and the baseline need, so that a long run stays small."""
    return replace(result, evidence=Evidence(), title="", why="", source="", repeat="")
