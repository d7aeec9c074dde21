"""Cuts a response's bytes into the writes and pauses in which they are delivered."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import repeat

from loopcheck.cassette.schema import Attempt
from loopcheck.playback.http import Step

_INSIDE_CHARACTER = re.compile(rb"(?<=[\xc2-\xf4])")
_SPLITS_PAUSED = 16


class Gap(float):
    """A pause that only keeps a socket from merging two writes, and so is needless without one."""


def written(steps: Iterator[Step], attempt: Attempt, timed: bool) -> Iterator[Step]:
    """`steps`, cut short and cut into writes as the attempt asks."""
    if isinstance(attempt.truncate, int):
        steps = _first_bytes(steps, attempt.truncate)
    if attempt.chunks:
        steps = _resized(steps, map(int, attempt.chunks.split()))
        if timed and attempt.delays:
            steps = _paused(steps, (float(delay) / 1000 for delay in attempt.delays.split()))
    elif attempt.writes == "mid-character":
        steps = _split_characters(steps)
    elif attempt.writes != "event":
        steps = _resized(steps, repeat(0 if attempt.writes == "whole" else attempt.writes))
    return _paused(steps, repeat(attempt.pause)) if attempt.pause else steps


def gzipped(steps: Iterable[Step], *, finish: bool) -> Iterator[Step]:
    """Each write compressed so that it can be read as soon as it arrives."""
    packer = zlib.compressobj(wbits=31)
    for step in steps:
        if isinstance(step, bytes):
            yield packer.compress(step) + packer.flush(zlib.Z_SYNC_FLUSH)
        else:
            yield step
    if finish:
        yield packer.flush()


def _first_bytes(steps: Iterable[Step], left: int) -> Iterator[Step]:
    for step in steps:
        if left <= 0:
            return
        if isinstance(step, bytes):
            step, left = step[:left], left - len(step)
        yield step


def _resized(steps: Iterable[Step], sizes: Iterator[int]) -> Iterator[Step]:
    """Writes of these sizes up to a 0, then one of the rest. A pause flushes what is before it."""
    size, waiting = next(sizes, 0), 0
    parts: list[bytes] = []  # a bytearray would copy a recorded body, which slows loading.py
    for step in steps:
        if not isinstance(step, bytes):
            yield from (b"".join(parts), step) if waiting else (step,)
            parts, waiting = [], 0
            continue
        parts.append(step)
        waiting += len(step)
        if 0 < size <= waiting:
            held, start = b"".join(parts), 0
            while 0 < size <= waiting - start:
                yield held[start : start + size]
                start, size = start + size, next(sizes, 0)
            parts, waiting = [held[start:]], waiting - start
    if waiting:
        yield b"".join(parts)


def _split_characters(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        if not isinstance(step, bytes):
            yield step
            continue
        for position, piece in enumerate(_INSIDE_CHARACTER.split(step)):
            if 0 < position <= _SPLITS_PAUSED:
                yield Gap(0.005)
            yield piece


def _paused(steps: Iterable[Step], pauses: Iterator[float]) -> Iterator[Step]:
    for step in steps:
        if isinstance(step, bytes) and (pause := next(pauses, 0)):
            yield float(pause)
        yield step
