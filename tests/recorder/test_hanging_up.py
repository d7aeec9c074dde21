"""A client that crashes in the middle of a stream still leaves the whole response on record."""

import asyncio
import json
from contextlib import ExitStack
from itertools import repeat

import httpx
import pytest

import loopcheck
from loopcheck.playback.server import Server
from loopcheck.playback.transport import PlayerTransport
from loopcheck.recorder import Proxy, Recording, capture
from support.small_loop import offer
from support.upstreams import CHAT, DONE, Faucet, always, asking, client, event, saved


def fragment(**call):
    return event({"tool_calls": [{"index": 0, **call}]})


# The second fragment has no `function`, which a careless loop takes for granted.
START = [fragment(id="a", type="function", function={"name": "weather"}), fragment()]
REST = [fragment(function={"arguments": '{"city": "Oslo"}'}), event({}, "tool_calls"), DONE]


def leave(way, recording, url, meanwhile):
    """Read one chunk, call `meanwhile`, and go away."""

    async def crash(closing):
        http = httpx.AsyncClient(transport=recording.transport(), trust_env=False)
        response = await http.send(http.build_request("POST", url, json=asking()), stream=True)
        await anext(response.aiter_raw())
        meanwhile()
        if closing:
            await response.aclose()

    if way.startswith("async"):
        return asyncio.run(crash(closing=way == "async"))
    with ExitStack() as stack:
        if way.startswith("proxy"):
            url, http = stack.enter_context(Proxy(url, recording)).url, client()
        else:
            http = client(recording.transport())
        response = http.send(http.build_request("POST", url, json=asking()), stream=True)
        next(chunks := response.iter_raw())
        if way == "proxy":
            response.close()
        meanwhile()
        if way == "sync":
            response.close()
    return chunks


WAYS = ["proxy", "proxy-unclosed", "sync", "sync-unclosed", "async", "async-unclosed"]


def record(path, way):
    faucet = Faucet()
    faucet.put(b"".join(START))
    with Server(0, faucet) as upstream, Recording(path) as recording:
        leave(way, recording, upstream.url + CHAT, lambda: [*map(faucet.put, [*REST, None])])
    return path


@pytest.mark.parametrize("way", WAYS)
def test_the_rest_is_recorded(tmp_path, way):
    (exchange,) = saved(record(tmp_path / "out.yaml", way))
    assert (exchange.body, exchange.ending) == (b"".join(START + REST), "clean")


@pytest.mark.parametrize("way", ["proxy", "sync", "async"])
@pytest.mark.parametrize("bound", ["silence", "time", "size"])
def test_a_response_that_never_ends_is_given_up(tmp_path, monkeypatch, way, bound):
    steps = {"silence": [], "time": repeat(0.005), "size": repeat(0.001)}[bound]
    monkeypatch.setattr(capture, "READ_ON_SILENCE", 0.05 if bound == "silence" else 3600)
    monkeypatch.setattr(capture, "READ_ON_SECONDS", 0.05 if bound == "time" else 3600)

    def pings():
        yield START[0]
        for pause in steps:
            yield from (pause, b": ping\n\n" * 20)

    limit = 2000 if bound == "size" else 1 << 30
    with (
        Server(0, always(pings(), "hold")) as upstream,
        Recording(tmp_path / "out.yaml", limit=limit) as recording,
    ):
        leave(way, recording, upstream.url + CHAT, lambda: None)
    assert [each.ending for each in saved(recording.path)] == ["hold"]


async def test_the_rest_comes_through_ones_own_transport_too(tmp_path):
    with Recording(tmp_path / "out.yaml") as recording:
        transport = recording.transport(PlayerTransport(always(START + REST)))
        async with httpx.AsyncClient(transport=transport).stream("POST", "http://a/") as response:
            await anext(response.aiter_raw())
    assert saved(recording.path)[0].body == b"".join(START + REST)


def test_a_client_that_outlasts_the_recording_still_gets_everything(tmp_path):
    recording = Recording(tmp_path / "out.yaml")
    http = client(recording.transport(PlayerTransport(always(START + REST))))
    with http.stream("POST", "http://a/") as response:
        first = next(chunks := response.iter_raw())
        recording.close()
        assert [first, *chunks] == START + REST


def loop_that(function_of):
    def loop(task):
        messages = list(task.messages)
        while True:
            request = {"model": task.model, "stream": True, "messages": messages, **offer(task)}
            lines = client().post(task.base_url + CHAT, json=request).text.splitlines()
            events = [json.loads(line[5:]) for line in lines if line.startswith("data: {")]
            deltas = [choice["delta"] for each in events for choice in each["choices"]]
            parts = [function_of(call) for delta in deltas for call in delta.get("tool_calls", ())]
            if not parts:
                return "".join(delta.get("content") or "" for delta in deltas)
            arguments = "".join(part.get("arguments", "") for part in parts)
            function = {"name": parts[0]["name"], "arguments": arguments}
            call = {"id": "a", "type": "function", "function": function}
            result = task.tools[0](json.loads(arguments))
            messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
            messages.append({"role": "tool", "tool_call_id": "a", "content": result})

    return loop


def test_the_incident_is_red_until_the_loop_is_fixed(tmp_path):
    incident = record(tmp_path / "incident.yaml", "proxy")
    assert loopcheck.run(incident, loop_that(lambda call: call["function"])).verdict == "fail"
    loopcheck.check(incident, loop_that(lambda call: call.get("function", {})), strict=True)
