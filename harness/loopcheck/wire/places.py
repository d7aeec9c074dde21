"""Finds the event of a response at which something first shows."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from loopcheck import wire
from loopcheck.data.conversation import Reply
from loopcheck.data.findings import Finding
from loopcheck.data.limits import MIB
from loopcheck.data.transcript import Exchange

_LARGEST = 2 * MIB  # a search reads the body up to twenty times
# A reader finds these in the joined deltas, when it no longer knows which one held what.
OF_JOINED_TEXT = ("stream.leaked-", "stream.arguments-markup")


def first_event(exchange: Exchange, shows: Callable[[Reply], object]) -> int | None:
    """The event, from 1, with which the reply so far `shows`. None in a body that is no stream."""
    body = bytes(exchange.body)
    if len(body) > _LARGEST or not wire.is_stream(body):
        return None

    def read(end: int) -> tuple[bool, int]:
        reader = wire.get_dialect(exchange.dialect_name).reader()
        reader.draft.request = exchange.request
        reader.feed(body[:end])
        return bool(shows(reader.reply())), reader.faults.event

    ends = [line.end() for line in re.finditer(rb"[^\r\n]+", body)]
    at = bisect(ends, False, key=lambda end: read(end)[0])
    return read(ends[at])[1] or None if at < len(ends) else None


def event_of_call(exchange: Exchange, position: int) -> int | None:
    """Where the call at this place among the reply's calls gets its name."""
    return first_event(exchange, lambda reply: any(call.name for call in reply.calls[position:]))


def placed_findings(exchange: Exchange) -> Iterator[Finding]:
    """The stream's findings, with each leak at the event that completes its marker."""

    def placed(leak: Finding) -> Finding:
        event = first_event(exchange, lambda reply: leak.rule in (f.rule for f in reply.findings))
        return replace(leak, event=event or leak.event)

    for finding in exchange.reply.findings:
        yield placed(finding) if finding.rule.startswith(OF_JOINED_TEXT) else finding
