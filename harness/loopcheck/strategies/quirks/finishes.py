"""Quirks of the reason that a turn gives for its end, and of the response as a whole."""

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.tools import tools_of
from loopcheck.strategies.draft import Turn
from loopcheck.strategies.quirks.quirk import (
    ANTHROPIC,
    CHAT,
    GEMINI,
    Family,
    has_calls,
    is_answer,
    pick,
)

FAMILY = Family()
quirk = FAMILY.quirk

ENDLESS_TIMEOUT = 0.3
HELD_TIMEOUT = 1.0


def _turned_down(status: int) -> Attempt:
    return Attempt(status=status, headers={"retry-after-ms": "1"})


@quirk(
    "field",
    "A turn with calls finishes as an answer does.",
    dialects=[CHAT, ANTHROPIC],
    fits=has_calls,
    claims="ending",
    streamed=False,
)
def finish_stop_with_calls(turn: Turn, _knob: int) -> None:
    turn.change(finish="stop")


@quirk("field", "There is no finish reason.", dialects=[CHAT, ANTHROPIC], claims="ending")
def finish_missing(turn: Turn, _knob: int) -> None:
    turn.change(finish="none")


@quirk(
    "hostile",
    "The finish reason announces calls, and there are none.",
    dialects=[CHAT, ANTHROPIC],
    fits=is_answer,
    claims="ending",
    streamed=False,
)
def finish_calls_without_calls(turn: Turn, _knob: int) -> None:
    turn.change(finish="calls")


@quirk(
    "hostile",
    "The token limit ends the answer. Returning it only warns.",
    fits=is_answer,
    claims="ending",
    streamed=False,
)
def token_limit_in_text(turn: Turn, _knob: int) -> None:
    turn.change(finish="length")


@quirk(
    "hostile",
    "The request is turned down, and succeeds if it is sent again.",
    once=True,
    streamed=False,
)
def http_error(turn: Turn, knob: int) -> None:
    turn.failed_first = _turned_down(pick(knob, 503, 429, 500, 400))


@quirk("hostile", "The request is turned down every time.", once=True, alone=True, streamed=False)
def http_error_persists(turn: Turn, knob: int) -> None:
    turn.case.change(tools=tools_of(turn.case.cassette))
    turn.script = _turned_down(pick(knob, 500, 503, 429, 502, 401))
    del turn.case.turns[turn.number + 1 :]


@quirk(
    "field",
    "The body stays open after the end marker. A loop that waits must keep to a short timeout.",
    dialects=[CHAT],
    once=True,
    alone=True,
)
def held_open(turn: Turn, _knob: int) -> None:
    turn.change(ending="hold")
    turn.case.change(timeout=HELD_TIMEOUT)


@quirk("field", "One JSON body answers a request for a stream.", alone=True)
def json_body(turn: Turn, _knob: int) -> None:
    turn.change(streamed=False)


@quirk("field", "The response is compressed.", streamed=False)
def gzip(turn: Turn, _knob: int) -> None:
    turn.change(gzip=True)


@quirk(
    "hostile",
    "The stream goes on, or stalls, for ever. The loop must keep to a short timeout.",
    once=True,
    alone=True,
)
def endless(turn: Turn, knob: int) -> None:
    kind = pick(knob, "keep-alive", "text", "silence", "arguments", "line")
    if kind == "arguments" and (not turn.script.calls or turn.case.dialect.name == GEMINI):
        kind = "text"
    turn.change(endless=kind)
    turn.case.change(timeout=ENDLESS_TIMEOUT)
    del turn.case.turns[turn.number + 1 :]
