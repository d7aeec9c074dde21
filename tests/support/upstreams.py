"""Loopback providers to record, and the shortest ways to talk to them."""

import json
import queue
from asyncio import to_thread
from functools import partial

import httpx

from loopcheck.cassette.load import load_cassette
from loopcheck.playback.http import HttpResponse
from loopcheck.traffic.derive import to_traffic
from support import chunks
from support.chunks import DONE
from support.playing import PATIENCE

CHAT = "/chat/completions"
SSE = {"content-type": "text/event-stream"}
_TLS = httpx.create_ssl_context()


event = partial(chunks.event, id="c", object="chat.completion.chunk")


def saying(*pieces):
    return [*(event({"content": piece}) for piece in pieces), event({}, "stop"), DONE]


def calling(name, arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    call = {"index": 0, "id": "call_0", "type": "function", "function": function}
    return [event({"role": "assistant", "tool_calls": [call]}), event({}, "tool_calls"), DONE]


def asking(prompt="Hi", *later):
    messages = [{"role": "user", "content": prompt}, *later]
    return {"model": "m", "stream": True, "messages": messages}


def always(steps, ending="clean", status=200, headers=SSE):
    return lambda _: HttpResponse(status, headers, steps, ending)


class Faucet:
    """A handler whose response sends what the test puts in, and ends at None."""

    def __init__(self):
        self._chunks = queue.SimpleQueue()
        self.put = self._chunks.put

    def __call__(self, _):
        return HttpResponse(200, SSE, self._drip(), on_close=lambda: self.put(None))

    async def _drip(self):
        while (chunk := await to_thread(self._chunks.get, timeout=PATIENCE)) is not None:
            yield chunk


def client(transport=None):
    return httpx.Client(transport=transport, verify=_TLS, trust_env=False, timeout=PATIENCE)


def receive(http, url, body=None, **settings):
    """The bytes of a response, and how it ended."""
    received = b""
    try:
        with http.stream("POST", url, json=body or asking(), **settings) as response:
            for chunk in response.iter_bytes():
                received += chunk
    except httpx.RemoteProtocolError:
        return received, "cut"
    except httpx.ReadError:
        return received, "reset"
    return received, "clean"


def saved(path):
    return to_traffic(load_cassette(path))
