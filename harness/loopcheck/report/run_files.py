"""Holds one run to its baselines, and writes the reports that it leaves."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from loopcheck import __version__, files
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data import jsontext, limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import REPORT_FORMAT, CaseResult, Diagnosis, Evidence, Report
from loopcheck.data.secrets.hiding import hidden
from loopcheck.data.text import count
from loopcheck.report.diagnoses import merged
from loopcheck.report.junit import write_junit
from loopcheck.rules.causes import with_causes
from loopcheck.runner.baseline import load_baseline, save_baseline, updated
from loopcheck.runner.gate import Gate
from loopcheck.runner.ownership import owners

ALL_SKIPPED = "Every case was skipped, so the run does not pass."


@dataclass
class RunFiles:
    """The baselines that a run is held to, and the reports that it leaves."""

    json_file: Path | None = None
    junit_file: Path | None = None
    baseline_file: Path | None = None  # a test may name another
    write_baseline: bool = False
    strict: bool = False
    new_cases: bool = False
    write_flag: str = "--write-baseline"

    def __post_init__(self) -> None:
        self.errors: list[str] = []  # why a file was not written
        self.diagnoses: list[Diagnosis] = []
        self._gates: dict[Path | None, Gate] = {None: Gate(strict=self.strict)}
        self._older: Path | None = None  # the JSON report that was there, set aside

    def start(self, sources: Iterable[Path] = ()) -> None:
        """Before the cases, refuse a path that cannot be written or that the run reads from."""
        taken = [files.real_path(each) for each in (self.baseline_file, *sources) if each]
        for report in map(files.real_path, filter(None, (self.json_file, self.junit_file))):
            is_case = report.suffix not in (".json", ".xml") and report.is_file()
            if report in taken or (is_case and any(each in report.parents for each in taken)):
                raise LoopcheckError(f"this run also uses {report}; write the report elsewhere")
            taken.append(report)
        for file in (self.json_file, self.junit_file, self.write_baseline and self.baseline_file):
            if file:
                files.require_writable(file)
        # A killed run must leave no older run's results; but a pipe or a link gets one document.
        path = self.json_file
        if path and not path.is_symlink() and (path.is_file() or not path.exists()):
            with files.writing(path), suppress(FileNotFoundError):
                self._older = path.replace(path.with_name(f".{path.name}.old"))
            self._write_json(Report(finished=False, results=()), path)

    def gate(self, file: Path | None) -> Gate:
        """Holds results to the baseline in `file`, which only a run that writes it may lack."""
        if file and file not in self._gates:
            if self.write_baseline:
                files.require_writable(file)
            elif not file.exists():
                raise LoopcheckError(f"{file}: no such baseline; {self.write_flag} makes it")
            baseline = load_baseline(file) if file.exists() else None
            self._gates[file] = Gate(baseline, self.strict, self.new_cases)
        return self._gates[file]

    def settle(self, file: Path | None, results: Sequence[CaseResult]) -> bool:
        """Hold a whole run to the causes that it shows. True if that makes more cases fail."""
        before = self.gate(file)
        after = self._gates[file] = before.after(results)
        return any(after.decide(each).fails and not before.decide(each).fails for each in results)

    def expected(self, file: Path | None) -> Container[tuple[str, str]]:
        """The id and dialect of each case that the baseline in `file` wants played."""
        baseline = self.gate(file).baseline
        return baseline.expected if baseline else ()

    @property
    def keeps_evidence(self) -> bool:
        return bool(self.json_file or self.junit_file)

    def slim(self, result: CaseResult) -> CaseResult:
        """Only what the summary and these files need, so that a long run stays small."""
        if self.keeps_evidence:
            return result
        evidence = Evidence(ending=result.evidence.ending if result.is_failing else "")
        return replace(result, evidence=evidence, title="", why="", source="", repeat="")

    def rewrite_baseline(
        self,
        file: Path,
        results: Sequence[CaseResult],
        loops: Iterable[str],
        *,
        named: bool,
        complete: bool,
        shard: tuple[int, int] = (1, 1),
    ) -> str:
        """Accept the results of `loops` into `file`, and say how many failures it then knows."""
        with files.locked(file):  # another shard may have written since this run read it
            old = load_baseline(file) if file.exists() else None
            new = updated(
                old, results, CATALOGUE_VERSION, strict=self.strict, complete=complete, shard=shard
            )
            new = new.owned_by(owners(file, old, loops, named=named))
            if new != old:  # or else the file keeps its layout and its comments
                save_baseline(new, file)
        self._gates[file] = Gate(new, self.strict, self.new_cases)
        return count(len(new.known), "known failure")

    def write_reports(self, report: Report) -> None:
        """Write each, whatever happens to the other."""
        versions = {"loopcheck": __version__, **report.versions}
        results = tuple(report.by_key[key] for key in sorted(report.by_key))
        report = replace(report, versions=versions, catalogue=CATALOGUE_VERSION, results=results)
        report = with_causes(replace(report, diagnoses=merged(self.diagnoses)))
        if self.json_file:
            with self.noting_errors():
                self._write_json(report, self.json_file)
                if self._older:
                    self._older.unlink(missing_ok=True)
        if self.junit_file:
            with self.noting_errors():
                write_junit(report, self.junit_file, self.gate(self.baseline_file))

    def _write_json(self, report: Report, path: Path) -> None:
        try:
            write_report(report, path)
        except OSError:
            if self._older:
                self._older.replace(path)
            raise

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        try:
            yield
        except (LoopcheckError, OSError) as error:
            self.errors.append(str(error))


def write_report(report: Report, path: Path) -> None:
    text = json.dumps(hidden(msgspec.to_builtins(report)), ensure_ascii=False, indent=1) + "\n"
    # Only a lone surrogate fails to encode, and Python's escape for one is also JSON's.
    files.write_atomically(path, text.encode(errors="backslashreplace"))


def read_report(path: Path) -> Report:
    """The report in `path`. Fields beyond the public contract's may be missing."""
    with files.naming(path):
        try:
            document = jsontext.loads(files.read_content(path))
        except ValueError as error:
            too_deep = isinstance(error.__context__, RecursionError)
            raise LoopcheckError(limits.TOO_DEEP if too_deep else f"not JSON: {error}") from None
        version = document.get("format") if isinstance(document, dict) else None
        if isinstance(version, int) and version > REPORT_FORMAT:
            raise LoopcheckError(f"this report is in the newer format {version}; upgrade loopcheck")
        try:
            return msgspec.convert(document, Report)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise LoopcheckError(f"not a report that `--json` wrote: {error}") from None
