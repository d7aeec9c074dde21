"""Gets a file's content under the size limit, and names the file in whatever goes wrong."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from loopcheck.data import limits
from loopcheck.data.errors import CassetteError, LoopcheckError


class LineError(LoopcheckError):
    """A mistake on a known line of a file whose name the caller knows."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@contextmanager
def naming(name: str | Path) -> Iterator[None]:
    """Turn a failure to read into a `CassetteError` that starts with the file's name."""
    try:
        yield
    except CassetteError:
        raise
    except LineError as error:
        raise CassetteError(f"{name}:{error.line}: {error}") from None
    except LoopcheckError as error:
        raise CassetteError(f"{name}: {error}") from None
    except OSError as error:
        other = "" if error.filename in (None, str(name)) else f": {error.filename}"
        raise CassetteError(f"{name}: {error.strerror or error}{other}") from None
    except RecursionError:
        raise CassetteError(f"{name}: {limits.TOO_DEEP}") from None
    except MemoryError:
        raise CassetteError(f"{name}: it needs more than this process's memory limit") from None


def read_content(path: Path) -> bytes:
    """The file's bytes: unpacked if it is gzipped, and as UTF-8 if it is in UTF-16."""
    with path.open("rb") as file:
        data = _read(file, "the file")
    try:
        if data.startswith(b"\x1f\x8b"):
            data = _read(gzip.GzipFile(fileobj=io.BytesIO(data)), "the unpacked data")
        # UTF-8 stays bytes, since a recorded stream may hold some that are invalid.
        if not (encoding := json.detect_encoding(data)).startswith("utf-8"):
            data = data.decode(encoding).encode()
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise LoopcheckError("the gzip data is damaged or stops before its end") from None
    except UnicodeDecodeError as error:
        raise LoopcheckError(f"not valid {encoding.upper()}: {error.reason}") from None
    return data.removeprefix(codecs.BOM_UTF8)


def _read(file: io.BufferedIOBase, what: str) -> bytes:
    if len(data := file.read(limits.FILE_BYTES + 1)) > limits.FILE_BYTES:
        raise limits.exceeded(what, limits.FILE_BYTES)
    return data
