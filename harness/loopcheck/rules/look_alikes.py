"""Tells texts that only look the same from texts that differ, and shows where they differ."""

import html
import json
import re
import unicodedata
from difflib import SequenceMatcher

from msgspec.structs import replace

from loopcheck.data.findings import Finding
from loopcheck.rules.matching import words

_SHORTEST = 12  # a shorter skeleton turns up in other text by chance
_LONGEST = 1 << 16
_ESCAPE = r'\\(?:u[\da-f]{4}|x[\da-f]{2}|[nrtfb"\\])'
_QUOTES = "'\"\u2018\u2019\u201c\u201d"
_DASHES = re.compile("[-\u2010-\u2015]+")


def skeleton(text: str) -> str:
    """What no tidying changes. `text` may be JSON, whose escapes count for nothing."""
    text = html.unescape(html.unescape(text[:_LONGEST].replace('\\"', "")))
    text = unicodedata.normalize("NFKD", re.sub(_ESCAPE, "", text)).casefold()
    seen = (c for c in text if unicodedata.category(c)[0] not in "CMZ" and c <= "\uffff")
    return _DASHES.sub("-", "".join(c for c in seen if c not in _QUOTES))


def resembles(text: str, within: str) -> bool:
    """Whether `within` holds `text`, or other text that looks the same."""
    bare = skeleton(text) if len(text) <= _LONGEST else ""
    return len(bare) >= _SHORTEST and bare in skeleton(within)


def is_quoted(text: str, said: str) -> bool:
    """As JSON or Python does it, which loses nothing."""
    quoted = json.dumps(text), json.dumps(text, ensure_ascii=False), repr(text)
    return any(each[1:-1] in said for each in quoted)


def is_lost(text: str, said: str) -> bool:
    """Whether `said` has nothing like `text`."""
    is_there = text in said or words(text) in words(said) or is_quoted(text, said)
    return not (is_there or resembles(text, said))


def made_visible(finding: Finding) -> Finding:
    """With escapes for the characters in which its two texts differ and yet look alike."""
    expected, actual = finding.expected, finding.actual
    if not (expected and actual):
        return finding
    # Nobody counts spaces by eye, and a summary in one line runs them together.
    space = "\\x20" if expected.split() == actual.split() else " "
    if space == " " and (expected + actual).isascii():
        return finding
    old, new = (re.findall(f"(?s){_ESCAPE}|.", text) for text in (expected, actual))
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    expected = actual = ""
    for kind, start, end, new_start, new_end in changes:
        was, now = "".join(old[start:end]), "".join(new[new_start:new_end])
        if kind != "equal" and skeleton(was) == skeleton(now):
            escaped = (text.encode("ascii", "backslashreplace").decode() for text in (was, now))
            was, now = (text.replace(" ", space) for text in escaped)
        expected, actual = expected + was, actual + now
    return replace(finding, expected=expected, actual=actual)
