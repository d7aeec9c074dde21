"""A slow server is told from a response that never ends, by what came and when."""

import pytest

from loopcheck.data.transcript import Exchange
from loopcheck.runner.probe.slowness import given_up
from loopcheck.runner.probe.target import asking
from loopcheck.wire import Script, get_dialect
from support.dialects import VENDOR_DIALECTS

KEEP_ALIVES = [(b": wait\n\n", 1.0)] * 20


def kind(dialect, reads):
    """What the probe makes of these reads, each after its delay, when its 60 s are over."""
    sizes, delays = tuple(len(data) for data, _ in reads), tuple(delay for _, delay in reads)
    body = b"".join(data for data, _ in reads)
    exchange = Exchange(body, chunks=sizes, delays=delays, dialect=get_dialect(dialect))
    exchange.request = asking("Hi", max_tokens=30)
    return given_up(exchange, 60, 60).kind


def events(dialect, text, delay):
    spoken = get_dialect(dialect)
    return [(spoken.framing.encode(each), delay) for each in spoken.write_stream(Script(text=text))]


@pytest.mark.parametrize("dialect", VENDOR_DIALECTS)
def test_a_server_that_has_not_begun_or_is_within_its_limit_is_only_slow(dialect):
    under_way = events(dialect, ["on "] * 29, 2.0)
    assert kind(dialect, []) == kind(dialect, KEEP_ALIVES) == "slow"
    assert kind(dialect, under_way[:29]) == kind(dialect, under_way[:6] + KEEP_ALIVES) == "slow"
    assert kind(dialect, [(b" \n", 58.0), *events(dialect, ["Hi"], 0.0)]) == "slow"


@pytest.mark.parametrize("dialect", VENDOR_DIALECTS)
def test_a_response_that_outlasts_its_turn_or_its_limit_never_ends(dialect):
    assert kind(dialect, events(dialect, ["Hi"], 0.1) + KEEP_ALIVES) == "timeout"
    assert kind(dialect, events(dialect, ["on "] * 50, 1.4)[:42]) == "timeout"
    assert kind(dialect, events(dialect, ["a" * 100] * 20, 5.0)[:11]) == "timeout"
