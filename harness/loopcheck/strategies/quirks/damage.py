"""Quirks that break a stream. They come last, and so work on whatever the others have made."""

from functools import partial

from msgspec.structs import replace

from loopcheck.data.jsontext import object_or_none
from loopcheck.data.names import Ending
from loopcheck.strategies.drafts import EventDraft, TurnDraft
from loopcheck.strategies.quirks.quirk import GEMINI, Quirk
from loopcheck.wire import Dialect, Frame, Script

quirk = partial(Quirk, "hostile", claims="ending", once=True)

ENDINGS: tuple[Ending, ...] = ("clean", "cut", "reset")


def failure_frames(dialect: Dialect) -> list[Frame]:
    """How the dialect reports a failure in mid-stream."""
    frames = dialect.write_stream(Script(error="The model is overloaded."))
    return [frame for frame in frames if frame.role == "error"]


@quirk(fault="junk", claims="")
def junk_event(turn: TurnDraft) -> None:
    turn.insert(EventDraft(data="upstream is warming up"), first=0)


def _unmissed(turn: TurnDraft, events: list[EventDraft]) -> list[EventDraft]:
    """The events without which the arguments are still JSON, and so the worst to lose."""
    calls = [list(call.fragments) for call in turn.in_deltas.calls]
    rests = [[*pieces[:n], *pieces[n + 1 :]] for pieces in calls for n in range(len(pieces))]
    return [e for e, rest in zip(events, rests, strict=False) if object_or_none("".join(rest))]


@quirk(fault="damaged-event", luck=3)
def corrupt_event(turn: TurnDraft) -> None:
    # Text beside calls is spared: a loop that tells the model could not replay it.
    targets = turn.with_role("arguments" if turn.script.calls else "text") or turn.with_role("call")
    event = turn.somewhere(_unmissed(turn, targets) or targets)
    data = next(turn.case.dialect.framing.payloads(turn.encode(event))).decode().lstrip()
    turn.events[turn.events.index(event)] = EventDraft(data=data[: len(data) // 2], name=event.name)
    turn.change_calls(run="may")


@quirk(fault="provider-error")
def error_event(turn: TurnDraft) -> None:
    failure = [EventDraft("error", f.data, name=f.name) for f in failure_frames(turn.case.dialect)]
    turn.events[turn.somewhere(range(turn.end + 1)) :] = failure
    turn.fails = True


@quirk(GEMINI, "provider-error", fits="calls", claims="ending fragments")
def malformed_function_call(turn: TurnDraft) -> None:
    """Gemini reports that it could not make the call."""
    turn.events = [*turn.with_role("text"), EventDraft("finish", finish="MALFORMED_FUNCTION_CALL")]
    turn.fails = True


def _stop(turn: TurnDraft, at: EventDraft, more_bytes: int = 0) -> None:
    """End the body so many bytes into an event. The last call that began is owed a word."""
    sent = turn.events[: turn.events.index(at)]
    turn.change_calls(run="may")
    if begun := [event.call for event in sent if event.call is not None]:
        turn.change_call(max(begun), run="must")
    size = sum(len(turn.encode(event)) for event in sent) + more_bytes
    turn.change(truncate=size, ending=turn.pick("clean", *ENDINGS))
    turn.events = [*sent, at] if more_bytes else sent
    if not size:  # none of the text came, so none is owed
        turn.change(say="")


@quirk(fault="cut")
def cut_anywhere(turn: TurnDraft) -> None:
    event = turn.somewhere(turn.events)
    _stop(turn, event, turn.variant * 37 % len(turn.encode(event)))


@quirk(fault="empty", alone=True)
def empty_body(turn: TurnDraft) -> None:
    turn.variant = 0
    _stop(turn, turn.events[0])


@quirk(fault="call-cut", fits="calls")
def cut_in_call(turn: TurnDraft) -> None:
    rest = turn.events[turn.events.index(turn.with_role("call")[-1]) + 1 :]
    _stop(turn, turn.somewhere([event for event in rest if event.role == "arguments"] or rest[:1]))


@quirk(fault="cut", fits="answer", luck=2)
def cut_in_text(turn: TurnDraft) -> None:
    _stop(turn, turn.somewhere(turn.with_role("text")))


@quirk(fault="cut", fits="calls", alone=True)
def dropped_then_retried(turn: TurnDraft) -> None:
    """The connection drops before the finish, and the retry succeeds."""
    where = turn.pick("finish", "arguments")
    turn.failed_first = replace(turn.script, truncate=where, ending="cut")
