"""Cuts secrets out of a body, and leaves its JSON and its chunk lengths sound.

A model echoes a secret a few characters at a time, so the strings of a stream's deltas are
searched as the one text that a client would make of them.
"""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise

from loopcheck.data.jsontext import parse_or_none

MARKER = "REDACTED"

Span = tuple[int, int]
# Finds the secrets in a text. The flag says whether to go by the shapes of well-known keys too.
Finder = Callable[[str, bool], list[Span]]
_Edit = tuple[int, int, str]

# A JSON string and its key. One that is cut short matches too, or each `\"` would start a search.
_STRING = re.compile(r'(?:"(\w++)"\s*+:\s*+)?("(?:[^"\\\r\n]++|\\.)*+(")?)')
_INDEX = re.compile(r'"(?:output_)?index"\s*:\s*(\d+)')
_DATA_LINE = re.compile(r"(?<![^\r\n\ufeff])data:[^\r\n]*")
_DELTA_KEYS = frozenset(
    {
        *("content", "text", "delta", "refusal"),
        *("arguments", "partial_json", "stringValue"),
        *("thinking", "reasoning", "reasoning_content"),
    }
)
# Signed data is random text, in which the shape of a key means nothing.
_SIGNED_KEY = re.compile(r"signature|encrypted", re.IGNORECASE)
_SIGNED = re.compile(r'(?:[sS]ignature|encrypted_\w+)"\s*:\s*"[^"]*')


def scrub(body: bytes, chunks: Sequence[int], find: Finder) -> tuple[bytes, list[int]]:
    """`body` with `MARKER` for each secret, and the new length of each chunk, which may be 0."""
    text, lengths = body.decode(errors="surrogateescape"), list(chunks)
    for search in (_in_deltas, _in_strings, _in_raw_text):
        if edits := sorted(search(text, find)):
            lengths = _moved(lengths, text, edits)
            text = _edited(text, edits)
    return _bytes(text), lengths


def without(text: str, spans: Iterable[Span]) -> str:
    """`text` with `MARKER` in place of each span."""
    return _edited(text, [(start, end, MARKER) for start, end in _merged(spans)])


def _in_deltas(text: str, find: Finder) -> Iterator[_Edit]:
    # Calls may be interleaved, so a delta continues the last one with its key and its indices.
    by_index: dict[object, list[re.Match[str]]] = defaultdict(list)
    by_key: dict[object, list[re.Match[str]]] = defaultdict(list)
    for line in _DATA_LINE.finditer(text):
        indices = tuple(_INDEX.findall(line[0]))
        for string in _STRING.finditer(text, *line.span()):
            if string[3] and string[1] in _DELTA_KEYS:
                by_index[string[1], indices].append(string)
                by_key[string[1]].append(string)
    edits: dict[int, _Edit] = {}
    for strings in (*by_index.values(), *by_key.values()):
        for edit in _across(strings, find):
            edits.setdefault(edit[0], edit)
    return iter(edits.values())


def _across(strings: Sequence[re.Match[str]], find: Finder) -> Iterator[_Edit]:
    values = [_value(string[2]) for string in strings]
    starts = [0, *accumulate(map(len, values))]
    cuts: dict[int, list[_Edit]] = defaultdict(list)
    for start, end in _merged(find("".join(values), True)):
        index, marker = bisect_right(starts, start) - 1, MARKER
        while starts[index] < end:
            cuts[index].append((max(start - starts[index], 0), end - starts[index], marker))
            index, marker = index + 1, ""
    for index, edits in cuts.items():
        yield *strings[index].span(2), _literal(_edited(values[index], edits))


def _in_strings(text: str, find: Finder) -> Iterator[_Edit]:
    @cache
    def cleaned(key: str | None, literal: str) -> str | None:
        value = _value(literal)
        spans = find(value, not _SIGNED_KEY.search(key or ""))
        return _literal(without(value, spans)) if spans else None

    for string in _STRING.finditer(text):
        if string[3] and (literal := cleaned(string[1], string[2])):
            yield *string.span(2), literal


def _in_raw_text(text: str, find: Finder) -> Iterator[_Edit]:
    unsigned = _SIGNED.sub(lambda found: " " * len(found[0]), text)
    spans = find(text, False) + find(unsigned, True)
    return ((start, end, MARKER) for start, end in _merged(spans))


def _value(literal: str) -> str:
    return (parse_or_none(literal) if "\\" in literal else None) or literal[1:-1]


def _literal(value: str) -> str:
    # Lone surrogates go back as the escapes that they came as.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    pieces, position = [], 0
    for start, end, new in edits:
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])


def _moved(lengths: Sequence[int], text: str, edits: Sequence[_Edit]) -> list[int]:
    """The chunks' lengths after `edits`. A boundary inside an edit moves to the edit's end."""
    starts, ends, shifts = [0], [0], [0]  # in bytes
    position = 0
    for start, end, new in edits:
        starts.append(ends[-1] + len(_bytes(text[position:start])))
        ends.append(starts[-1] + len(_bytes(text[start:end])))
        shifts.append(shifts[-1] + len(_bytes(new)) - (ends[-1] - starts[-1]))
        position = end
    boundaries = [0]
    for boundary in accumulate(lengths):
        last = max(bisect_right(starts, boundary - 1) - 1, 0)
        boundaries.append(max(boundary, ends[last]) + shifts[last])
    return [end - start for start, end in pairwise(boundaries)]


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
