"""A bare transport gets the requests that it would get inside a client."""

import httpx
import pytest

from loopcheck.reference import Loop, Provider, Tool
from support.scripted import Model, Stream, call, calls, chunks, say


async def requests_sent(base_url, wrap):
    cookie = {"set-cookie": "route=7; Path=/"}
    first = Stream(chunks(calls(call("search")), "openai-chat"))
    model = Model(httpx.Response(200, headers=cookie, stream=first), say("A"))
    provider = Provider(base_url, "m", "key", headers={"X-Team": "a"}, http=wrap(model))
    await Loop(provider, [Tool("search", lambda _: "ok")]).run("Hi")
    # Keeping a connection alive is the default of HTTP/1.1.
    return [(r.url, r.content, {**r.headers, "connection": ""}) for r in model.sent]


@pytest.mark.parametrize(
    ("base_url", "scheme"),
    [("http://127.0.0.1/v1", "Bearer"), ("http://a:b@127.0.0.1/v1", "Basic")],
)
async def test_headers_cookies_and_credentials_are_the_same(base_url, scheme):
    bare = await requests_sent(base_url, lambda model: model)
    assert bare == await requests_sent(base_url, lambda model: httpx.AsyncClient(transport=model))
    _, _, headers = bare[1]
    assert (headers["cookie"], headers["x-team"]) == ("route=7", "a")
    assert headers["authorization"].startswith(scheme)
