import asyncio
import json
import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import repeat

import httpx
import pytest

from loopcheck.playback.http import HttpResponse
from loopcheck.playback.render import gzipped
from loopcheck.playback.server import Server
from loopcheck.recorder import Proxy, Recording, capture
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from loopcheck.traffic.redaction import Redactor
from loopcheck.traffic.sources import read_cases
from support.playing import PATIENCE
from support.upstreams import (
    CHAT,
    DONE,
    SSE,
    Faucet,
    always,
    asking,
    calling,
    client,
    receive,
    saved,
    saying,
)

KEY = "hunter2-very-private"


class Rig(ExitStack):
    """An upstream, a proxy in front of it and a client. `asked` is what reached the upstream."""

    def __init__(self, folder, handler, url="{}/v1", **settings):
        super().__init__()
        self.asked, self.path = [], folder / "out.yaml"
        self.upstream = self.enter_context(Server(0, lambda r: self.asked.append(r) or handler(r)))
        self.recording = self.enter_context(Recording(self.path, **settings))
        self.proxy = self.enter_context(Proxy(url.format(self.upstream.url), self.recording))
        self.http = self.enter_context(client())
        self.chat = self.proxy.url + CHAT


@pytest.mark.parametrize("ending", ["clean", "cut", "reset"])
def test_an_exchange_is_in_the_file_when_its_client_sees_it_end(tmp_path, ending):
    chunks = [b"data: \xff", b"{\r\n"]
    with Rig(tmp_path, always(chunks, ending)) as rig:
        assert receive(rig.http, rig.chat) == (b"".join(chunks), ending)
        (exchange,) = saved(rig.path)
    assert (exchange.body, exchange.chunks, exchange.ending) == (b"".join(chunks), (7, 3), ending)
    assert exchange.url == f"{rig.upstream.url}/v1{CHAT}"
    assert json.loads(exchange.request_body) == asking()


def test_it_is_there_by_the_last_event_and_is_then_corrected(tmp_path):
    faucet = Faucet()
    with Rig(tmp_path, faucet) as rig, rig.http.stream("POST", rig.chat) as response:
        chunks = response.iter_raw()
        for chunk in saying("Hi"):
            faucet.put(chunk)
            assert next(chunks) == chunk
        assert saved(rig.path)[0].body.endswith(DONE)
        faucet.put(b": late\n")
        faucet.put(None)
        assert list(chunks) == [b": late\n"]
        assert [each.body[-7:] for each in saved(rig.path)] == [b": late\n"]


def test_a_client_that_leaves_frees_the_upstream(tmp_path, monkeypatch):
    monkeypatch.setattr(capture, "READ_ON_SILENCE", 0.01)
    freed = threading.Event()
    held = HttpResponse(200, SSE, [b"data: {"], "hold", freed.set)
    with Rig(tmp_path, lambda _: held) as rig:
        with rig.http.stream("POST", rig.chat) as response:
            next(response.iter_raw())
        assert freed.wait(PATIENCE)
    assert [(e.body, e.ending) for e in saved(rig.path)] == [(b"data: {", "hold")]


def test_stopping_saves_a_request_that_is_still_waiting(tmp_path):
    arrived = threading.Event()

    async def never(_):
        arrived.set()
        await asyncio.Future()

    with Rig(tmp_path, never) as rig, ThreadPoolExecutor() as pool:
        waiting = pool.submit(receive, rig.http, rig.chat)
        assert arrived.wait(PATIENCE)
        rig.proxy.close()
        assert waiting.result()[1] != "clean"
    assert [(e.status, e.body, e.ending) for e in saved(rig.path)] == [(502, b"", "hold")]


