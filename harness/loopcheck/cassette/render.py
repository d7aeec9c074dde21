"""Turns an attempt into an HTTP response: status, headers, writes, pauses and an ending."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, repeat

from msgspec import UNSET
from msgspec.structs import replace

from loopcheck.cassette.scenario import Scenario
from loopcheck.cassette.schema import Attempt, Cassette, EventDef, Meaning
from loopcheck.cassette.script import TICK, Step, script_of, scripted_steps
from loopcheck.data import jsontext
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.names import DIALECTS, DialectName, Ending
from loopcheck.data.traffic import Recorded
from loopcheck.wire import Dialect, Frame, is_stream, sse
from loopcheck.wire.blocks import to_bytes

_LINE_ENDS = {"lf": b"\n", "crlf": b"\r\n", "cr": b"\r"}
_FRAMING_HEADERS = {"connection", "content-length", "keep-alive", "transfer-encoding"}
_INSIDE_CHARACTER = re.compile(rb"(?<=[\xc2-\xf4])")
_EVENT = re.compile(rb".*?(?:\r\n\r\n|\n\n|\r\r)|.+", re.DOTALL)
_SPLIT_PAUSE = 0.005  # without it, some clients merge two writes and never see the split
_SPLITS_PAUSED = 16
_ENDLESS_SAMPLE = 40


@dataclass(frozen=True, slots=True)
class Rendering:
    status: int
    headers: dict[str, str]
    steps: Iterator[Step]  # before any content encoding
    ending: Ending


def render(
    attempt: Attempt, dialect: Dialect, turn: int = 0, *, stream: bool = True, timed: bool = False
) -> Rendering:
    """`stream` is what the request asked for; `timed` keeps a recording's delays."""
    eol = _LINE_ENDS[attempt.line_end]
    steps: Iterator[Step]
    if attempt.body is not None:
        body = to_bytes(attempt.body)
        streamed = attempt.status < 400 and (not body or is_stream(body))
        by_event = streamed and not attempt.chunks
        steps = (found[0] for found in _EVENT.finditer(body)) if by_event else iter([body])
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
    if isinstance(attempt.truncate, int):
        steps = _first_bytes(steps, attempt.truncate)
    headers = {"content-type": "text/event-stream" if streamed else "application/json"}
    headers |= {
        k.lower(): v for k, v in attempt.headers.items() if k.lower() not in _FRAMING_HEADERS
    }
    if attempt.gzip:
        headers["content-encoding"] = "gzip"
    ending = "hold" if attempt.endless else attempt.ending
    return Rendering(attempt.status, headers, _written(steps, attempt, timed), ending)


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


def as_script(attempt: Attempt) -> Attempt:
    """What an attempt means, with nothing of how it reached the wire."""
    means = attempt.means or Meaning(calls=attempt.calls)
    calls = tuple(replace(call, raw=None, id=call.id or UNSET) for call in means.calls)
    return Attempt(say=means.say if attempt.means else attempt.say, calls=calls)


def dialects_of(cassette: Cassette, profile: str | None = None) -> list[DialectName]:
    """The dialects that the cassette allows, that its profile speaks and that can say its turns."""
    return [name for name in cassette.dialects or DIALECTS if _can_say(cassette, name, profile)]


def sample_traffic(scenario: Scenario) -> list[Recorded]:
    """The bytes of every attempt, once each, with endless streams cut short."""
    traffic = []
    for turn, first in enumerate(scenario.cassette.turns):
        for attempt in (first, *first.retries):
            rendering = render(attempt, scenario.dialect, turn)
            endless = _is_endless(attempt)
            steps = islice(rendering.steps, _ENDLESS_SAMPLE if endless else None)
            body = io.BytesIO()
            lengths = tuple(body.write(step) for step in steps if isinstance(step, bytes))
            asked = attempt.request
            traffic.append(
                Recorded(
                    body=body.getvalue(),
                    status=rendering.status,
                    headers={k: v for k, v in rendering.headers.items() if k != "content-encoding"},
                    chunks=lengths,
                    ending="hold" if endless else rendering.ending,
                    method=asked.method if asked else "POST",
                    url=asked.url if asked else "",
                    request_headers=asked.headers if asked else {},
                    request_body=to_bytes(asked.body) if asked and asked.body is not None else None,
                )
            )
    return traffic


