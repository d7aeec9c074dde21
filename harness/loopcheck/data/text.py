"""Operations on text and bytes that Python's own methods lack, or that take too much memory."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import AnyStr

BLOCK_BYTES = 1 << 20
_SURROGATE = re.compile("[\ud800-\udfff]")


def in_blocks(data: AnyStr) -> Iterator[AnyStr]:
    return (data[start : start + BLOCK_BYTES] for start in range(0, len(data), BLOCK_BYTES))


def line_blocks(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Blocks that end where a line ends, each after its offset."""
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + BLOCK_BYTES) + 1 or len(data)
        yield start, data[start:end]
        start = end


def to_bytes(text: str) -> bytes:
    """As UTF-8, with U+DC80 to U+DCFF for raw bytes. Python's encoder would reserve four each."""
    if text.isascii():
        return text.encode()
    try:
        return b"".join([piece.encode(errors="surrogateescape") for piece in in_blocks(text)])
    except UnicodeEncodeError:
        return text.encode(errors="surrogatepass")


def rejoined(text: str, errors: str = "surrogatepass") -> str:
    """Adding two halves of a surrogate pair does not make them one character; this does."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", errors)


def common_length(left: str, right: str) -> int:
    """How many leading characters two strings share. It bisects, since they may be megabytes."""
    lengths = range(1, min(len(left), len(right)) + 1)
    return bisect(lengths, False, key=lambda length: not right.startswith(left[:length]))
