"""The server answers a request that is too deep, too large or broken, and goes on."""

import httpx

from loopcheck.cassette.setup import Setup
from loopcheck.playback.player import Player
from loopcheck.playback.server import Server
from support.careful_loop import NO_TLS
from support.playing import PATIENCE, cassette


def test_the_server_answers_a_deep_request_and_a_broken_path():
    def too_deep(request):
        raise RecursionError

    side = "{side: true, body: ok, request: {method: GET, url: 'http://[/a'}}"
    player = Player(Setup(cassette(f"turns: [{side}, {{say: hi}}]"), "openai-chat"))
    with httpx.Client(verify=NO_TLS, trust_env=False, timeout=PATIENCE) as client:
        with Server(0, too_deep) as server:
            assert "nested deeper than the limit" in client.post(server.url).text
        with Server(0, player.answer) as server:
            assert client.get(f"{server.url}/a").text == "ok"
            deep = client.post(f"{server.url}/v1/chat/completions", content=b"[" * 100_000)
            assert "nested too deeply" in deep.text


def test_a_client_can_go_on_after_a_request_that_is_too_large(monkeypatch):
    player = Player(Setup(cassette("turns: [{say: hi}]"), "openai-chat"))
    monkeypatch.setattr("loopcheck.data.limits.REQUEST_BYTES", 50)
    with (
        httpx.Client(verify=NO_TLS, trust_env=False, timeout=PATIENCE) as client,
        Server(0, player.answer) as server,
    ):
        refused = client.post(server.url, content=b"x" * 51)
        assert (refused.status_code, refused.headers["connection"]) == (413, "close")
        assert client.get(f"{server.url}/models").status_code == 200
