"""Searches a text for many strings at once, and cuts out what was found."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import AnyStr
from urllib.parse import quote

MARKER = "REDACTED"
_FEW = 8  # so many are quicker to look for one by one
_STRIDES = (8, 4, 2, 1)
_LONG_ENOUGH = 8  # for a secret not to turn up by chance inside a word
_WORD_BEFORE = re.compile(r"(?<=\w)(?<!\\[nrt])")
_WORD_AFTER = re.compile(r"\w")

Span = tuple[int, int]


class KnownSecrets:
    """One thread may add while others search.

    A text is cut into pieces of one length, the stride. A secret of twice that length holds a
    whole piece wherever it stands, so one look-up for each piece finds any number of secrets.
    """

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._all: set[str] = set()
        self._few: tuple[str, ...] = ()
        # By stride and piece: where it is in a secret, and that secret's length.
        self._pieces: dict[int, dict[str, frozenset[Span]]] = {stride: {} for stride in _STRIDES}
        self.add(secrets)

    def __contains__(self, secret: str) -> bool:
        return secret in self._all

    def add(self, secrets: Iterable[str]) -> None:
        for spelling in {each for secret in secrets for each in spellings(secret)} - self._all:
            self._all.add(spelling)
            if len(self._few) < _FEW:
                self._few += (spelling,)
                continue
            stride = next(each for each in _STRIDES if 2 * each - 1 <= len(spelling))
            pieces = self._pieces[stride]
            for offset in range(stride):
                piece = spelling[offset : offset + stride]
                pieces[piece] = pieces.get(piece, frozenset()) | {(offset, len(spelling))}

    def find(self, text: str) -> list[Span]:
        return [
            (start, end)
            for start, end in self._occurrences(text)
            if end - start >= _LONG_ENOUGH
            or not (_WORD_BEFORE.match(text, start) or _WORD_AFTER.match(text, end))
        ]

    def _occurrences(self, text: str) -> Iterator[Span]:
        for secret in self._few:
            end = 0
            while (start := text.find(secret, end)) >= 0:
                yield start, (end := start + len(secret))
        for stride, pieces in self._pieces.items():
            places = range(0, len(text), stride) if pieces else ()
            for place in [at for at in places if text[at : at + stride] in pieces]:
                for offset, length in pieces[text[place : place + stride]]:
                    start = place - offset
                    if 0 <= start <= len(text) - length and text[start : start + length] in self:
                        yield start, start + length


def spellings(secret: str) -> set[str]:
    """As it is, in a JSON string, in one inside that, and in a URL."""
    escaped = json.dumps(secret)[1:-1]
    in_json = {escaped, escaped.replace("/", r"\/")}
    nested = {json.dumps(each)[1:-1] for each in in_json}
    return {secret, *in_json, *nested, quote(secret, safe="", errors="replace")} - {""}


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
