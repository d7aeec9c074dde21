"""Finds what went wrong in a new recording and not in the one that it would replace."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from loopcheck.cassette.load import load_cassette
from loopcheck.data.errors import LimitError, LoopcheckError
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.conversations import with_dialects
from loopcheck.traffic.literal import to_traffic

_UNFINISHED = {
    "cut": "the upstream cut a response short",
    "reset": "the upstream reset a connection",
    "hold": "a response did not end",
}


def new_failure(traffic: Sequence[Exchange], old: Path) -> str:
    """The first that `old` lacks. An error that both hold is one that was recorded on purpose."""
    if found := _failures(traffic):
        with suppress(LoopcheckError):  # no file, or no recording
            found -= _failures(to_traffic(load_cassette(old)))
    return next(iter(found), "")


def read_within_limits(traffic: Sequence[Exchange]) -> list[Exchange]:
    """As `with_dialects`, but a reply that is past a limit is taken for no turn."""
    read = with_dialects(traffic)
    for exchange in read:
        try:
            exchange.reply  # noqa: B018 (reading it is what can fail)
        except LimitError:
            exchange.dialect = None
    return read


def _failures(traffic: Sequence[Exchange]) -> Counter[str]:
    """One that a retry made good does not count."""
    traffic = read_within_limits(traffic)
    has_turns = any(each.dialect for each in traffic)
    latest = {
        (each.method, each.url, each.request_body): _failure(each)
        for each in traffic
        # Clients try paths that only some servers have.
        if each.dialect or not has_turns or each.status != 404
    }
    return Counter(filter(None, latest.values()))


def _failure(exchange: Exchange) -> str:
    if exchange.status >= 400:
        return f"the upstream answered {exchange.status}"
    if exchange.status <= 0:
        return "the upstream gave no response"
    if exchange.ending != "clean":
        return _UNFINISHED[exchange.ending]
    if exchange.reply.error is not None:
        return "the upstream reported an error"
    return _UNFINISHED["cut"] if exchange.dialect and not exchange.reply.complete else ""