def test_an_endless_stream_is_bounded_and_goes_on(tmp_path, caplog):
    with (
        Rig(tmp_path, always(repeat(b": ping\n\n" * 100)), limit=5000) as rig,
        rig.http.stream("POST", rig.chat) as response,
    ):
        next(each for each in response.iter_raw() if response.num_bytes_downloaded > 50_000)
    assert [(len(e.body), e.ending) for e in saved(rig.path)] == [(5000, "hold")]
    assert "larger than the limit of 5,000 bytes" in caplog.text


def test_a_slow_save_holds_up_no_other_exchange(tmp_path, monkeypatch):
    saving, go_on, cleaned = threading.Event(), threading.Event(), Redactor.cleaned

    def slowly(redactor, exchange):
        if b"slow" in exchange.request_body:
            saving.set()
            assert go_on.wait(PATIENCE)
        return cleaned(redactor, exchange)

    monkeypatch.setattr(Redactor, "cleaned", slowly)
    with Rig(tmp_path, always(saying("Hi"))) as rig, ThreadPoolExecutor() as pool:
        slow = pool.submit(receive, rig.http, rig.chat, asking("slow"))
        assert saving.wait(PATIENCE)
        assert receive(rig.http, rig.chat)[1] == "clean"
        assert not slow.done()
        go_on.set()
        assert slow.result()[1] == "clean"
    assert len(saved(rig.path)) == 2


@pytest.mark.parametrize("packed", [False, True])
def test_no_secret_is_written_down_but_the_client_gets_all(tmp_path, caplog, packed):
    caplog.set_level(logging.INFO, "loopcheck.recorder")
    body = b"".join(saying(KEY[:7], KEY[7:], f" {KEY} ticket-alpha in-the-query in-userinfo"))
    chunks = [body[start : start + 5] for start in range(0, len(body), 5)]
    headers = {**SSE, "set-cookie": "session=cookie-0815"}
    if packed:
        chunks, headers = (
            list(gzipped(chunks, finish=True)),
            {**headers, "content-encoding": "gzip"},
        )
    with (
        Server(0, always(chunks, headers=headers)) as upstream,
        Recording(tmp_path / "out.yaml", redact=[r"ticket-\w+"]) as recording,
        Proxy(
            upstream.url.replace("//", "//me:in-userinfo@") + "?key=in-the-query", recording
        ) as proxy,
    ):
        sent = asking(f"My key is {KEY}")
        assert receive(client(), proxy.url + CHAT, sent, headers={"x-api-key": KEY})[0] == body
        unfinished = recording.path.read_text()
    assert f"{CHAT}?key=REDACTED: 200" in caplog.text
    for text in (unfinished, recording.path.read_text(), caplog.text):
        for secret in (KEY[:7], KEY[7:], "alpha", "in-the-query", "in-userinfo", "cookie-0815"):
            assert secret not in text


@pytest.mark.parametrize(
    ("url", "target", "expected"),
    [
        ("{}", "/v1/models", "/v1/models"),
        ("{}/", "/models?a=%2F", "/models?a=%2F"),
        ("{}/team/v1/", "/models", "/team/v1/models"),
        ("{}/v1?api-version=1", "/models?a=b", "/v1/models?api-version=1&a=b"),
    ],
)
def test_the_proxys_url_stands_in_for_the_upstreams(tmp_path, url, target, expected):
    with Rig(tmp_path, always([b"{}"]), url) as rig:
        rig.http.get(rig.proxy.url + target, headers={"authorization": "Bearer x"})
    (request,) = rig.asked
    assert (request.path, request.headers["authorization"]) == (expected, "Bearer x")
    assert f"http://{request.headers['host']}" == rig.upstream.url


