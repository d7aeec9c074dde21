"""Quirks of the response as a whole: its finish reason, its status and its delivery."""

from functools import partial

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.setup import tools_of
from loopcheck.strategies.drafts import TurnDraft
from loopcheck.strategies.quirks.quirk import ANTHROPIC, CHAT, Quirk

_finish = partial(Quirk, claims="ending", streamed=False)
_mismatch = partial(_finish, dialects=CHAT + ANTHROPIC, fault="finish-mismatch")

finish_stop_with_calls = _mismatch("field", fits="calls").sets(finish="stop")
finish_missing = _finish("field", CHAT + ANTHROPIC, streamed=True).sets(finish="none")
finish_calls_without_calls = _mismatch("hostile", fits="answer").sets(finish="calls")
token_limit_in_text = _finish("hostile", fault="token-limit", fits="answer").sets(finish="length")
json_body = Quirk("field", alone=True).sets(streamed=False)
gzip = Quirk("field", streamed=False).sets(gzip=True)


def _turned_down(status: int) -> Attempt:
    return Attempt(status=status, headers={"retry-after-ms": "1"})


@Quirk("hostile", fault="error-status", once=True, streamed=False)
def http_error(turn: TurnDraft) -> None:
    """The request is turned down, and succeeds if it is sent again."""
    turn.failed_first = _turned_down(turn.pick(503, 429, 500, 400))


@Quirk("hostile", fault="error-status", once=True, alone=True, streamed=False)
def http_error_persists(turn: TurnDraft) -> None:
    """The request is turned down every time."""
    turn.case.change(tools=tools_of(turn.case.cassette))
    turn.script = _turned_down(turn.pick(500, 503, 429, 502, 401))
    turn.end_the_case()


@Quirk("field", CHAT, once=True, alone=True)
def held_open(turn: TurnDraft) -> None:
    turn.change(ending="hold")
    turn.case.change(timeout=1.0)


@Quirk("hostile", once=True, alone=True)
def endless(turn: TurnDraft) -> None:
    arguments = "arguments" if turn.streams_arguments else "text"
    turn.change(endless=turn.pick("keep-alive", "text", "silence", arguments, "line"))
    turn.case.change(timeout=0.3)
    turn.end_the_case()