def _can_say(cassette: Cassette, name: DialectName, profile: str | None) -> bool:
    try:
        scenario = Scenario(cassette, name, profile)
        for turn in scenario.turns:
            for attempt in (turn, *turn.retries):
                if attempt.body is None and attempt.events is None:
                    coarse = replace(attempt, fragment=1 << 30, writes="event", chunks="")
                    steps = render(coarse, scenario.dialect).steps
                    for _ in islice(steps, _ENDLESS_SAMPLE if attempt.endless else None):
                        pass
    except NotApplicableError:
        return False
    return True


def _is_endless(attempt: Attempt) -> bool:
    return bool(attempt.endless) or any(event.times == "forever" for event in attempt.events or ())


def _literal_steps(events: Iterable[EventDef], dialect: Dialect, eol: bytes) -> Iterator[Step]:
    for event in events:
        data = (
            to_bytes(event.raw)
            if event.raw is not None
            else sse.encode(_frame(event, dialect), eol)
        )
        if event.times == "forever":
            while True:
                yield from (event.pause or TICK, data)
        elif event.pause:
            for _ in range(event.times):
                yield from (event.pause, data)
        else:
            yield from repeat(data, event.times)


def _frame(event: EventDef, dialect: Dialect) -> Frame:
    if event.data is not UNSET:
        frame = dialect.frame(event.data)
    else:
        frame = dialect.delta_frame(
            {} if event.delta is UNSET else event.delta,
            None if event.finish is UNSET else event.finish,
        )
    return frame if event.event is None else Frame(frame.data, event.event or None)


def _first_bytes(steps: Iterable[Step], left: int) -> Iterator[Step]:
    for step in steps:
        if left <= 0:
            return
        if isinstance(step, bytes):
            step, left = step[:left], left - len(step)
        yield step


def _written(steps: Iterator[Step], attempt: Attempt, timed: bool) -> Iterator[Step]:
    """`steps`, cut into the writes that the attempt asks for."""
    if attempt.chunks:
        steps = _resized(steps, map(int, attempt.chunks.split()))
        if timed and attempt.delays:
            steps = _paused(steps, (float(delay) / 1000 for delay in attempt.delays.split()))
    elif attempt.writes == "mid-character":
        steps = _split_characters(steps)
    elif attempt.writes != "event":
        steps = _resized(steps, () if attempt.writes == "whole" else repeat(attempt.writes))
    return _paused(steps, repeat(attempt.pause)) if attempt.pause else steps


def _resized(steps: Iterable[Step], sizes: Iterable[int]) -> Iterator[Step]:
    """Writes of the given sizes, then one of what is left. A pause flushes what came before it."""
    sizes = iter(sizes)
    size, held = next(sizes, None), b""
    parts: list[bytes] = []
    waiting = 0
    for step in steps:
        if not isinstance(step, bytes):
            yield from (b"".join(parts), step) if waiting else (step,)
            parts, waiting = [], 0
            continue
        parts.append(step)
        waiting += len(step)
        if size is not None and waiting >= size:
            held, start = b"".join(parts), 0
            while size is not None and waiting - start >= size:
                yield held[start : start + size]
                start, size = start + size, next(sizes, None)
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
                yield _SPLIT_PAUSE
            yield piece


def _paused(steps: Iterable[Step], pauses: Iterator[float]) -> Iterator[Step]:
    for step in steps:
        if isinstance(step, bytes) and (pause := next(pauses, 0)):
            yield float(pause)
        yield step
