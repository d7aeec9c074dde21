"""Whether a new recording went worse than the one that it would replace."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from loopcheck.cassette.load import load_cassette
from loopcheck.data.errors import LimitError, LoopcheckError
from loopcheck.data.exchange import Exchange
from loopcheck.traffic.conversations import read_exchanges
from loopcheck.traffic.literal import is_verbatim, to_traffic

_UNFINISHED = {
    "cut": "the upstream cut a response short",
    "reset": "the upstream reset a connection",
    "hold": "a response did not end",
}


def new_setback(traffic: Sequence[Exchange], old: Path) -> str:
    """The first that `old` lacks. An error that both hold is one that was recorded on purpose."""
    found = _setbacks(traffic)
    if found:
        with suppress(LoopcheckError):
            if is_verbatim(cassette := load_cassette(old)):
                found -= _setbacks(to_traffic(cassette))
    return next(iter(found), "")


def _setbacks(traffic: Sequence[Exchange]) -> Counter[str]:
    """One that a retry made good does not count."""
    try:
        turns = read_exchanges(traffic)
    except LimitError:
        turns = {}
    latest = {
        (each.method, each.url, each.request_body): _setback(each, turns.get(position))
        for position, each in enumerate(traffic)
        # Clients try paths that only some servers have.
        if position in turns or not turns or each.status != 404
    }
    return Counter(filter(None, latest.values()))


def _setback(exchange: Exchange, turn: Exchange | None) -> str:
    if exchange.status >= 400:
        return f"the upstream answered {exchange.status}"
    if exchange.status <= 0:
        return "the upstream gave no response"
    if exchange.ending != "clean":
        return _UNFINISHED[exchange.ending]
    if turn and turn.reply.error is not None:
        return "the upstream reported an error"
    return _UNFINISHED["cut"] if turn and not turn.reply.complete else ""
