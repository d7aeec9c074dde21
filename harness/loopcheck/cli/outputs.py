"""Collects a command's results: prints them, has their files written, and sets the exit status."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from loopcheck.cli import INTERRUPTED
from loopcheck.cli.process import interruptible
from loopcheck.data.findings import CaseResult, Report
from loopcheck.report.run_files import ALL_SKIPPED, RunFiles
from loopcheck.report.terminal import Terminal
from loopcheck.runner.baseline import DEFAULT_BASELINE
from loopcheck.runner.ownership import belongs_to, owners
from loopcheck.subjects.base import Subject


@dataclass
class Outputs(RunFiles):
    verbose: bool = False
    show_cases: bool = True  # or else only their causes, unless they are few
    shard: tuple[int, int] = (1, 1)  # the first of one part
    is_whole: bool = False  # every case that the settings choose, apart from the shard

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.write_baseline and not self.baseline_file:
            self.baseline_file = Path(DEFAULT_BASELINE)
        gate = self.gate(self.baseline_file)
        self.terminal = Terminal(self.verbose, gate, self.write_baseline, not self.show_cases)
        self.results: list[CaseResult] = []
        self.report = Report(results=())  # all but the results, as the command learns it
        self._loops: list[str] = []  # a baseline names no provider, whose address may change
        self._named, self._forgot_the_loop = True, False
        self.exit_status = INTERRUPTED

    def note_loop(self, subject: Subject, *, named: bool) -> None:
        """The user has `named` it, unless the reference loop stands in."""
        self.report = Report(subject=subject.name, versions=subject.versions, results=())
        self._loops, self._named = [subject.name], named
        file, baseline = self.baseline_file, self.terminal.gate.baseline
        if file and self.write_baseline:
            owners(file, baseline, self._loops, named=named)  # raises now, and not after the run
        elif baseline and not belongs_to(baseline, subject.name):
            self._forgot_the_loop = not named
            names = ", ".join(baseline.loops)
            self.terminal.note(f"{file} belongs to {names}, and this run plays {subject.name}.")

    def add(self, result: CaseResult) -> None:
        self.results.append(self.slim(result))
        self.terminal.result(result)

    @contextmanager
    def collecting(self, sources: Iterable[Path] = ()) -> Iterator[None]:
        """However the block ends, the results so far are reported."""
        self.start(sources)
        finished, remark, terminal = False, "", self.terminal
        with interruptible() as stops:
            try:
                yield
                finished = True
            except KeyboardInterrupt:
                pass
            finally:
                stops.hold()
                # Before a word is printed, since after SIGHUP there may be no terminal.
                if self.baseline_file and self.write_baseline:
                    with self.noting_errors():
                        remark = self._rewrite(self.baseline_file, finished)
                elif finished and self.is_whole and self.shard == (1, 1):
                    self.settle(self.baseline_file, self.results)
                    terminal.gate = self.gate(self.baseline_file)
                results = tuple(self.results)
                ran_out = finished and self.report.finished  # a cap may have cut it short
                self.write_reports(replace(self.report, finished=ran_out, results=results))
                for error in self.errors:
                    terminal.note(f"Error: {error}")
            report = replace(self.report, diagnoses=tuple(self.diagnoses), results=results)
            failed = self.sum_up(report, remark)
            if not finished:
                terminal.note("Interrupted; these are the results so far.")
            if finished and {result.verdict for result in self.results} == {"skip"}:
                terminal.note(ALL_SKIPPED)
            if self._forgot_the_loop:
                terminal.note("The baseline's loop was not played, so the run does not pass.")
        if finished:
            failed = failed or self._forgot_the_loop or not self.judged_any
            self.exit_status = 2 if self.errors else int(failed)

    def sum_up(self, report: Report, remark: str) -> bool:
        """Print the causes and the closing lines, and say whether the results fail the run."""
        self.terminal.causes(report)  # also those that a rewrite has just accepted
        self.terminal.gate = self.gate(self.baseline_file)
        if remark:
            self.terminal.say(remark)
        return self.terminal.summary(self.results)

    @property
    def judged_any(self) -> bool:
        return any(result.was_judged for result in self.results)

    def _rewrite(self, file: Path, finished: bool) -> str:
        whole, shard = self.is_whole, self.shard
        if not finished:
            return f"{file} was not written: the run did not finish"
        # A small shard may have nothing but skips, and the others wait for it.
        if not (self.judged_any or (whole and shard != (1, 1))):
            return f"{file} was not written: no case was judged"
        known = self.rewrite_baseline(
            file, self.results, self._loops, named=self._named, complete=whole, shard=shard
        )
        return f"{file}: {known}"
