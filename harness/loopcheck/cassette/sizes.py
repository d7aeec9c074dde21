"""Works out a cassette's size on the wire without playing it, so that a bomb costs nothing."""

from collections.abc import Iterator

import msgspec

from loopcheck.cassette.mistakes import Mistake
from loopcheck.cassette.schema import Attempt, Cassette, Deltas, EventDef
from loopcheck.cassette.turns import argument_text
from loopcheck.data import limits
from loopcheck.data.jsontext import encode
from loopcheck.files.yaml_reader import Place

_FRAME_BYTES = 8  # the least that framing adds to an event
_ENVELOPE_BYTES = 200  # about what a dialect adds to a delta
_TURN_BYTES = 1024  # about what the opening and the close of a scripted turn take


def check_sizes(cassette: Cassette) -> Iterator[Mistake]:
    """What loopcheck's own reader would refuse is no fair test of a loop, either."""
    opening = cassette.system, cassette.prompt, cassette.history, cassette.messages, cassette.tools
    yield from _within((), "a request with this conversation", _size(opening), limits.REQUEST_BYTES)
    growth = writes = 0
    for index, turn in enumerate(cassette.turns):
        place, plays = ("turns", index), _plays(turn)
        for attempt in turn.attempts:
            text = _length(attempt.think) + _length(attempt.say)
            calls = sum(_length(argument_text(call)) for call in attempt.calls)
            yield from _within(place, "the text of a turn", text, limits.TEXT_BYTES)
            yield from _within(place, "the argument text of a turn", calls, limits.ARGUMENT_BYTES)
            growth += plays * sum(_event_size(e) for e in attempt.events or () if _plays(e) > 1)
            writes += plays * _writes(attempt, text + calls)
        growth += plays * (_size(turn) + _TURN_BYTES) if plays > 1 else 0
        yield from _within(place, "what `times` expands to", growth, limits.EXPANDED_BYTES)
        if writes > limits.WRITES:
            cause = f"the cassette takes more writes than the limit of {limits.WRITES:,}"
            yield Mistake(place, f"{cause}; lower `times`, or raise `fragment` or `writes`")


def _within(place: Place, what: str, size: int, limit: int) -> Iterator[Mistake]:
    if size > limit:
        yield Mistake(place, str(limits.exceeded(what, limit)))


def _writes(attempt: Attempt, scripted: int) -> int:
    """About how many. A `body` that nothing cuts up counts as one, like any recording."""
    scripts = (attempt.think, attempt.say, *map(argument_text, attempt.calls))
    deltas = sum(len(s) // attempt.fragment if isinstance(s, str) else len(s) for s in scripts)
    events, cut = attempt.events or (), 0
    if attempt.chunks:
        cut = len(attempt.chunks.split(maxsplit=limits.WRITES))
    elif (writes := attempt.writes) not in ("event", "whole"):
        size = scripted + len(attempt.body or "") + sum(map(_event_size, events))
        cut = (size + deltas * _ENVELOPE_BYTES) // writes if isinstance(writes, int) else size // 2
    return max(cut, deltas + sum(map(_plays, events)))


def _event_size(event: EventDef) -> int:
    """With all its repeats."""
    content = [part for part in (event.event, event.data, event.delta, event.finish) if part]
    return _plays(event) * (_size(content) + _FRAME_BYTES if event.raw is None else len(event.raw))


def _length(deltas: Deltas) -> int:
    return len(deltas) if isinstance(deltas, str) else sum(map(len, deltas))


def _plays(node: Attempt | EventDef) -> int:
    return 1 if node.times == "forever" else node.times


def _size(value: object) -> int:
    return len(encode(msgspec.to_builtins(value)))
