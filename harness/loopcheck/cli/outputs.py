"""Collects a command's results: prints them, writes the report files, and sets the exit status."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from loopcheck import __version__
from loopcheck.baseline import (
    DEFAULT_BASELINE,
    Baseline,
    Gate,
    load_baseline,
    save_baseline,
    updated,
)
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.cli.signals import INTERRUPTED, interruptible
from loopcheck.data.display import count
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import CaseResult, Evidence, Report
from loopcheck.report.jsonfile import start_report, write_report
from loopcheck.report.junit import write_junit
from loopcheck.report.terminal import Terminal


@dataclass
class Outputs:
    json_file: Path | None = None
    junit_file: Path | None = None
    baseline_file: Path | None = None
    write_baseline: bool = False
    strict: bool = False
    new_cases: bool = False
    verbose: bool = False
    # Filled in as the command learns them.
    subject: str = ""
    versions: dict[str, str] = field(default_factory=dict)
    whole_catalogue: bool = False

    def __post_init__(self) -> None:
        self._results: list[CaseResult] = []
        self._finished = False
        self._interrupted = False
        self._use(self._load_baseline())

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """However the block ends, the results so far are written."""
        if self.json_file:
            start_report(self.json_file)
        try:
            with interruptible():
                yield
            self._finished = True
        except KeyboardInterrupt:
            self._interrupted = True
            self.terminal.note("Interrupted; these are the results so far.")
        finally:
            self._write()
        self.terminal.summary(self._results)
        if self._finished and {result.verdict for result in self._results} == {"skip"}:
            self.terminal.note("Every case was skipped, so the run does not pass.")

    def add(self, result: CaseResult) -> None:
        self.terminal.result(result)
        self._results.append(result if self.json_file or self.junit_file else _slim(result))

    @property
    def exit_status(self) -> int:
        if self._interrupted:
            return INTERRUPTED
        judged = any(result.was_judged for result in self._results)
        return int(not judged or any(self._gate.decide(result).fails for result in self._results))

    def _use(self, baseline: Baseline | None) -> None:
        self._baseline = baseline
        self._gate = Gate(baseline, self.strict, new_cases=self.new_cases)
        self.terminal = Terminal(
            verbose=self.verbose, gate=self._gate, advises=not self.write_baseline
        )

    def _load_baseline(self) -> Baseline | None:
        if self.baseline_file is None and self.write_baseline:
            self.baseline_file = Path(DEFAULT_BASELINE)
        if self.baseline_file is None or (self.write_baseline and not self.baseline_file.exists()):
            return None
        if not self.baseline_file.exists():
            raise LoopcheckError(
                f"{self.baseline_file}: no such baseline; --write-baseline makes it"
            )
        return load_baseline(self.baseline_file)

    def _write(self) -> None:
        if self.write_baseline and self.baseline_file and self._results:
            complete = self._finished and self.whole_catalogue
            baseline = updated(
                self._baseline,
                self._results,
                CATALOGUE_VERSION,
                strict=self.strict,
                complete=complete,
            )
            save_baseline(baseline, self.baseline_file)
            self._use(baseline)
            self.terminal.say(
                f"{self.baseline_file}: {count(len(baseline.known), 'known failure')}"
            )
        report = Report(
            subject=self.subject,
            versions={"loopcheck": __version__, **self.versions},
            catalogue=CATALOGUE_VERSION,
            finished=self._finished,
            results=tuple(sorted(self._results, key=lambda result: result.key)),
        )
        if self.json_file:
            write_report(report, self.json_file)
        if self.junit_file:
            write_junit(report, self.junit_file, self._gate)


def _slim(result: CaseResult) -> CaseResult:
    """Only what the summary and the baseline need, so that a long run stays small."""
    return replace(result, evidence=Evidence(), title="", why="", source="", repeat="")
