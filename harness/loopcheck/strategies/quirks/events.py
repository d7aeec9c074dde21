"""Quirks of the events of the Anthropic, Responses and Gemini dialects."""

from msgspec import UNSET

from loopcheck.strategies.draft import Event, Turn
from loopcheck.strategies.quirks.quirk import (
    ANTHROPIC,
    CHAT,
    GEMINI,
    RESPONSES,
    Family,
    has_calls,
    has_parallel_calls,
)

FAMILY = Family()
quirk = FAMILY.quirk


@quirk(
    "field",
    "The arguments are in the block's start, and no delta follows.",
    dialects=[ANTHROPIC],
    fits=has_calls,
    claims="arguments",
)
def input_in_block_start(turn: Turn, _knob: int) -> None:
    for event, call in zip(turn.with_role("call"), turn.script.calls, strict=True):
        event.data["content_block"]["input"] = call.arguments
    turn.drop(lambda event: event.role == "arguments")


@quirk(
    "field",
    "Every block has index 0.",
    dialects=[ANTHROPIC],
    fits=has_parallel_calls,
    claims="index",
)
def block_index_reused(turn: Turn, _knob: int) -> None:
    for event in turn.events:
        if "index" in event.data:
            event.data["index"] = 0


@quirk(
    "hostile", "No block is stopped.", dialects=[ANTHROPIC], fits=has_calls, claims="index ending"
)
def block_stop_missing(turn: Turn, _knob: int) -> None:
    turn.drop(lambda event: event.role == "close")


@quirk(
    "field",
    "The arguments come only in the closing events.",
    dialects=[RESPONSES],
    fits=has_calls,
)
def arguments_only_in_done(turn: Turn, _knob: int) -> None:
    turn.drop(lambda event: event.role == "arguments")


@quirk(
    "field",
    "No item is closed before the response is.",
    dialects=[RESPONSES],
    fits=has_calls,
    claims="ending",
)
def item_done_missing(turn: Turn, _knob: int) -> None:
    turn.drop(lambda event: event.role == "close")


@quirk("field", "Each event of an item has another item id.", dialects=[RESPONSES])
def item_id_rotates(turn: Turn, _knob: int) -> None:
    for number, event in enumerate(turn.events):
        if "item_id" in event.data:
            event.data["item_id"] += f"r{number}"


@quirk("hostile", "The completed response lists no output.", dialects=[RESPONSES], claims="ending")
def completed_without_output(turn: Turn, _knob: int) -> None:
    turn.events[-1].data["response"]["output"] = []


@quirk("spec", "A ping, or an event of a type yet to come.", dialects=[ANTHROPIC, RESPONSES])
def unknown_event(turn: Turn, knob: int) -> None:
    kind = "ping" if turn.case.dialect.name == ANTHROPIC and knob % 2 else "progress_note"
    turn.insert(Event(data={"type": kind}, name=kind), knob // 2)


@quirk(
    "field",
    "A part names the call, and a nameless one has its arguments.",
    dialects=[GEMINI],
    fits=has_calls,
    claims="ending",
)
def args_follow_name(turn: Turn, _knob: int) -> None:
    for event in turn.with_role("call"):
        call = event.delta[0]["functionCall"]
        if call["args"]:
            later = Event("arguments", delta=[{"functionCall": {"args": call["args"]}}])
            turn.events.insert(turn.events.index(event) + 1, later)
            call["args"] = {}


@quirk("spec", "One chunk has all the parts.", dialects=[GEMINI], claims="fragments")
def parts_in_one_chunk(turn: Turn, _knob: int) -> None:
    *earlier, last = turn.events[: turn.end]
    last.delta = [part for event in (*earlier, last) for part in event.delta]
    last.call = len(turn.script.calls) - 1 if turn.script.calls else None
    turn.drop(lambda event: event in earlier)


@quirk("spec", "The last delta has the finish reason.", dialects=[CHAT, GEMINI], claims="ending")
def finish_with_last_delta(turn: Turn, _knob: int) -> None:
    last, finish = turn.events[turn.end - 1], turn.events[turn.end]
    if last.delta is not UNSET and finish.delta is UNSET:
        finish.delta = last.delta
        turn.events.remove(last)


@quirk("spec", "A chunk has only the usage.", dialects=[GEMINI])
def usage_only_chunk(turn: Turn, knob: int) -> None:
    turn.insert(Event(data={"usageMetadata": {"promptTokenCount": 1}}), knob, first=0)
