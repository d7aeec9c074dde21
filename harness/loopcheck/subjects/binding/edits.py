"""Changes a text that comes in pieces, and keeps each cut at the corresponding place."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from loopcheck.data.secrets.search import edited


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def moved(place: int, edits: Iterable[Splice]) -> int:
    """Where `place` is after `edits`. A place inside a word stays inside the new one."""
    growth = 0
    for start, end, text in edits:
        if place <= start:
            break
        if place < end:
            share = (place - start) * len(text) // (end - start)
            return start + growth + min(max(share, 1), len(text))
        growth += len(text) - (end - start)
    return place + growth


def in_pieces(pieces: Sequence[str], edits: Sequence[Splice]) -> list[str]:
    if not edits:
        return list(pieces)
    text = edited("".join(pieces), edits)
    ends = [moved(end, edits) for end in accumulate(map(len, pieces))]
    return [text[start:end] for start, end in pairwise([0, *ends])]
