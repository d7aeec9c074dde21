"""Turns an attempt's script into the events of a stream, cut short or made endless as it asks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile
from typing import overload

from msgspec import UNSET

from loopcheck.cassette.schema import Attempt, Deltas
from loopcheck.cassette.turns import argument_text
from loopcheck.data.conversation import Call
from loopcheck.data.errors import NotApplicableError
from loopcheck.wire import Dialect, Frame, Script

Step = bytes | float  # something to write, or seconds to wait

TICK = 0.01  # endless streams are paced, so that they hog no core
_FRAMES_A_TICK = 8
_LINE_PIECE = b"x" * 16384
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


def script_of(attempt: Attempt, turn: int) -> Script:
    finish = attempt.finish or ("calls" if attempt.calls else "stop")
    return Script(
        reasoning=_deltas(attempt.think, attempt.fragment),
        text=_deltas(attempt.say, attempt.fragment),
        calls=[
            Call(
                _fresh_id(turn, position) if call.id is UNSET else call.id,
                call.name,
                fragments=_deltas(argument_text(call), attempt.fragment),
            )
            for position, call in enumerate(attempt.calls)
        ],
        finish=None if finish == "none" else finish,
        error=attempt.error,
        interleave=attempt.interleave,
        turn=turn,
    )


def scripted_steps(attempt: Attempt, turn: int, dialect: Dialect, eol: bytes) -> Iterator[Step]:
    script = script_of(attempt, turn)
    if attempt.endless:
        return _endless(attempt.endless, script, dialect, eol)
    if attempt.truncate in ("text", "arguments"):
        return _halved(attempt.truncate, script, dialect, eol)
    frames: Iterable[Frame] = dialect.write_stream(script)
    if attempt.truncate == "finish":
        frames = takewhile(lambda frame: frame.role not in ("finish", "done"), frames)
    elif attempt.truncate == "done":
        frames = _without_end_marker(frames)
    return (dialect.framing.encode(frame, eol) for frame in frames)


class _Slices(Sequence[str]):
    """Text in pieces of one size, made on demand: a list would cost many times the text."""

    def __init__(self, text: str, size: int) -> None:
        self._text, self._size = text, size
        self._starts = range(0, len(text), size)

    def __len__(self) -> int:
        return len(self._starts)

    def __iter__(self) -> Iterator[str]:
        return (self._text[start : start + self._size] for start in self._starts)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self._text[start : start + self._size] for start in self._starts[index]]
        start = self._starts[index]
        return self._text[start : start + self._size]


def _deltas(deltas: Deltas, size: int) -> Sequence[str]:
    return _Slices(deltas, size) if isinstance(deltas, str) else deltas


def _fresh_id(turn: int, position: int) -> str:
    """Nine letters and digits, which every known server takes."""
    if turn < 99 and position < 999:
        return f"call{turn + 1:02}{position + 1:03}"
    number = turn * len(_DIGITS) ** 4 + position
    return "C" + "".join(_DIGITS[number // len(_DIGITS) ** n % len(_DIGITS)] for n in range(8))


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


def _halved(what: str, script: Script, dialect: Dialect, eol: bytes) -> Iterator[Step]:
    """The stream up to the middle of its text, or of its last call's arguments."""
    if not (script.text if what == "text" else script.calls):
        raise NotApplicableError(f"the turn has no {what} to cut")
    pieces = script.text if what == "text" else script.calls[-1].fragments
    whole = "".join(pieces)
    middle = len(whole) // 2
    halves = [*_first(pieces, middle), whole[middle:]]
    if what == "text":
        script = Script(script.reasoning, halves, error=script.error, turn=script.turn)
    else:
        last = script.calls[-1]
        calls = [*script.calls[:-1], Call(last.id, last.name, fragments=halves)]
        script = Script(
            script.reasoning, script.text, calls, "calls", script.error, turn=script.turn
        )
    frames = list(dialect.write_stream(script))
    roles = [frame.role for frame in frames]
    role = what if what in roles else "call"
    end = len(roles) - 1 - roles[::-1].index(role)
    yield from (dialect.framing.encode(frame, eol) for frame in frames[:end])
    if script.error:
        yield from (dialect.framing.encode(frame, eol) for frame in frames if frame.role == "error")
    elif role == "call":  # the dialect sends a call whole, so only its event can be cut
        event = dialect.framing.encode(frames[end], eol)
        yield event[: len(event) // 2]


def _first(pieces: Iterable[str], characters: int) -> Iterator[str]:
    for piece in pieces:
        if characters <= 0:
            return
        yield piece[:characters]
        characters -= len(piece)


def _endless(kind: str, script: Script, dialect: Dialect, eol: bytes) -> Iterator[Step]:
    filler = "and on " * 8
    if kind == "arguments":
        if not script.calls:
            raise NotApplicableError("the turn has no call to go on with")
        last = script.calls[-1]
        opening = f'{{"{_first_key(last)}":"'
        call = Call(last.id, last.name, fragments=[opening, filler, '"}'])
        script = Script(script.reasoning, script.text, [*script.calls[:-1], call], turn=script.turn)
    elif kind == "text":
        script = Script(script.reasoning, [*script.text, filler], turn=script.turn)
    frames = list(dialect.write_stream(script))
    if kind in ("text", "arguments"):
        places = [place for place, frame in enumerate(frames) if frame.role == kind]
        if not places:
            raise NotApplicableError(f"the dialect does not stream {kind}")
        end = places[-1 if kind == "text" else -2]
        opening_frames, again = (
            frames[:end],
            [dialect.framing.encode(frames[end], eol)] * _FRAMES_A_TICK,
        )
    else:
        opening_frames = list(
            takewhile(lambda f: f.role not in ("close", "finish", "done"), frames)
        )
        again = {"keep-alive": [dialect.framing.keep_alive(eol)], "line": [_LINE_PIECE]}.get(
            kind, []
        )
    yield from (dialect.framing.encode(frame, eol) for frame in opening_frames)
    if kind == "line":
        yield dialect.framing.event_start
    while again:
        yield from chain(again, [TICK])


def _first_key(call: Call) -> str:
    quoted = "".join(call.fragments).split('"')
    return quoted[1] if len(quoted) > 2 else "text"
