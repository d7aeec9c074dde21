"""The order in which each dialect's events come. What is vital is what its SDK relies on."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from loopcheck.data.jsontext import JSONObject
from loopcheck.data.text import show
from loopcheck.rules.published.walk import Departure
from loopcheck.wire.shapes import as_list, as_object, only, text_at


class NumberedEvent(NamedTuple):
    number: int  # from 1, as the stream rules count
    name: str
    data: JSONObject

    @property
    def kind(self) -> str:
        return text_at(self.data, "type")


_Events = Sequence[NumberedEvent]


def _chat(events: _Events) -> Iterator[Departure]:
    chunks = [(e, c) for e in events for c in map(as_object, as_list(e.data.get("choices")))]
    if chunks and not any(text_at(choice.get("delta"), "role") for _, choice in chunks):
        yield Departure("role", "no delta has a role", False, chunks[0][0].number)
    ids = {text_at(event.data, "id"): event.number for event, _ in reversed(chunks)}
    if len(ids.keys() - {""}) > 1:
        yield Departure("", "the chunks do not share one id", False, max(ids.values()))


def _messages(events: _Events) -> Iterator[Departure]:
    events = [each for each in events if each.kind.startswith(("message_", "content_block_"))]
    for event in events:
        if event.name != event.kind:  # the SDKs drop an event whose name they do not know
            yield Departure("", "an event is not named after its type", True, event.number)
    yield from _opening(events, "message_start")
    yield from _nesting(events, "index", "content_block_start", "content_block_stop")


def _responses(events: _Events) -> Iterator[Departure]:
    events = [each for each in events if each.kind.startswith("response.")]
    yield from _opening(events, "response.created")
    yield from _nesting(
        events, "output_index", "response.output_item.added", "response.output_item.done"
    )
    last, parts = -1, set()
    for number, name, data in events:
        kind = data["type"]
        if name and name != kind:
            yield Departure("", "an event is not named after its type", False, number)
        if (sequence := only(int, data.get("sequence_number"))) is not None:
            if sequence <= last:
                yield Departure("", "sequence_number does not grow", False, number)
            last = sequence
        part = only(int, data.get("output_index")), only(int, data.get("content_index"))
        if kind == "response.content_part.added":
            parts.add(part)
        elif kind == "response.output_text.delta" and None not in part and part not in parts:
            words = f"{kind} comes before response.content_part.added"
            yield Departure("start", words, True, number)


def _opening(events: _Events, first: str) -> Iterator[Departure]:
    if events and events[0].kind != first:
        words = f"the stream opens with {show(events[0].kind, 60)}, not with {first}"
        yield Departure("", words, True, events[0].number)


def _nesting(events: _Events, key: str, start: str, stop: str) -> Iterator[Departure]:
    """Each block or item starts at the next index, takes its events, and stops."""
    if any(each.kind in (start, stop) and only(int, each.data.get(key)) is None for each in events):
        return  # the field is reported, and without it there is no order to judge
    started: dict[int, int] = {}  # the event at which each index did
    stopped: set[int] = set()
    for event in events:
        if (index := only(int, event.data.get(key))) is None:
            continue
        if event.kind == start:
            if index != len(started):  # the SDKs append to a list, and then look the index up
                words = f"{start} has {key} {index}, where {len(started)} is next"
                yield Departure("start", words, True, event.number)
            started[index] = event.number
            stopped.discard(index)
        elif index not in started:
            yield Departure("start", f"{event.kind} comes before {start}", True, event.number)
        elif index in stopped:  # too late for a client that acts on the stop, if it adds anything
            words = f"{event.kind} comes after {stop}"
            yield Departure("", words, event.kind.endswith("delta"), event.number)
        elif event.kind == stop:
            stopped.add(index)
    for index in started.keys() - stopped:
        yield Departure(
            stop.removeprefix("response."), f"{stop} never comes", False, started[index]
        )


ORDERS: dict[str, Callable[[_Events], Iterator[Departure]]] = {
    "openai-chat": _chat,
    "anthropic-messages": _messages,
    "openai-responses": _responses,
}
