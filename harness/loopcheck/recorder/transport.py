"""An httpx transport that passes bytes on as they arrive, and reports each exchange."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any, TypeVar

import httpx

from loopcheck.data.exchange import Exchange
from loopcheck.data.names import Ending
from loopcheck.playback.transport import library_of, stream_type
from loopcheck.recorder import background
from loopcheck.recorder.capture import RESPONSE_BYTES, Capture
from loopcheck.recorder.encoding import readable_only
from loopcheck.recorder.network import open_transport, proxy_for
from loopcheck.recorder.taps import AsyncTap, BackgroundTap, SyncTap, Tap

_T = TypeVar("_T")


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
        self._open: dict[Capture, bool] = {}
        self._taps: dict[Capture, Tap] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.read()
        sender = self._sender(request, is_async=False)
        with self._capturing(request) as capture:
            return self._tapped(request, sender.handle_request(request), capture, SyncTap)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        await request.aread()
        sender = self._sender(request, is_async=True)
        with self._capturing(request) as capture:
            response = await self._at_home(sender.handle_async_request(request))
            kind = BackgroundTap if self._in_background() else AsyncTap
            return self._tapped(request, response, capture, kind)

    def flush(self) -> None:
        """Report the exchanges that are still open, after reading what is left of them."""
        for tap in list(self._taps.values()):
            tap.finish()
        for capture in list(self._open):
            self._end(capture, capture.ending_if_left())

    def close(self) -> None:
        self.flush()
        for sender in self._release(is_async=False):
            sender.close()

    async def aclose(self) -> None:
        for tap in list(self._taps.values()):
            await tap.afinish()
        self.flush()
        for sender in self._release(is_async=True):
            await self._at_home(sender.aclose())

    def _in_background(self) -> bool:
        """The user's own transport may be bound to the user's event loop."""
        return self._inner is None and background.is_reachable()

    def _at_home(self, work: Awaitable[_T]) -> Awaitable[_T]:
        return background.run(work) if self._in_background() else work

    def _sender(self, request: httpx.Request, *, is_async: bool) -> Any:
        if self._inner is not None:
            return self._inner
        library, proxy = library_of(request), proxy_for(request.url)
        key = library, proxy, is_async
        if key not in self._networks:
            self._networks.setdefault(key, open_transport(library, proxy, is_async=is_async))
        return self._networks[key]

    def _release(self, *, is_async: bool) -> list[Any]:
        if self._inner is not None:
            return [self._inner]
        return [self._networks.pop(key) for key in list(self._networks) if key[2] == is_async]

    @contextmanager
    def _capturing(self, request: httpx.Request) -> Iterator[Capture]:
        if offered := request.headers.get("accept-encoding"):
            request.headers["accept-encoding"] = readable_only(offered)
        capture = Capture(request, self._limit)
        self._open[capture] = True
        try:
            yield capture
        except BaseException as error:
            if capture.was_sent(error):
                self._end(capture, capture.ending_after(error))
            elif self._open.pop(capture, False):
                self._unsent(capture.recorded("hold"))
            raise

    def _tapped(
        self, request: httpx.Request, response: httpx.Response, capture: Capture, kind: type
    ) -> httpx.Response:
        capture.begin(response)
        library = library_of(request)
        tap = stream_type(kind, library)(response, library, capture, partial(self._end, capture))
        self._taps[capture] = tap
        tapped: httpx.Response = library.Response(
            response.status_code,
            headers=response.headers,
            stream=tap,
            extensions=response.extensions,
        )
        return tapped

    def _end(self, capture: Capture, ending: Ending) -> None:
        try:
            if self._open.pop(capture, False):
                self._sink(capture.recorded(ending))
        finally:
            self._taps.pop(capture, None)  # only now, so that `flush` waits for the sink
