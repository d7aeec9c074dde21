"""Writes and reads the JSON report."""

import json
from pathlib import Path

import msgspec

from loopcheck.data import jsontext, limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import REPORT_FORMAT, Report
from loopcheck.data.secrets.hiding import hidden
from loopcheck.files.reading import naming, read_content
from loopcheck.files.writing import write_atomically, writing


def write_report(report: Report, path: Path) -> None:
    text = json.dumps(hidden(msgspec.to_builtins(report)), ensure_ascii=False, indent=1) + "\n"
    # Only a lone surrogate fails to encode, and Python's escape for one is also JSON's.
    write_atomically(path, text.encode(errors="backslashreplace"))


class ReportFile:
    """The report of a run that has begun. One that is killed leaves no older run's results."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._older: Path | None = None  # set aside, in case the new one cannot be written
        # A pipe, or a link such as /dev/stdout, must get only one document.
        if path.is_symlink() or (path.exists() and not path.is_file()):
            return
        if path.exists():
            with writing(path):
                self._older = path.replace(path.with_name(f".{path.name}.old"))
        self._write(Report(finished=False, results=()))

    def finish(self, report: Report) -> None:
        self._write(report)
        if self._older:
            self._older.unlink(missing_ok=True)

    def _write(self, report: Report) -> None:
        try:
            write_report(report, self._path)
        except OSError:
            if self._older:
                self._older.replace(self._path)
            raise


def read_report(path: Path) -> Report:
    """The report in `path`. Fields beyond the public contract's may be missing."""
    with naming(path):
        try:
            document = jsontext.loads(read_content(path))
        except ValueError as error:
            too_deep = isinstance(error.__context__, RecursionError)
            raise LoopcheckError(limits.TOO_DEEP if too_deep else f"not JSON: {error}") from None
        version = document.get("format") if isinstance(document, dict) else None
        if isinstance(version, int) and version > REPORT_FORMAT:
            raise LoopcheckError(
                f"this report is in format {version}, and this loopcheck reads format "
                f"{REPORT_FORMAT}; upgrade loopcheck"
            )
        try:
            return msgspec.convert(document, Report)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise LoopcheckError(f"not a report that `--json` wrote: {error}") from None
