"""Turns untrusted values into short text that is safe to print, and that holds no key."""

import json
import re

from loopcheck.data.jsontext import JSON
from loopcheck.data.secrets.hiding import hide

# Controls, line separators, direction overrides, surrogates, and what XML forbids.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_REACH = 1 << 14  # how far past a cut a secret may go on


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


def show_bytes(data: bytes) -> str:
    """`data` as printable lines, with invalid UTF-8 as escapes."""
    return printable(data.decode(errors="backslashreplace"))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _escaped(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
