"""Where secrets stand in a text, and the text without them."""

import re
from collections.abc import Iterable, Iterator
from typing import AnyStr

MARKER = "REDACTED"

Span = tuple[int, int]


def without(text: str, spans: Iterable[Span]) -> str:
    """`text` with `MARKER` in place of each span."""
    return edited(text, [(start, end, MARKER) for start, end in merged(spans)])


def matches_at(
    openings: Iterable[AnyStr], pattern: re.Pattern[AnyStr], text: AnyStr
) -> Iterator[re.Match[AnyStr]]:
    """`finditer` for a pattern that starts with one of `openings`.

    `find` reaches them three times as fast, which the times in docs/reference/limits.md depend on.
    """
    starts = []
    for opening in openings:
        start = -1
        while (start := text.find(opening, start + 1)) >= 0:
            starts.append(start)
    end = 0
    for start in sorted(starts):
        if start >= end and (found := pattern.match(text, start)):
            end = found.end()
            yield found


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap made one."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start < result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        else:
            result.append((start, end))
    return result


def edited(text: AnyStr, edits: Iterable[tuple[int, int, AnyStr]]) -> AnyStr:
    pieces: list[AnyStr] = []
    position = 0
    for start, end, new in edits:
        pieces += [text[position:start], new]
        position = end
    pieces.append(text[position:])
    return text[:0].join(pieces)
