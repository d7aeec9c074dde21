"""A recording proxy on loopback, which talks to its one upstream only."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import httpx

from loopcheck.data.errors import LoopcheckError
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response
from loopcheck.playback.server import Server
from loopcheck.recorder.capture import header_dict
from loopcheck.recorder.encoding import readable_only
from loopcheck.recorder.network import open_transport, proxy_for
from loopcheck.recorder.recording import Recording
from loopcheck.recorder.relay import Relay
from loopcheck.recorder.upstream import Upstream

# These are about one connection, and each side of the proxy has its own.
_HOP_HEADERS = frozenset(
    {
        *("connection", "content-length", "expect", "host", "keep-alive", "te", "trailer"),
        *("proxy-authorization", "proxy-connection", "transfer-encoding", "upgrade"),
    }
)
_TIMEOUTS = {"connect": 30.0}  # how long to wait for an answer is the client's choice


class Proxy:
    """Records into `recording` what is sent to `url`, which stands in for `upstream`."""

    def __init__(self, upstream: str, recording: Recording, port: int = 0) -> None:
        self._upstream = Upstream(upstream)
        self._recording = recording
        self._network = open_transport(httpx, proxy_for(self._upstream.url), is_async=True)
        self._savers = ThreadPoolExecutor(thread_name_prefix="loopcheck-saver")
        self._open: set[Relay] = set()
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
            self._savers.shutdown()

    async def _stop(self, read_on: bool) -> None:
        await asyncio.gather(*(relay.over(read_on=read_on) for relay in self._open))

    async def _answer(self, incoming: HttpRequest) -> HttpResponse:
        if self._closed:
            return error_response(503, "the recorder is stopping")
        request = self._outgoing(incoming)
        relay = Relay(request, self._recording, self._savers, self._open)
        try:
            response = await relay.send(self._network)
        except httpx.TransportError as error:
            cause = str(error) or type(error).__name__
            message = f"no response from the upstream {self._upstream.origin}: {cause}"
            await relay.fail(error, message)
            return error_response(502, message)
        except BaseException:
            relay.leave()
            raise
        if incoming.method == "HEAD" or response.status_code in (204, 304):
            await relay.end("clean")
        headers = _end_to_end(header_dict(response.headers))
        if headers.get("location", "").startswith(f"{self._upstream.origin}/"):
            rest = headers["location"].removeprefix(self._upstream.origin)
            headers["location"] = self._server.url + rest
        return HttpResponse(response.status_code, headers, relay.body(), on_close=relay.leave)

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
