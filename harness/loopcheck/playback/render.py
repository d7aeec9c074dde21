"""Turns an attempt into an HTTP response: status, headers, writes, pauses and an ending."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import count, islice, repeat

from msgspec import UNSET
from msgspec.structs import replace

from loopcheck.cassette.schema import Attempt, Cassette, EventDef, MeansDef, RecordedRequest
from loopcheck.cassette.setup import Setup
from loopcheck.data import jsontext
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.names import DIALECTS, DialectName
from loopcheck.data.text import to_bytes
from loopcheck.data.transcript import Exchange
from loopcheck.playback.http import Gap, HttpResponse, Step
from loopcheck.playback.script import TICK, script_of, scripted_steps
from loopcheck.wire import Dialect, Frame
from loopcheck.wire.framing import LINE_ENDS

_OWN_HEADERS = {"connection", "content-length", "keep-alive", "transfer-encoding"}
_ENDLESS_SAMPLE = 40
_INSIDE_CHARACTER = re.compile(rb"(?<=[\xc2-\xf4])")
_SPLITS_PAUSED = 16


class Rendering(HttpResponse):
    steps: Iterator[Step]  # before any content encoding


def render(
    attempt: Attempt, dialect: Dialect, turn: int = 0, *, stream: bool = True, timed: bool = False
) -> Rendering:
    """`stream` is what the request asked for; `timed` keeps a recording's delays."""
    eol = LINE_ENDS[attempt.line_end].encode()
    steps: Iterator[Step]
    if attempt.body is not None:
        body = to_bytes(attempt.body)
        streamed = attempt.status < 400 and (not body or dialect.framing.is_stream(body))
        by_event = streamed and not attempt.chunks
        steps = dialect.framing.split(body) if by_event else iter([body])
    elif attempt.events is not None:
        streamed, steps = True, _literal_steps(attempt.events, dialect, eol)
    elif attempt.status >= 400:
        error = dialect.write_error(attempt.status, attempt.error or "The request failed.")
        streamed, steps = False, iter([jsontext.encode(error)])
    elif stream and attempt.streamed:
        streamed, steps = True, scripted_steps(attempt, turn, dialect, eol)
    else:
        whole = dialect.write_body(script_of(attempt, turn))
        streamed, steps = False, iter([jsontext.encode(whole)])
    headers = {"content-type": dialect.framing.content_type if streamed else "application/json"}
    headers |= {k.lower(): v for k, v in attempt.headers.items() if k.lower() not in _OWN_HEADERS}
    if attempt.gzip:
        headers["content-encoding"] = "gzip"
    ending = "hold" if attempt.endless else attempt.ending
    return Rendering(attempt.status, headers, written(steps, attempt, timed), ending)


def as_script(attempt: Attempt) -> Attempt:
    """What an attempt means, with nothing of how it reached the wire."""
    means = attempt.means or MeansDef(calls=attempt.calls)
    calls = tuple(replace(call, raw=None, id=call.id or UNSET) for call in means.calls)
    return Attempt(say=means.say if attempt.means else attempt.say, calls=calls)


def dialects_of(cassette: Cassette, profile: str | None = None) -> list[DialectName]:
    """The dialects that the cassette allows, that its profile speaks and that can say its turns."""
    return [name for name in cassette.dialects or DIALECTS if _can_say(cassette, name, profile)]


def sample_traffic(setup: Setup) -> list[Exchange]:
    """The bytes of every attempt, once each, with endless streams cut short."""
    turns = enumerate(setup.cassette.turns)
    return [_sample(each, setup.dialect, turn) for turn, first in turns for each in first.attempts]


def _sample(attempt: Attempt, dialect: Dialect, turn: int) -> Exchange:
    rendering, body = render(attempt, dialect, turn), io.BytesIO()
    steps = islice(rendering.steps, _ENDLESS_SAMPLE if attempt.is_endless else None)
    lengths = tuple(body.write(step) for step in steps if isinstance(step, bytes))
    asked = attempt.request or RecordedRequest()
    return Exchange(
        body=body.getvalue(),
        status=rendering.status,
        headers={k: v for k, v in rendering.headers.items() if k != "content-encoding"},
        chunks=lengths,
        ending="hold" if attempt.is_endless else rendering.ending,
        method=asked.method,
        url=asked.url,
        request_headers=dict(asked.headers),
        request_body=None if asked.body is None else to_bytes(asked.body),
    )


def _can_say(cassette: Cassette, name: DialectName, profile: str | None) -> bool:
    try:
        setup = Setup(cassette, name, profile)
        for attempt in (each for turn in setup.turns for each in turn.attempts):
            if not attempt.is_literal:
                coarse = replace(attempt, fragment=1 << 30, writes="event", chunks="")
                _sample(coarse, setup.dialect, 0)
    except NotApplicableError:
        return False
    return True


def _literal_steps(events: Iterable[EventDef], dialect: Dialect, eol: bytes) -> Iterator[Step]:
    for event in events:
        data = _encode(event, dialect, eol)
        pause = event.pause or (TICK if event.times == "forever" else 0)
        for _ in count() if event.times == "forever" else range(event.times):
            yield from (pause, data) if pause else (data,)


def _encode(event: EventDef, dialect: Dialect, eol: bytes) -> bytes:
    if event.raw is not None:
        return to_bytes(event.raw)
    if event.data is not UNSET:
        frame = dialect.frame(event.data)
    else:
        delta = {} if event.delta is UNSET else event.delta
        frame = dialect.delta_frame(delta, None if event.finish is UNSET else event.finish)
    if event.event is not None:
        frame = Frame(frame.data, event.event or None)
    return dialect.framing.encode(frame, eol)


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
