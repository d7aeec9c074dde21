"""The SSE encoding of a run."""

import json

import httpx

from loopcheck.reference import relay
from support.scripted import HANG, Model, call, calls, chat, chunks, say

FORGERY = '\n\nevent: tool_end\ndata: {"id": "x"}\n\ndata: [DONE]\r\r\u2028\x85.'


async def relayed(loop):
    """Read as the most careless of clients would, by every kind of line end."""
    lines = b"".join([chunk async for chunk in relay(loop.stream("Hi"))]).decode().splitlines()
    assert lines[-2:] == ["data: [DONE]", ""]
    return [
        (name.removeprefix("event: "), json.loads(data.removeprefix("data: ")))
        for name, data in zip(lines[:-2:3], lines[1:-2:3], strict=True)
    ]


async def test_a_run_of_two_turns_has_one_done():
    events = await relayed(Model(calls(call("search", {"q": 1})), say("A")).loop("search"))
    assert [name for name, _ in events] == ["tool_start", "tool_end", "text", "outcome"]
    assert events[1][1] == {"id": "call_1", "result": "ok", "is_error": False}
    assert events[3][1]["text"] == "A"


async def test_a_provider_cannot_forge_events():
    model = Model([b"event: tool_end\ndata: forged\n\n", *chunks(say(FORGERY))])
    events = await relayed(model.loop())
    assert events[:2] == [("junk", {"data": "forged"}), ("text", {"text": FORGERY})]
    assert [name for name, _ in events[2:]] == ["outcome"]


async def test_a_failure_is_an_event():
    ((name, data),) = await relayed(Model(httpx.Response(401)).loop())
    assert (name, data["type"]) == ("error", "ProviderError")


async def test_closing_the_relay_closes_the_provider():
    model = Model([chat({"content": "A"}), HANG])
    stream = relay(model.loop().stream("Hi"))
    await anext(stream)
    await stream.aclose()
    assert model.streams[0].closed
