"""Quirks of server-sent events, and of how their bytes are cut into writes."""

from loopcheck.data.jsontext import dumps
from loopcheck.strategies.draft import Event, Turn
from loopcheck.strategies.quirks.quirk import ANTHROPIC, CHAT, Family, pick
from loopcheck.wire.framing import LINE_ENDS

FAMILY = Family()
quirk = FAMILY.quirk

COMMENTS = (": keep-alive", ":", ": data: [DONE]", "retry: 1000", "id: 7")


@quirk("spec", "Lines end in CR LF.", claims="line-end")
def crlf(turn: Turn, _knob: int) -> None:
    turn.change(line_end="crlf")


@quirk("spec", "Lines end in CR.", claims="line-end")
def cr(turn: Turn, _knob: int) -> None:
    turn.change(line_end="cr")


@quirk("spec", "Writes are a few bytes long, and end anywhere.", claims="writes")
def small_writes(turn: Turn, knob: int) -> None:
    turn.change(writes=pick(knob, 61, 7, 29, 3, 127, 13, 1))


@quirk("spec", "The whole stream is one write.", claims="writes")
def one_write(turn: Turn, _knob: int) -> None:
    turn.change(writes="whole")


@quirk(
    "spec",
    "A write ends inside a character.",
    fits=lambda script: not dumps([script.say, [c.arguments for c in script.calls]]).isascii(),
    claims="writes",
    luck=2,
)
def split_characters(turn: Turn, _knob: int) -> None:
    turn.change(writes="mid-character")


@quirk("spec", "A comment, or a field other than `data`, comes between events.")
def comments(turn: Turn, knob: int) -> None:
    comment = pick(knob, *COMMENTS) + LINE_ENDS[turn.script.line_end] * 2
    turn.insert(Event(raw=comment), knob // len(COMMENTS), first=0)


@quirk("field", "A keep-alive is sent as data.", dialects=[CHAT, ANTHROPIC])
def keep_alive_as_data(turn: Turn, knob: int) -> None:
    name = "ping" if turn.case.dialect.name == ANTHROPIC else None
    turn.insert(Event(data=pick(knob, "", ": keepalive"), name=name), knob // 2)


@quirk("field", "The end marker never comes.", dialects=[CHAT, ANTHROPIC], claims="ending")
def end_marker_missing(turn: Turn, _knob: int) -> None:
    turn.events.pop()


@quirk("spec", "No space follows a field's colon.")
def no_space_after_colon(turn: Turn, _knob: int) -> None:
    line_end = LINE_ENDS[turn.script.line_end]
    for event in turn.events:
        lines = turn.encode(event).decode().split(line_end)
        event.raw = line_end.join(line.replace(": ", ":", 1) for line in lines)


@quirk("field", "No blank line follows the last event.", claims="ending")
def last_event_unterminated(turn: Turn, _knob: int) -> None:
    last = turn.events[-1]
    last.raw = turn.encode(last).decode().removesuffix(LINE_ENDS[turn.script.line_end])
