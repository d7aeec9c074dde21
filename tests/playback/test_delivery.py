"""Headers that come late, and Gemini's stream as one JSON array."""

import asyncio
import json

import httpx
import pytest

from loopcheck.api import as_cassette
from loopcheck.cassette.setup import Setup
from loopcheck.playback.player import Player
from loopcheck.playback.server import shared_server
from loopcheck.playback.transport import PlayerTransport

PATH = "/v1beta/models/m:streamGenerateContent"
ASKED = {"contents": [{"role": "user", "parts": [{"text": "Hi"}]}]}
CHUNK = {"candidates": [{"content": {"parts": [{"text": "Hi"}]}, "finishReason": "STOP"}]}


def player_of(turn):
    return Player(Setup(as_cassette({"dialects": ["gemini"], "turns": [turn]}), "gemini"))


def ask(player, query="", **options):
    with httpx.Client(transport=PlayerTransport(player.answer), **options) as client:
        return client.post(f"http://player{PATH}{query}", json=ASKED)


@pytest.mark.parametrize("query", ["", "?key=k", "?alt=json"])
def test_without_alt_sse_the_stream_is_one_json_array(query):
    response = ask(player_of({"say": ["One ", "two"]}), query)
    assert response.headers["content-type"] == "application/json"
    parts = [chunk["candidates"][0]["content"]["parts"] for chunk in response.json()]
    assert parts == [[{"text": "One "}], [{"text": "two"}], [{"text": ""}]]


@pytest.mark.parametrize("query", ["?alt=sse", "?key=k&alt=sse", "?%24alt=SSE"])
def test_with_it_the_stream_is_of_events(query):
    assert ask(player_of({"say": "Hi"}), query).text.startswith("data: ")


def test_an_array_that_is_cut_stays_open():
    text = ask(player_of({"say": ["One ", "two"], "truncate": "finish"})).text
    assert len(json.loads(text + "]")) == 2


def test_recorded_events_become_the_elements():
    player = player_of({"body": f"data: {json.dumps(CHUNK)}\r\n\r\n", "means": {"say": "Hi"}})
    assert ask(player).json() == [CHUNK]
    assert not player.provider.exchanges[0].unproven


def test_a_case_about_the_framing_of_events_proves_nothing_in_an_array():
    player = player_of({"events": [{"raw": ": ping\n\n"}, {"data": CHUNK}], "means": {"say": "Hi"}})
    assert ask(player).json()[0]["candidates"][0]["content"]["parts"] == [{"text": "Hi"}]
    assert "JSON array" in player.provider.exchanges[0].unproven


def test_a_transport_holds_the_headers_back():
    with pytest.raises(httpx.ReadTimeout):
        ask(player := player_of({"say": "Hi", "wait": 60}), timeout=0.01)
    assert player.closed[0].is_set()
    assert ask(player_of({"say": "Hi", "wait": 0.01})).status_code == 200


def test_the_server_holds_them_back_and_sees_the_client_leave():
    player = player_of({"say": "Hi", "wait": 60})
    url = shared_server().mount(player.answer)

    async def leave():
        async with httpx.AsyncClient(trust_env=False) as client:
            request = client.build_request("POST", url + PATH, json=ASKED)
            waiting = asyncio.create_task(client.send(request, stream=True))
            while not player.closed:
                await asyncio.sleep(0.005)
            await asyncio.wait([waiting], timeout=0.05)
            assert waiting.cancel()
            await asyncio.wait([waiting])

    asyncio.run(leave())
    assert player.closed[0].wait(30)
