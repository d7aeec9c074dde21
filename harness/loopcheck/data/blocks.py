"""Walks a large body a block at a time, so that what is made of it never has its full size."""

from collections.abc import Iterator
from typing import AnyStr

BLOCK_BYTES = 1 << 20


def in_blocks(data: AnyStr) -> Iterator[AnyStr]:
    for start in range(0, len(data), BLOCK_BYTES):
        yield data[start : start + BLOCK_BYTES]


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
