"""An httpx transport that passes bytes on as they arrive, and reports each exchange."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import httpx

from loopcheck.data.transcript import Exchange
from loopcheck.playback.transport import library_of, stream_type
from loopcheck.recorder.capture import RESPONSE_BYTES, ExchangeBuilder, readable_only
from loopcheck.recorder.stream import RecordingStream, run
from loopcheck.recorder.upstream import open_transport, proxy_for


class RecordingTransport(httpx.BaseTransport, httpx.AsyncBaseTransport):
    """For sync and async clients of httpx and httpx2.

    `sink` gets each exchange once, however it ends, with its credentials still in it, and
    `unsent` gets each request that reached no server. `inner` does the sending, and is by default
    the network. A response that grows past `limit` bytes is reported there and then, as held
    open, and the client still gets the rest.
    """

    def __init__(
        self,
        sink: Callable[[Exchange], object],
        inner: Any = None,
        *,
        limit: int = RESPONSE_BYTES,
        unsent: Callable[[Exchange], object] = lambda _: None,
    ) -> None:
        self._sink = sink
        self._unsent = unsent
        self._inner = inner
        self._limit = limit
        self._networks: dict[tuple[ModuleType, str | None, bool], Any] = {}
        self._open: dict[ExchangeBuilder, RecordingStream | None] = {}  # None before the response

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.read()
        sender = self._sender(request, is_async=False)
        with self._sending(request) as builder:
            response = sender.handle_request(request)
        return self._watched(response, builder, is_async=False, detached=True)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        await request.aread()
        sender, detached = self._sender(request, is_async=True), self._can_detach()
        with self._sending(request) as builder:
            response = await run(sender.handle_async_request(request), detached)
        return self._watched(response, builder, is_async=True, detached=detached)

    def flush(self) -> None:
        """Report the exchanges that are still open, after reading what is left of them."""
        for builder, stream in list(self._open.items()):
            if stream:
                stream.finish()
            builder.end()

    def close(self) -> None:
        self.flush()
        for sender in self._release(is_async=False):
            sender.close()

    async def aclose(self) -> None:
        for stream in filter(None, list(self._open.values())):
            await stream.afinish()
        self.flush()
        for sender in self._release(is_async=True):
            await run(sender.aclose(), self._can_detach())

    def _can_detach(self) -> bool:
        """The user's own transport may be bound to the user's event loop."""
        try:
            return self._inner is None and bool(asyncio.get_running_loop())
        except RuntimeError:  # under trio, which cannot await the recorder's loop
            return False

    def _sender(self, request: httpx.Request, *, is_async: bool) -> Any:
        if self._inner is not None:
            return self._inner
        key = library_of(request), proxy_for(request.url), is_async
        return self._networks.get(key) or self._networks.setdefault(key, open_transport(*key))

    def _release(self, *, is_async: bool) -> list[Any]:
        if self._inner is not None:
            return [self._inner]
        return [self._networks.pop(key) for key in list(self._networks) if key[2] == is_async]

    @contextmanager
    def _sending(self, request: httpx.Request) -> Iterator[ExchangeBuilder]:
        def report(exchange: Exchange) -> None:
            try:
                self._sink(exchange)
            finally:
                self._open.pop(builder, None)  # only now, so that `flush` waits for the sink

        if offered := request.headers.get("accept-encoding"):
            request.headers["accept-encoding"] = readable_only(offered)
        builder = ExchangeBuilder(request, self._limit, report)
        self._open[builder] = None
        try:
            yield builder
        except BaseException as error:
            if not builder.fail(error):
                self._open.pop(builder, None)
                self._unsent(builder.head)
            raise

    def _watched(
        self, response: httpx.Response, builder: ExchangeBuilder, is_async: bool, detached: bool
    ) -> httpx.Response:
        builder.begin(response)
        kind = stream_type(RecordingStream, builder.library)
        stream = self._open[builder] = kind(response, builder, is_async, detached)
        watched: httpx.Response = builder.library.Response(
            response.status_code,
            headers=response.headers,
            stream=stream,
            extensions=response.extensions,
        )
        return watched