@pytest.mark.parametrize(
    "line",
    [
        "GET http://{other}/v1/models",
        "GET //{other}/v1/models",
        "GET @{other}/v1/models",
        "CONNECT {other}",
        "CONNECT /v1",
        "GET /v1/../admin",
        "GET /v1/%2e%2E/admin",
        "GET /v1/..%5cadmin",
        "GET /v1/..;/admin",
        "GET /v1x",
        "OPTIONS *",
    ],
)
def test_no_request_leads_anywhere_else(tmp_path, line):
    strays = []
    with Server(0, strays.append) as other, Rig(tmp_path, always([])) as rig:
        host = other.url.removeprefix("http://")
        with socket.create_connection(("127.0.0.1", httpx.URL(rig.chat).port), PATIENCE) as raw:
            raw.sendall(f"{line.format(other=host)} HTTP/1.1\r\nhost: {host}\r\n\r\n".encode())
            assert raw.recv(1024).startswith(b"HTTP/1.1 400")
    assert (strays, rig.asked, rig.path.exists()) == ([], [], False)


def test_redirects_are_left_to_the_client(tmp_path, monkeypatch):
    strays = []

    def redirect(request):
        return HttpResponse(307, {"location": request.headers["x-to"]}, [])

    with Server(0, strays.append) as other:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        with Rig(tmp_path, redirect) as rig:
            away = rig.http.get(rig.chat, headers={"x-to": other.url})
            home = rig.http.get(rig.chat, headers={"x-to": f"{rig.upstream.url}/v1/new"})
    assert (away.status_code, away.headers["location"], strays) == (307, other.url, [])
    assert home.headers["location"] == f"{rig.proxy.url}/new"


def test_an_unreachable_upstream_is_a_clear_502(tmp_path):
    with socket.socket() as deaf, Recording(tmp_path / "out.yaml") as recording:
        deaf.bind(("127.0.0.1", 0))
        upstream = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with Proxy(upstream, recording) as proxy:
            response = client().post(proxy.url + CHAT)
    assert response.status_code == 502
    assert f"no response from the upstream {upstream}" in response.text
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("method", "status"), [("HEAD", 200), ("DELETE", 204)])
def test_a_response_with_no_body_is_clean(tmp_path, method, status):
    with Rig(tmp_path, always([], status=status)) as rig:
        assert rig.http.request(method, f"{rig.proxy.url}/files/1").status_code == status
        assert [(e.method, e.status, e.ending) for e in saved(rig.path)] == [
            (method, status, "clean")
        ]


@pytest.mark.parametrize("finished", [True, False])
def test_concurrent_conversations_become_one_sound_case_each(tmp_path, finished):
    """They share their prompt and their call's id, so only what was said tells them apart."""
    cities = ["Oslo", "Lima", "Pune", "Kyiv"]
    to_ask, together = list(cities), threading.Barrier(len(cities), timeout=PATIENCE)

    def answer(request):
        last = json.loads(request.body)["messages"][-1]
        is_result = last["role"] == "tool"
        steps = saying(last["content"]) if is_result else calling("weather", {"city": to_ask.pop()})
        return HttpResponse(200, SSE, steps)

    def converse(_):
        first = receive(rig.http, rig.chat)[0].split(b"\n")[0].removeprefix(b"data:")
        said = json.loads(first)["choices"][0]["delta"]
        city = json.loads(said["tool_calls"][0]["function"]["arguments"])["city"]
        together.wait()
        result = {"role": "tool", "tool_call_id": "call_0", "content": f"Rain in {city}"}
        receive(rig.http, rig.chat, asking("Hi", said, result))

    with Rig(tmp_path, answer) as rig, ThreadPoolExecutor(len(cities)) as pool:
        list(pool.map(converse, cities))
        if finished:
            rig.recording.close()
        cases = read_cases(rig.path)
    stories = [
        (
            case.turns[0].means.calls[0].arguments["city"],
            case.tools[0].answers[0].returns,
            case.turns[1].means.say,
        )
        for case in cases
    ]
    assert sorted(stories) == [(c, f"Rain in {c}", f"Rain in {c}") for c in sorted(cities)]
    with closing(subject_for("reference", in_process=True)) as subject:
        results = [run_case(case, "openai-chat", subject, PlayOptions(grace=20)) for case in cases]
    assert [result.verdict for result in results] == ["pass"] * len(cities)
