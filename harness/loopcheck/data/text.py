"""Helpers for text: to handle it in little memory, and to show it short, printable and keyless."""

import json
import re
from bisect import bisect
from collections.abc import Iterator
from typing import AnyStr

from loopcheck.data.jsontext import JSON
from loopcheck.data.secrets.hiding import hide

BLOCK_BYTES = 1 << 20
_SURROGATE = re.compile("[\ud800-\udfff]")
# Controls, line separators, direction overrides, surrogates, and what XML forbids.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_REACH = 1 << 14  # how far past a cut a secret may go on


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


def has_half_a_pair(text: str) -> bool:
    return bool(_SURROGATE.search(rejoined(text)))


def squeezed(text: str) -> str:
    return "".join(text.split())


def name_words(name: str) -> list[str]:
    """Of a name such as `getHTTPStatus` or `files.read_all`, in lower case."""
    return [word.lower() for word in _NAME_WORD.findall(name)]


def common_length(left: str, right: str) -> int:
    """How many leading characters two strings share. It bisects, since they may be megabytes."""
    lengths = range(1, min(len(left), len(right)) + 1)
    return bisect(lengths, False, key=lambda length: not right.startswith(left[:length]))


def printable(text: str) -> str:
    """`text` with all that a terminal or an XML parser would act on spelt as an escape."""
    return _escaped(hide(text))


def clip(text: str, width: int = 200) -> str:
    """`text`, with its middle left out where it is longer than `width`."""
    half, unread = width // 2, max(len(text) - 2 * (width + _REACH), 0)
    # Secrets go first, since a part of one would not be recognised.
    text = hide(text[: width + _REACH] + text[-width - _REACH :] if unread else text)
    if len(text) <= width:
        return text
    return f"{text[:half]}…({len(text) + unread - 2 * half:,} more)…{text[-half:]}"


def show(value: JSON, width: int = 200) -> str:
    """`value` as one printable line of JSON."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=repr)
    except (TypeError, ValueError, RecursionError):
        text = f"<{type(value).__name__} that is not JSON>"
    clipped = clip(text, width)
    # What is left after a cut or a redaction is new text, which may give another key away.
    return _escaped(text) if clipped == text else printable(clipped)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _escaped(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
