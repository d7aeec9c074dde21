"""Quirks of Chat Completions chunks.

They claim `routing` where a fragment's call is known only by its index, or cannot be known by it.
"""

from functools import partial

from loopcheck.cassette.schema import Attempt
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.strategies.draft import Event, Turn, entries
from loopcheck.strategies.quirks.quirk import CHAT, Family, has_calls, has_parallel_calls, pick

FAMILY = Family()
quirk = partial(FAMILY.quirk, dialects=[CHAT])


def _headers(turn: Turn) -> list[tuple[Event, JSONObject]]:
    return [(event, entry) for event, entry in entries(turn) if event.role == "call"]


def _continuations(turn: Turn) -> list[tuple[JSONObject, JSONObject]]:
    """Each later fragment of a call, with that call's header."""
    headers = [entry for _, entry in _headers(turn)]
    later = (entry for event, entry in entries(turn) if event.role == "arguments")
    return [(entry, headers[entry["index"]]) for entry in later]


def _follow(turn: Turn, header: Event, **fields: JSON) -> Event:
    event = Event(delta={"tool_calls": [{"index": header.call, **fields}]})
    turn.events.insert(turn.events.index(header) + 1, event)
    return event


@quirk("field", "A call's id comes after its header.", fits=has_calls, claims="id header routing")
def id_late(turn: Turn, _knob: int) -> None:
    for event, header in _headers(turn):
        _follow(turn, event, id=header.pop("id"), function={"arguments": ""})


@quirk("field", "Each fragment has a new id.", fits=has_calls, claims="id header routing")
def id_changes(turn: Turn, _knob: int) -> None:
    for number, (entry, _) in enumerate(_continuations(turn)):
        entry["id"] = f"new{turn.number:02}{number:04}"


@quirk("field", "A call's name comes after its header.", fits=has_calls, claims="header routing")
def name_late(turn: Turn, _knob: int) -> None:
    for event, header in _headers(turn):
        named = _follow(turn, event, function={"name": header["function"]["name"]})
        header["function"]["name"] = ""
        named.call, event.call = event.call, None


def _names_can_be_cut(script: Attempt) -> bool:
    """A second piece that starts with the first could be a repeat, or the whole name."""
    names = [call.name for call in script.calls]
    return bool(names) and all(name[2:] and not name[2:].startswith(name[:2]) for name in names)


@quirk("field", "A call's name comes in pieces.", fits=_names_can_be_cut, claims="header routing")
def name_fragmented(turn: Turn, _knob: int) -> None:
    for event, header in _headers(turn):
        name = header["function"]["name"]
        header["function"]["name"] = name[:2]
        _follow(turn, event, function={"name": name[2:]})


@quirk("field", "Every fragment repeats the id, the name or both.", fits=has_calls, claims="header")
def header_repeated(turn: Turn, knob: int) -> None:
    repeated = pick(knob, ("id", "name"), ("name",), ("id",))
    for entry, header in _continuations(turn):
        if "id" in repeated and "id" in header:
            entry["id"] = header["id"]
        if "name" in repeated:
            entry["function"]["name"] = header["function"]["name"]


@quirk("field", "Later fragments have an empty id and name.", fits=has_calls, claims="header")
def blank_fields(turn: Turn, _knob: int) -> None:
    for entry, _ in _continuations(turn):
        entry["id"] = entry["function"]["name"] = ""


@quirk("spec", "Later fragments have a null id and name.", fits=has_calls, claims="header")
def null_fields(turn: Turn, _knob: int) -> None:
    for entry, _ in _continuations(turn):
        entry["id"] = entry["function"]["name"] = None


@quirk("field", "Calls have no `type`.", fits=has_calls)
def type_missing(turn: Turn, _knob: int) -> None:
    for _, header in _headers(turn):
        del header["type"]


@quirk("spec", "A call comes whole, in one chunk.", fits=has_calls, claims="fragments header order")
def whole_calls(turn: Turn, knob: int) -> None:
    for entry, header in _continuations(turn):
        header["function"]["arguments"] += entry["function"]["arguments"]
    turn.drop(lambda event: event.role == "arguments")
    if knob % 2:  # and all calls in the same one
        last = turn.with_role("call")[-1]
        last.delta["tool_calls"] = [header for _, header in _headers(turn)]
        turn.drop(lambda event: event.role == "call" and event is not last)


@quirk(
    "field",
    "Arguments are an object, where the dialect has text.",
    fits=has_calls,
    claims="arguments fragments header order",
)
def arguments_as_object(turn: Turn, _knob: int) -> None:
    for (_, header), call in zip(_headers(turn), turn.script.calls, strict=True):
        header["function"]["arguments"] = call.arguments
    turn.drop(lambda event: event.role == "arguments")


@quirk(
    "field",
    "All calls have index 0.",
    fits=has_parallel_calls,
    claims="index order routing",
    luck=2,
)
def index_all_zero(turn: Turn, _knob: int) -> None:
    for _, entry in entries(turn):
        entry["index"] = 0


@quirk("field", "Fragments have no index.", fits=has_calls, claims="index order routing")
def index_missing(turn: Turn, _knob: int) -> None:
    for _, entry in entries(turn):
        del entry["index"]


@quirk("field", "Indexes start at 1 or -1, or have gaps.", fits=has_calls, claims="index")
def index_shifted(turn: Turn, knob: int) -> None:
    start, step = pick(knob, (1, 1), (-1, 1), (1, 2), (9, 1))
    for _, entry in entries(turn):
        entry["index"] = start + step * entry["index"]


@quirk(
    "hostile",
    "A call's arguments have another index than its header.",
    fits=lambda script: len(script.calls) == 1,
    claims="index id header routing calls",
)
def index_drifts(turn: Turn, _knob: int) -> None:
    for entry, _ in _continuations(turn):
        entry["index"] += 1


@quirk(
    "spec",
    "One delta holds both text and a call.",
    fits=lambda script: bool(script.say and script.calls),
)
def text_with_call(turn: Turn, _knob: int) -> None:
    text = turn.with_role("text")[-1]
    turn.with_role("call")[0].delta.update(text.delta)
    turn.events.remove(text)


@quirk("field", "A finish reason follows every delta.", claims="ending")
def finish_early(turn: Turn, _knob: int) -> None:
    [last] = turn.with_role("finish")
    for event in turn.with_role("text", "call", "arguments"):
        turn.events.insert(turn.events.index(event) + 1, Event(finish=last.finish))


def _chunk(**fields: JSON) -> Event:
    envelope = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "m"}
    return Event(data=envelope | fields)


@quirk("spec", "A last chunk has the usage, and no choices.")
def usage_chunk(turn: Turn, _knob: int) -> None:
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    event = _chunk(choices=[], usage=usage)
    event.role = "done"
    turn.events.insert(-1, event)


@quirk("field", "A content filter adds a chunk with no choices, or a choice with no delta.")
def filter_chunk(turn: Turn, knob: int) -> None:
    if knob % 2:
        choice: JSONObject = {"index": 0, "finish_reason": None, "content_filter_results": {}}
        turn.insert(_chunk(choices=[choice]), knob // 2)
    else:
        blank = _chunk(id="", object="", created=0, model="", choices=[], prompt_filter_results=[])
        turn.events.insert(0, blank)


@quirk("hostile", "A chunk that holds nothing has a field of the wrong type.", once=True)
def odd_chunk(turn: Turn, knob: int) -> None:
    shapes: list[JSON] = [None, [None], [{"index": 0, "delta": None}], "none"]
    turn.insert(_chunk(choices=pick(knob, *shapes)), knob // len(shapes))
