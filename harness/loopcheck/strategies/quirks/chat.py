"""Quirks of Chat Completions chunks.

They claim `routing` where a fragment's call is known only by its index, or cannot be known by it.
"""

from functools import partial

from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.strategies.drafts import EventDraft, TurnDraft
from loopcheck.strategies.quirks.quirk import CHAT, Quirk

quirk = partial(Quirk, dialects=CHAT, fits="calls")


def _entries(*events: EventDraft) -> list[JSONObject]:
    """What the events have in `tool_calls`."""
    return [entry for event in events if event.delta for entry in event.delta.get("tool_calls", ())]


def _headers(turn: TurnDraft) -> list[tuple[EventDraft, JSONObject]]:
    return [(event, entry) for event in turn.with_role("call") for entry in _entries(event)]


def _continuations(turn: TurnDraft) -> list[tuple[JSONObject, JSONObject]]:
    """Each later fragment of a call, with that call's header."""
    headers = _entries(*turn.with_role("call"))
    return [(entry, headers[entry["index"]]) for entry in _entries(*turn.with_role("arguments"))]


def _follow(turn: TurnDraft, header: EventDraft, **fields: JSON) -> EventDraft:
    event = EventDraft(delta={"tool_calls": [{"index": header.call, **fields}]})
    turn.insert_after(header, event)
    return event


@quirk("field", claims="id header routing")
def id_late(turn: TurnDraft) -> None:
    for event, header in _headers(turn):
        _follow(turn, event, id=header.pop("id"), function={"arguments": ""})


@quirk("field", fault="id-changed", claims="id header routing")
def id_changes(turn: TurnDraft) -> None:
    for number, (entry, _) in enumerate(_continuations(turn)):
        entry["id"] = f"new{turn.number:02}{number:04}"


@quirk("field", claims="header routing")
def name_late(turn: TurnDraft) -> None:
    for event, header in _headers(turn):
        named = _follow(turn, event, function={"name": header["function"]["name"]})
        header["function"]["name"] = ""
        named.call, event.call = event.call, None


@quirk("field", fault="name-late", fits="divisible-names", claims="header routing")
def name_fragmented(turn: TurnDraft) -> None:
    for event, header in _headers(turn):
        name = header["function"]["name"]
        header["function"]["name"] = name[:2]
        _follow(turn, event, function={"name": name[2:]})


@quirk("field", claims="header")
def header_repeated(turn: TurnDraft) -> None:
    repeated = turn.pick(("id", "name"), ("name",), ("id",))
    for entry, header in _continuations(turn):
        if "id" in repeated and "id" in header:
            entry["id"] = header["id"]
        if "name" in repeated:
            entry["function"]["name"] = header["function"]["name"]


@quirk("field", fault="header-repeated", claims="header")
def blank_fields(turn: TurnDraft) -> None:
    for entry, _ in _continuations(turn):
        entry["id"] = entry["function"]["name"] = ""


@quirk("spec", claims="header")
def null_fields(turn: TurnDraft) -> None:
    for entry, _ in _continuations(turn):
        entry["id"] = entry["function"]["name"] = None


@quirk("field")
def type_missing(turn: TurnDraft) -> None:
    for _, header in _headers(turn):
        del header["type"]


@quirk("spec", fault="shared-chunk", claims="fragments header order")
def whole_calls(turn: TurnDraft) -> None:
    """A call comes whole, in one chunk."""
    for entry, header in _continuations(turn):
        header["function"]["arguments"] += entry["function"]["arguments"]
    turn.drop("arguments")
    if turn.pick(False, True):  # and all calls in the same one
        *earlier, last = turn.with_role("call")
        last.delta["tool_calls"] = _entries(*earlier, last)
        turn.events = [event for event in turn.events if event not in earlier]


@quirk("field", fault="arguments-not-text", claims="arguments fragments header order")
def arguments_as_object(turn: TurnDraft) -> None:
    for (_, header), call in zip(_headers(turn), turn.script.calls, strict=True):
        header["function"]["arguments"] = call.arguments
    turn.drop("arguments")


@quirk("field", fault="index-reused", fits="parallel", claims="index order routing", luck=2)
def index_all_zero(turn: TurnDraft) -> None:
    for entry in _entries(*turn.events):
        entry["index"] = 0


@quirk("field", claims="index order routing")
def index_missing(turn: TurnDraft) -> None:
    for entry in _entries(*turn.events):
        del entry["index"]


@quirk("field", fault="index-irregular", claims="index")
def index_shifted(turn: TurnDraft) -> None:
    start, step = turn.pick((1, 1), (-1, 1), (1, 2), (9, 1))
    for entry in _entries(*turn.events):
        entry["index"] = start + step * entry["index"]


@quirk("hostile", fault="index-drift", fits="one-call", claims="index id header routing calls")
def index_drifts(turn: TurnDraft) -> None:
    for entry, _ in _continuations(turn):
        entry["index"] += 1


@quirk("spec", fault="shared-chunk", fits="text-and-calls")
def text_with_call(turn: TurnDraft) -> None:
    """One delta holds both text and a call."""
    text = turn.with_role("text")[-1]
    turn.with_role("call")[0].delta.update(text.delta)
    turn.events.remove(text)


@Quirk("field", CHAT, claims="ending")
def finish_early(turn: TurnDraft) -> None:
    [last] = turn.with_role("finish")
    for event in turn.with_role("text", "call", "arguments"):
        turn.insert_after(event, EventDraft(finish=last.finish))


def _chunk(**fields: JSON) -> JSONObject:
    envelope = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "m"}
    return envelope | fields


@Quirk("spec", CHAT, "empty-chunk")
def usage_chunk(turn: TurnDraft) -> None:
    """A last chunk has the usage, and no choices."""
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    turn.events.insert(-1, EventDraft("done", _chunk(choices=[], usage=usage)))


@Quirk("field", CHAT, "empty-chunk")
def filter_chunk(turn: TurnDraft) -> None:
    """A content filter adds a chunk with no choices, or a choice with no delta."""
    if turn.pick(False, True):
        choice: JSONObject = {"index": 0, "finish_reason": None, "content_filter_results": {}}
        turn.insert(EventDraft(data=_chunk(choices=[choice])))
    else:
        blank = _chunk(id="", object="", created=0, model="", choices=[], prompt_filter_results=[])
        turn.events.insert(0, EventDraft(data=blank))


@Quirk("hostile", CHAT, "odd-shape", once=True)
def odd_chunk(turn: TurnDraft) -> None:
    choices: JSON = turn.pick([None], "none", None, [{"index": 0, "delta": None}])
    turn.insert(EventDraft(data=_chunk(choices=choices)))
