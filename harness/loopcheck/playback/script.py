"""Turns an attempt's script into the events of a stream, cut short or made endless as it asks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, cycle, pairwise, takewhile
from typing import Any

from msgspec import UNSET

from loopcheck.cassette.schema import Attempt, Deltas
from loopcheck.data.conversation import Call
from loopcheck.data.errors import NotApplicableError
from loopcheck.playback.http import Step
from loopcheck.wire import Dialect, Frame, Script

TICK = 0.01  # endless streams are paced, so that they hog no core
_FRAMES_A_TICK = 8
_LINE_PIECE = b"x" * 16384
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


def script_of(attempt: Attempt, turn: int) -> Script:
    finish = attempt.finish or ("calls" if attempt.calls else "stop")
    calls = []
    for position, call in enumerate(attempt.calls):
        id = _fresh_id(turn, position) if call.id is UNSET else call.id
        calls.append(Call(id, call.name, fragments=_deltas(call.text, attempt.fragment)))
    return Script(
        reasoning=_deltas(attempt.think, attempt.fragment),
        text=_deltas(attempt.say, attempt.fragment),
        calls=calls,
        finish=None if finish == "none" else finish,
        error=attempt.error,
        interleave=attempt.interleave,
        turn=turn,
    )


def scripted_steps(attempt: Attempt, turn: int, dialect: Dialect, eol: bytes) -> Iterator[Step]:
    script = script_of(attempt, turn)
    parts: Iterable[Frame | Step]
    if attempt.endless:
        parts = _endless(attempt.endless, script, dialect, eol)
    elif attempt.truncate in ("text", "arguments"):
        parts = _halved(attempt.truncate, script, dialect, eol)
    elif attempt.truncate == "finish":
        parts = _before(("finish", "done"), dialect.write_stream(script))
    elif attempt.truncate == "done":
        parts = _without_end_marker(dialect.write_stream(script))
    else:
        parts = dialect.write_stream(script)
    encode = dialect.framing.encode
    return (encode(part, eol) if isinstance(part, Frame) else part for part in parts)


@dataclass(frozen=True)
class _Slices(Sequence[str]):
    """Pieces of one size, made on demand: a list would miss the target for memory in scaling.py."""

    text: str
    starts: range

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[str]:
        size = self.starts.step
        return (self.text[start : start + size] for start in self.starts)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]  # writers only iterate


def _deltas(deltas: Deltas, size: int) -> Sequence[str]:
    return _Slices(deltas, range(0, len(deltas), size)) if isinstance(deltas, str) else deltas


def _fresh_id(turn: int, position: int) -> str:
    """Nine letters and digits, which every known server takes."""
    if turn < 99 and position < 999:
        return f"call{turn + 1:02}{position + 1:03}"
    number = turn * len(_DIGITS) ** 4 + position
    return "C" + "".join(_DIGITS[number // len(_DIGITS) ** n % len(_DIGITS)] for n in range(8))


def _before(roles: tuple[str, ...], frames: Iterable[Frame]) -> Iterator[Frame]:
    return takewhile(lambda frame: frame.role not in roles, frames)


def _without_end_marker(frames: Iterable[Frame]) -> Iterator[Frame]:
    finished = False
    for frame in frames:
        if frame.role == "done":
            if finished:
                return
            break
        finished = finished or frame.role == "finish"
        yield frame
    raise NotApplicableError("the dialect has no end marker apart from its finish reason")


def _halved(what: str, script: Script, dialect: Dialect, eol: bytes) -> Iterator[Frame | Step]:
    """The stream up to the middle of its text, or of its last call's arguments."""
    if not (script.text if what == "text" else script.calls):
        raise NotApplicableError(f"the turn has no {what} to cut")
    if what == "text":
        script = replace(script, text=_halves(script.text), calls=(), finish="stop")
    else:
        last = replace(script.calls[-1], fragments=_halves(script.calls[-1].fragments))
        script = replace(script, calls=[*script.calls[:-1], last], finish="calls")
    frames = list(dialect.write_stream(replace(script, interleave=False)))
    role = what if any(frame.role == what for frame in frames) else "call"
    end = max(place for place, frame in enumerate(frames) if frame.role == role)
    yield from frames[:end]
    if script.error:
        yield from (frame for frame in frames if frame.role == "error")
    elif role == "call":  # the dialect sends a call whole, so only its event can be cut
        event = dialect.framing.encode(frames[end], eol)
        yield event[: len(event) // 2]


def _halves(pieces: Sequence[str]) -> list[str]:
    """The pieces up to the middle of their text, and then all the rest as one."""
    whole = "".join(pieces)
    middle = len(whole) // 2
    starts = takewhile(lambda start: start < middle, accumulate(map(len, pieces), initial=0))
    return [whole[start:end] for start, end in pairwise([*starts, middle, len(whole)])]


def _endless(kind: str, script: Script, dialect: Dialect, eol: bytes) -> Iterator[Frame | Step]:
    filler = "and on " * 8
    if kind == "arguments":
        if not script.calls:
            raise NotApplicableError("the turn has no call to go on with")
        quoted = "".join(script.calls[-1].fragments).split('"')
        key = quoted[1] if len(quoted) > 2 else "text"
        last = replace(script.calls[-1], fragments=[f'{{"{key}":"', filler, '"}'])
        script = Script(script.reasoning, script.text, [*script.calls[:-1], last], turn=script.turn)
    elif kind == "text":
        script = Script(script.reasoning, [*script.text, filler], turn=script.turn)
    frames = list(dialect.write_stream(script))
    if kind in ("text", "arguments"):
        if not (places := [place for place, frame in enumerate(frames) if frame.role == kind]):
            raise NotApplicableError(f"the dialect does not stream {kind}")
        end = places[-1 if kind == "text" else -2]
        yield from frames[:end]
        yield from cycle([*[dialect.framing.encode(frames[end], eol)] * _FRAMES_A_TICK, TICK])
    yield from _before(("close", "finish", "done"), frames)
    if kind == "line":
        yield dialect.framing.event_start
        yield from cycle([_LINE_PIECE, TICK])
    elif kind == "keep-alive":
        yield from cycle([dialect.framing.keep_alive(eol), TICK])
