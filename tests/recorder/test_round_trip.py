"""Record, replay, record again: for every literal cassette of the catalogue that ends."""

from itertools import accumulate

import pytest

from loopcheck.playback.http import HttpResponse
from loopcheck.playback.render import dialects_of, gzipped, render
from loopcheck.playback.server import Server
from loopcheck.playback.transport import PlayerTransport
from loopcheck.recorder import Proxy, Recording
from loopcheck.recorder.fixture import Replayer
from loopcheck.wire import get_dialect
from support.files import load_catalogue
from support.upstreams import client, receive, saved


def ends(attempt):
    forever = any(event.times == "forever" for event in attempt.events or ())
    return not (attempt.ending == "hold" or attempt.endless or forever)


def is_about_delivery(attempt):
    return attempt.gzip or attempt.ending != "clean" or attempt.writes != "event"


def trips():
    """Sockets are slow, so the proxy gets the cases, scripted or not, in which they matter."""
    for case in load_catalogue():
        attempts = case.attempts
        if all(map(ends, attempts)) and any(each.is_literal for each in attempts):
            yield pytest.param(case, False, id=case.id)
        if all(map(ends, attempts)) and any(map(is_about_delivery, attempts)):
            yield pytest.param(case, True, id=f"{case.id} by proxy")


def record(path, handler, times, over_sockets):
    with Recording(path) as recording:
        if over_sockets:
            with (
                Server(0, handler) as server,
                Proxy(server.url, recording) as proxy,
                client() as http,
            ):
                for number in range(times):
                    receive(http, f"{proxy.url}/{number}")
        else:
            with client(recording.transport(PlayerTransport(handler))) as http:
                for number in range(times):
                    receive(http, f"http://127.0.0.1/{number}")
    return saved(path)


@pytest.mark.parametrize(("case", "over_sockets"), list(trips()))
def test_round_trip(case, over_sockets, tmp_path):
    dialect, responses, expected = get_dialect(dialects_of(case)[0]), [], []
    for attempt in (each for each in case.attempts if over_sockets or each.is_literal):
        played = render(attempt, dialect)
        writes = [step for step in played.steps if isinstance(step, bytes) and step]
        expected.append((played.status, b"".join(writes), played.ending, tuple(map(len, writes))))
        steps = gzipped(writes, finish=played.ending == "clean") if attempt.gzip else writes
        responses.append(HttpResponse(played.status, played.headers, steps, played.ending))

    times, first = len(responses), tmp_path / "first.yaml"
    once = record(first, lambda request: responses[int(request.path[1:])], times, over_sockets)
    twice = record(tmp_path / "second.yaml", Replayer(first).answer, times, over_sockets)

    for recording in (once, twice):
        assert [(e.status, e.body, e.ending) for e in recording] == [e[:3] for e in expected]
        for exchange, (*_, chunks) in zip(recording, expected, strict=True):
            if over_sockets:  # TCP may add a boundary, but none may be lost
                assert set(accumulate(chunks)) <= set(accumulate(exchange.chunks))
            else:
                assert exchange.chunks == chunks
