"""Quirks of the events of the Anthropic, Responses and Gemini dialects."""

from functools import partial

from msgspec import UNSET

from loopcheck.strategies.drafts import EventDraft, TurnDraft
from loopcheck.strategies.quirks.quirk import ANTHROPIC, CHAT, GEMINI, RESPONSES, Quirk


@Quirk("field", ANTHROPIC, "arguments-in-start", fits="calls", claims="arguments")
def input_in_block_start(turn: TurnDraft) -> None:
    for event, call in zip(turn.with_role("call"), turn.script.calls, strict=True):
        event.data["content_block"]["input"] = call.arguments
    turn.drop("arguments")


@Quirk("field", ANTHROPIC, "index-reused", fits="parallel", claims="index")
def block_index_reused(turn: TurnDraft) -> None:
    for event in turn.events:
        if "index" in event.data:
            event.data["index"] = 0


_unclosed = partial(Quirk, fault="event-missing", fits="calls")
block_stop_missing = _unclosed("hostile", ANTHROPIC, claims="index ending").drops("close")
item_done_missing = _unclosed("field", RESPONSES, claims="ending").drops("close")
arguments_only_in_done = Quirk("field", RESPONSES, "arguments-in-end", "calls").drops("arguments")


@Quirk("field", RESPONSES, "id-changed")
def item_id_rotates(turn: TurnDraft) -> None:
    for number, event in enumerate(turn.events):
        if "item_id" in event.data:
            event.data["item_id"] += f"r{number}"


@Quirk("hostile", RESPONSES, "output-missing", claims="ending")
def completed_without_output(turn: TurnDraft) -> None:
    turn.events[-1].data["response"]["output"] = []


@Quirk("spec", ANTHROPIC + RESPONSES)
def unknown_event(turn: TurnDraft) -> None:
    kind = "ping" if turn.pick(False, turn.case.dialect.name in ANTHROPIC) else "progress_note"
    turn.insert(EventDraft(data={"type": kind}, name=kind))


@Quirk("field", GEMINI, "field-missing", fits="calls", claims="ending")
def args_follow_name(turn: TurnDraft) -> None:
    """A part names the call, and a nameless one has its arguments."""
    for event in turn.with_role("call"):
        call = event.delta[0]["functionCall"]
        if call["args"]:
            later = EventDraft("arguments", delta=[{"functionCall": {"args": call["args"]}}])
            turn.insert_after(event, later)
            call["args"] = {}


@Quirk("spec", GEMINI, "shared-chunk", claims="fragments")
def parts_in_one_chunk(turn: TurnDraft) -> None:
    *earlier, last = turn.events[: turn.end]
    last.delta = [part for event in (*earlier, last) for part in event.delta]
    last.call = len(turn.script.calls) - 1 if turn.script.calls else None
    del turn.events[: len(earlier)]


@Quirk("spec", CHAT + GEMINI, "shared-chunk", claims="ending")
def finish_with_last_delta(turn: TurnDraft) -> None:
    last, finish = turn.events[turn.end - 1], turn.events[turn.end]
    if last.delta is not UNSET and finish.delta is UNSET:
        finish.delta = last.delta
        turn.events.remove(last)


@Quirk("spec", GEMINI, "empty-chunk")
def usage_only_chunk(turn: TurnDraft) -> None:
    turn.insert(EventDraft(data={"usageMetadata": {"promptTokenCount": 1}}), first=0)
