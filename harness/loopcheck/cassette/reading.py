"""Gets a file's content under the size limit, and names the file in whatever goes wrong."""

import codecs
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from loopcheck.data import limits
from loopcheck.data.errors import CassetteError, LoopcheckError

GZIP_MAGIC = b"\x1f\x8b"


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
        raise CassetteError(f"{name}: {error.strerror or error}") from None


def read_content(path: Path) -> bytes:
    """The file's bytes: unpacked if it is gzipped, and as UTF-8 if it has a byte order mark."""
    if path.stat().st_size > limits.FILE_BYTES:
        raise limits.exceeded("the file", limits.FILE_BYTES)
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)  # a pipe or a device has no size to ask for
    if len(data) > limits.FILE_BYTES:
        raise limits.exceeded("the file", limits.FILE_BYTES)
    if data.startswith(GZIP_MAGIC):
        data, whole = inflate(data)
        if not whole:
            raise LoopcheckError("the gzip data stops before its end")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            data = data.decode("utf-16").encode()
        except UnicodeDecodeError as error:
            raise LoopcheckError(f"not valid UTF-16: {error.reason}") from None
    return data.removeprefix(codecs.BOM_UTF8)


def inflate(data: bytes, window: int = zlib.MAX_WBITS | 32) -> tuple[bytes, bool]:
    """Unpack gzip or zlib data as far as it goes, and say whether it was whole."""
    pieces, room = [], limits.FILE_BYTES
    while True:
        unpacker = zlib.decompressobj(window)
        try:
            pieces.append(unpacker.decompress(data, room + 1))
        except zlib.error as error:
            raise LoopcheckError(f"damaged compressed data ({error})") from None
        room -= len(pieces[-1])
        if room < 0:
            raise limits.exceeded("the unpacked data", limits.FILE_BYTES)
        data = unpacker.unused_data
        if not data.startswith(GZIP_MAGIC):
            return b"".join(pieces), unpacker.eof


def decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise LineError(line, "not valid UTF-8; save the file as UTF-8") from None
