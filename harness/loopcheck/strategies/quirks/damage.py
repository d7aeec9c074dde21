"""Quirks that break a stream. They come last, and so work on whatever the others have made."""

from functools import partial

from msgspec.structs import replace

from loopcheck.data.jsontext import object_or_none
from loopcheck.data.names import Ending
from loopcheck.playback.script import script_of
from loopcheck.strategies.draft import Event, Turn
from loopcheck.strategies.quirks.quirk import GEMINI, Family, has_calls, is_answer, pick, share
from loopcheck.wire import Dialect, Frame, Script

FAMILY = Family()
quirk = partial(FAMILY.quirk, "hostile", once=True)

ENDINGS: tuple[Ending, ...] = ("clean", "cut", "reset")


def failure_frames(dialect: Dialect) -> list[Frame]:
    """How the dialect reports a failure in mid-stream."""
    frames = dialect.write_stream(Script(error="The model is overloaded."))
    return [frame for frame in frames if frame.role == "error"]


@quirk("A line that is not JSON comes between events.")
def junk_event(turn: Turn, knob: int) -> None:
    turn.insert(Event(data="upstream is warming up"), knob, first=0)


def _unmissed(turn: Turn, events: list[Event]) -> list[Event]:
    """The events without which the arguments are still JSON, and so the worst to lose."""
    calls = [list(call.fragments) for call in script_of(turn.script, turn.number).calls]
    rests = [[*pieces[:n], *pieces[n + 1 :]] for pieces in calls for n in range(len(pieces))]
    return [e for e, rest in zip(events, rests, strict=False) if object_or_none("".join(rest))]


@quirk("An event with text or arguments in it is cut in half.", claims="ending", luck=3)
def corrupt_event(turn: Turn, knob: int) -> None:
    # Text beside calls is spared: a loop that tells the model could not replay it.
    targets = turn.with_role("arguments" if turn.script.calls else "text") or turn.with_role("call")
    targets = _unmissed(turn, targets) or targets
    event = targets[share(knob, targets)]
    whole = turn.encode(event).decode()
    line = whole.rstrip("\r\n")
    event.raw = line[: (line.index("{") + len(line)) // 2] + whole[len(line) :]
    if turn.script.calls:
        turn.excuse_calls()


@quirk("The provider reports a failure in mid-stream. Calls before it may run.", claims="ending")
def error_event(turn: Turn, knob: int) -> None:
    sent = turn.events[: share(knob, range(turn.end + 1))]
    failure = failure_frames(turn.case.dialect)
    turn.events = [*sent, *(Event("error", frame.data, name=frame.name) for frame in failure)]
    turn.fails = True


@quirk(
    "Gemini reports that it could not make the call.",
    dialects=[GEMINI],
    fits=has_calls,
    claims="ending fragments",
)
def malformed_function_call(turn: Turn, _knob: int) -> None:
    turn.events = [*turn.with_role("text"), Event("finish", finish="MALFORMED_FUNCTION_CALL")]
    turn.fails = True


def _stop(turn: Turn, events: int, knob: int, more_bytes: int = 0) -> None:
    """End the body after so many events, and so many bytes of the next."""
    sent = turn.events[:events]
    turn.excuse_calls(but=max((e.call for e in sent if e.call is not None), default=None))
    size = sum(len(turn.encode(event)) for event in sent) + more_bytes
    turn.change(truncate=size, ending=pick(knob, "clean", *ENDINGS))
    turn.events = turn.events[: events + bool(more_bytes)]
    if not size:  # none of the text came, so none is owed
        turn.change(say="")


@quirk("The body stops at any byte. The last call that began is owed a word.", claims="ending")
def cut_anywhere(turn: Turn, knob: int) -> None:
    events = share(knob, turn.events)
    _stop(turn, events, knob, knob * 37 % len(turn.encode(turn.events[events])))


@quirk("The response has no body at all.", alone=True)
def empty_body(turn: Turn, _knob: int) -> None:
    _stop(turn, 0, 0)


@quirk("The body stops before the last call is whole.", fits=has_calls, claims="ending")
def cut_in_call(turn: Turn, knob: int) -> None:
    start = turn.events.index(turn.with_role("call")[-1])
    later = [event for event in turn.events[start:] if event.role == "arguments"]
    _stop(turn, turn.events.index(later[share(knob, later)]) if later else start + 1, knob)


@quirk("The body stops before the answer is whole.", fits=is_answer, claims="ending", luck=2)
def cut_in_text(turn: Turn, knob: int) -> None:
    texts = turn.with_role("text")
    _stop(turn, turn.events.index(texts[share(knob, texts)]), knob)


@quirk(
    "The connection drops before the finish, and the retry succeeds.",
    fits=has_calls,
    alone=True,
)
def dropped_then_retried(turn: Turn, knob: int) -> None:
    where = "arguments" if knob % 2 else "finish"
    turn.failed_first = replace(turn.script, truncate=where, ending="cut")
