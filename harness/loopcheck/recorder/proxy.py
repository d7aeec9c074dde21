"""A recording proxy on loopback, which talks to its one upstream only."""

import asyncio
from typing import Self

import httpx

from loopcheck.data.errors import LoopcheckError
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response
from loopcheck.playback.server import Server
from loopcheck.recorder.capture import header_dict, readable_only
from loopcheck.recorder.forwarder import Forwarder
from loopcheck.recorder.recording import Recording
from loopcheck.recorder.upstream import Upstream, open_transport, proxy_for

# These are about one connection, and each side of the proxy has its own.
_HOP_HEADERS = (
    *("connection", "content-length", "expect", "host", "keep-alive", "te", "trailer"),
    *("proxy-authorization", "proxy-connection", "transfer-encoding", "upgrade"),
)
_TIMEOUTS = {"connect": 30.0}  # how long to wait for an answer is the client's choice


class Proxy:
    """Records into `recording` what is sent to `url`, which stands in for `upstream`."""

    def __init__(self, upstream: str, recording: Recording, port: int = 0) -> None:
        self._upstream = Upstream(upstream)
        self._recording = recording
        self._network = open_transport(httpx, proxy_for(self._upstream.url), is_async=True)
        self._open: set[Forwarder] = set()
        self._closed = False
        self._server = Server(port, self._answer)
        self.url = self._server.url + self._upstream.prefix

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(read_on=kind is not KeyboardInterrupt)

    def close(self, *, read_on: bool = True) -> None:
        """Save the responses that are under way, and drop them.

        A crashed client may not have hung up yet. Without `read_on`, the rest of a response is
        waited for only where it has.
        """
        if not self._closed:
            self._closed = True
            asyncio.run_coroutine_threadsafe(self._stop(read_on), self._server.loop).result()
            self._server.close()

    async def _stop(self, read_on: bool) -> None:
        for forwarder in self._open:
            forwarder.leave(read_on=read_on)
        await asyncio.gather(*(forwarder.task for forwarder in self._open))

    async def _answer(self, incoming: HttpRequest) -> HttpResponse:
        if self._closed:
            return error_response(503, "the recorder is stopping")
        forwarder = Forwarder(self._outgoing(incoming), self._network, self._recording)
        self._open.add(forwarder)
        forwarder.task.add_done_callback(lambda _: self._open.discard(forwarder))
        response = await forwarder.response()
        if isinstance(response, str):
            return error_response(502, response)
        headers = _end_to_end(header_dict(response.headers))
        if headers.get("location", "").startswith(f"{self._upstream.origin}/"):
            rest = headers["location"].removeprefix(self._upstream.origin)
            headers["location"] = self._server.url + rest
        return HttpResponse(
            response.status_code, headers, forwarder.body(), on_close=forwarder.hang_up
        )

    def _outgoing(self, incoming: HttpRequest) -> httpx.Request:
        if incoming.method == "CONNECT":
            raise LoopcheckError("this proxy opens no tunnel; use its URL as the client's base URL")
        headers = self._upstream.headers | _end_to_end(incoming.headers)
        headers["accept-encoding"] = readable_only(headers.get("accept-encoding", ""))
        return httpx.Request(
            incoming.method,
            self._upstream.resolve(incoming.path),
            headers=[(name.encode(), value.encode("latin-1")) for name, value in headers.items()],
            content=incoming.body,
            extensions={"timeout": _TIMEOUTS},
        )


def _end_to_end(headers: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if name not in _HOP_HEADERS}
