"""Reads and writes the files of one run: its baseline, its JSON report and its JUnit XML."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import msgspec
from msgspec.structs import replace

from loopcheck import __version__, files
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data import jsontext, limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import REPORT_FORMAT, CaseResult, Evidence, Report
from loopcheck.data.secrets.hiding import hidden
from loopcheck.data.text import count
from loopcheck.report.text import case_name, describe, headline, one_line
from loopcheck.runner.baseline import load_baseline, owners, save_baseline, updated
from loopcheck.runner.gate import Decision, Gate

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
        self._gates: dict[Path | None, Gate] = {None: Gate(strict=self.strict)}
        self._older: Path | None = None  # the JSON report that was there, set aside

    def start(self) -> None:
        """Find a path that cannot be written before the cases, and not after them."""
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

    def expected(self, file: Path | None) -> Container[tuple[str, str]]:
        """The id and dialect of each case that the baseline in `file` wants played."""
        baseline = self.gate(file).baseline
        return baseline.expected if baseline else ()

    def slim(self, result: CaseResult) -> CaseResult:
        """Only what the summary and these files need, so that a long run stays small."""
        if self.json_file or self.junit_file:
            return result
        return replace(result, evidence=Evidence(), title="", why="", source="", repeat="")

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


def write_junit(report: Report, path: Path, gate: Gate) -> None:
    """One test a result. It fails where `gate` says so; an excused failure is skipped."""
    root = Element("testsuites", name="loopcheck")
    suite = SubElement(root, "testsuite", name=one_line(report.subject) or "loopcheck")
    if report.versions:
        properties = SubElement(suite, "properties")
        for name, version in report.versions.items():
            SubElement(properties, "property", name=one_line(name), value=one_line(version))
    suite.extend([_testcase(result, gate.decide(result)) for result in report.results])
    if not report.finished:  # or a CI service would show the results so far as a pass
        stopped = SubElement(suite, "testcase", classname="loopcheck", name="the run", time="0")
        SubElement(stopped, "error", message="the run did not finish", type="unfinished")
    counted = {"tests": "", "failures": "/failure", "errors": "/error", "skipped": "/skipped"}
    for attribute, child in counted.items():
        suite.set(attribute, str(len(suite.findall(f"testcase{child}"))))
    suite.set("time", f"{sum(result.seconds for result in report.results):.3f}")
    indent(root)
    files.write_atomically(path, tostring(root, encoding="utf-8", xml_declaration=True) + b"\n")


def _testcase(result: CaseResult, decision: Decision) -> Element:
    group, seconds = f"loopcheck.{result.tier}", f"{result.seconds:.3f}"
    case = Element("testcase", classname=group, name=case_name(result), time=seconds)
    if decision.fails:
        tag = "error" if result.verdict == "error" else "failure"
        message = decision.explanation or headline(result)
        kind = one_line(", ".join(result.broken_rules)) or decision.kind
        SubElement(case, tag, message=message, type=kind).text = describe(result)
    elif decision.kind != "ok":
        skipped = SubElement(case, "skipped", message=decision.explanation, type="xfail")
        skipped.text = describe(result)
    elif result.verdict in ("skip", "inconclusive"):
        SubElement(case, "skipped", message=headline(result), type=result.verdict)
    elif result.verdict == "refused" or result.findings:
        SubElement(case, "system-out").text = describe(result)
    return case
