"""Quirks of server-sent events, and of how their bytes are cut into writes."""

from functools import partial

from loopcheck.data.names import DIALECTS
from loopcheck.strategies.drafts import EventDraft, TurnDraft
from loopcheck.strategies.quirks.quirk import ANTHROPIC, CHAT, Quirk
from loopcheck.wire import get_dialect
from loopcheck.wire.framing import LINE_ENDS
from loopcheck.wire.framing.sse import SSE

OVER_SSE = tuple(name for name in DIALECTS if get_dialect(name).framing is SSE)
COMMENTS = (": keep-alive", ":", ": data: [DONE]", "retry: 1000", "id: 7")

_writes = partial(Quirk, "spec", claims="writes")

crlf = Quirk("spec", OVER_SSE, "line-ends", claims="line-end").sets(line_end="crlf")
cr = Quirk("spec", OVER_SSE, "line-ends", claims="line-end").sets(line_end="cr")
split_characters = _writes(fits="non-ascii", luck=2).sets(writes="mid-character")
one_write = _writes(fault="uneven-writes").sets(writes="whole")


@_writes(fault="uneven-writes")
def small_writes(turn: TurnDraft) -> None:
    turn.change(writes=turn.pick(61, 7, 29, 3, 127, 13, 1))


@Quirk("spec", OVER_SSE)
def comments(turn: TurnDraft) -> None:
    turn.insert(EventDraft(raw=turn.pick(*COMMENTS) + LINE_ENDS[turn.script.line_end] * 2), first=0)


@Quirk("field", CHAT + ANTHROPIC, "keep-alive-data")
def keep_alive_as_data(turn: TurnDraft) -> None:
    name = "ping" if turn.case.dialect.name in ANTHROPIC else None
    turn.insert(EventDraft(data=turn.pick("", ": keepalive"), name=name))


@Quirk("field", CHAT + ANTHROPIC, claims="ending")
def end_marker_missing(turn: TurnDraft) -> None:
    turn.events.pop()


@Quirk("spec", OVER_SSE, "line-spacing")
def no_space_after_colon(turn: TurnDraft) -> None:
    line_end = LINE_ENDS[turn.script.line_end]
    for event in turn.events:
        lines = turn.encode(event).decode().split(line_end)
        event.raw = line_end.join(line.replace(": ", ":", 1) for line in lines)


@Quirk("field", OVER_SSE, claims="ending")
def last_event_unterminated(turn: TurnDraft) -> None:
    last = turn.events[-1]
    last.raw = turn.encode(last).decode().removesuffix(LINE_ENDS[turn.script.line_end])
