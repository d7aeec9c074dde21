"""Writes and reads the JSON report."""

import json
from pathlib import Path

import msgspec

from loopcheck.data import jsontext, limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.files import write_atomically
from loopcheck.data.results import REPORT_FORMAT, Report


def write_report(report: Report, path: Path) -> None:
    text = json.dumps(msgspec.to_builtins(report), ensure_ascii=False, indent=1) + "\n"
    # Only a lone surrogate fails to encode, and Python's escape for one is also JSON's.
    write_atomically(path, text.encode(errors="backslashreplace"))


def read_report(path: Path) -> Report:
    """The report in `path`. Fields beyond the public contract's may be missing."""
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise limits.exceeded(str(path), limits.FILE_BYTES)
        document = jsontext.loads(path.read_bytes())
    except OSError as error:
        raise LoopcheckError(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise LoopcheckError(f"{path}: not JSON: {error}") from error
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int) and version > REPORT_FORMAT:
        raise LoopcheckError(
            f"{path}: report format {version} is newer than format {REPORT_FORMAT}, "
            "which this loopcheck reads; upgrade loopcheck"
        )
    try:
        return msgspec.convert(document, Report)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise LoopcheckError(f"{path}: not a report from `--json`: {error}") from error
