"""Where one dialect's route ends in another's, the longer one wins."""

import httpx
import pytest

from loopcheck.cassette.setup import Setup
from loopcheck.playback.player import Player, answer_repeatedly
from loopcheck.playback.server import Server
from loopcheck.wire import detect, dialect_for_path, get_dialect
from support.careful_loop import NO_TLS
from support.playing import PATIENCE, cassette
from support.streams import ANTHROPIC, CHAT


@pytest.fixture(autouse=True)
def longer_route(monkeypatch):
    monkeypatch.setitem(vars(get_dialect(ANTHROPIC)), "routes", ("/longer/chat",))


@pytest.mark.parametrize("among", [(CHAT, ANTHROPIC), (ANTHROPIC, CHAT)])
def test_the_order_of_the_dialects_does_not_matter(among):
    assert dialect_for_path("/x/longer/chat/?a=1", among) == ANTHROPIC
    assert dialect_for_path("/x/chat", among) == CHAT


@pytest.mark.parametrize(
    ("served", "path", "answered"),
    [
        ([CHAT, ANTHROPIC], "/longer/chat", ANTHROPIC),
        ([CHAT, ANTHROPIC], "/v1/chat", CHAT),
        ([CHAT], "/longer/chat", CHAT),
    ],
)
def test_serve_chooses_among_the_dialects_that_it_plays(served, path, answered):
    players = [Player(Setup(cassette("turns: [{say: Hi}]"), name)) for name in served]
    body = {"messages": [{"role": "user", "content": "Hi"}]}
    with Server(0, lambda request: answer_repeatedly(players, request)) as server:
        response = httpx.post(server.url + path, json=body, verify=NO_TLS, timeout=PATIENCE)
    assert detect(response.content) == answered
