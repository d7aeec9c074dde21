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
    opening = (cassette.system, cassette.prompt, cassette.history, cassette.messages)
    if _size((*opening, cassette.tools)) > limits.REQUEST_BYTES:
        yield _exceeded((), "a request with this conversation and its tools", limits.REQUEST_BYTES)
    growth = writes = 0
    for index, turn in enumerate(cassette.turns):
        place, attempts = ("turns", index), turn.attempts
        for attempt in attempts:
            yield from _script_sizes(attempt, place)
        growth += _growth(turn)
        if growth > limits.EXPANDED_BYTES:
            yield _exceeded(place, "what `times` expands to", limits.EXPANDED_BYTES)
        writes += _plays(turn) * sum(map(_writes, attempts))
        if writes > limits.WRITES:
            cause = f"the cassette takes more writes than the limit of {limits.WRITES:,}"
            yield Mistake(place, f"{cause}; lower `times`, or raise `fragment` or `writes`")


def _script_sizes(attempt: Attempt, place: Place) -> Iterator[Mistake]:
    """What loopcheck's own reader would refuse is no fair test of a loop."""
    if _length(attempt.think) + _length(attempt.say) > limits.TEXT_BYTES:
        yield _exceeded(place, "the text of a turn", limits.TEXT_BYTES)
    if sum(_length(argument_text(call)) for call in attempt.calls) > limits.ARGUMENT_BYTES:
        yield _exceeded(place, "the argument text of a turn", limits.ARGUMENT_BYTES)


def _growth(turn: Attempt) -> int:
    """About how many bytes `times` adds to a turn."""
    events = (event for attempt in turn.attempts for event in attempt.events or ())
    growth = sum(_plays(event) * _event_size(event) for event in events if _plays(event) > 1)
    return _plays(turn) * (growth + _size(turn) + _TURN_BYTES) if _plays(turn) > 1 else growth


def _writes(attempt: Attempt) -> int:
    """About how many. A `body` that nothing cuts up counts as one, like any recording."""
    if attempt.chunks:
        cut = len(attempt.chunks.split(maxsplit=limits.WRITES))
    elif isinstance(attempt.writes, int):
        cut = (_content_size(attempt) + _deltas(attempt) * _ENVELOPE_BYTES) // attempt.writes
    else:
        cut = _content_size(attempt) // 2 if attempt.writes == "mid-character" else 0
    return max(cut, _deltas(attempt) + sum(map(_plays, attempt.events or ())))


def _deltas(attempt: Attempt) -> int:
    scripts = (attempt.think, attempt.say, *map(argument_text, attempt.calls))
    return sum(len(each) // (attempt.fragment if isinstance(each, str) else 1) for each in scripts)


def _content_size(attempt: Attempt) -> int:
    texts = (attempt.body or "", attempt.think, attempt.say, *map(argument_text, attempt.calls))
    events = (_plays(event) * _event_size(event) for event in attempt.events or ())
    return sum(map(_length, texts)) + sum(events)


def _event_size(event: EventDef) -> int:
    if event.raw is not None:
        return len(event.raw)
    content = [part for part in (event.event, event.data, event.delta, event.finish) if part]
    return _size(content) + _FRAME_BYTES


def _length(deltas: Deltas) -> int:
    return len(deltas) if isinstance(deltas, str) else sum(map(len, deltas))


def _plays(node: Attempt | EventDef) -> int:
    return 1 if node.times == "forever" else node.times


def _size(value: object) -> int:
    return len(encode(msgspec.to_builtins(value)))


def _exceeded(place: Place, what: str, limit: int) -> Mistake:
    return Mistake(place, str(limits.exceeded(what, limit)))
