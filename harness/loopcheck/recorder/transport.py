"""An httpx transport that passes bytes on as they arrive, and reports each exchange."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import httpx

from loopcheck.data.names import Ending
from loopcheck.data.traffic import Recorded
from loopcheck.player.transport import library_of, stream_type
from loopcheck.recorder.capture import RESPONSE_BYTES, Capture
from loopcheck.recorder.encoding import readable_only
from loopcheck.recorder.network import open_transport, proxy_for


class RecordingTransport(httpx.BaseTransport, httpx.AsyncBaseTransport):
    """For sync and async clients of httpx and httpx2.

    `sink` gets each exchange once, however it ends, with its credentials still in it. `inner`
    does the sending, and is by default the network. A response that grows past `limit` bytes is
    reported there and then, as held open, and the client still gets the rest.
    """

    def __init__(
        self, sink: Callable[[Recorded], object], inner: Any = None, *, limit: int = RESPONSE_BYTES
    ) -> None:
        self._sink = sink
        self._inner = inner
        self._limit = limit
        self._networks: dict[tuple[ModuleType, str | None, bool], Any] = {}
        self._open: dict[Capture, bool] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.read()
        sender = self._sender(request, is_async=False)
        with self._capturing(request) as capture:
            return self._tapped(request, sender.handle_request(request), capture)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        await request.aread()
        sender = self._sender(request, is_async=True)
        with self._capturing(request) as capture:
            return self._tapped(request, await sender.handle_async_request(request), capture)

    def flush(self) -> None:
        """Report the exchanges that are still open, as far as they have gone."""
        for capture in list(self._open):
            self._end(capture, capture.ending_if_left())

    def close(self) -> None:
        self.flush()
        for sender in self._release(is_async=False):
            sender.close()

    async def aclose(self) -> None:
        self.flush()
        for sender in self._release(is_async=True):
            await sender.aclose()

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
            self._open.pop(capture, None)
            raise

    def _tapped(
        self, request: httpx.Request, response: httpx.Response, capture: Capture
    ) -> httpx.Response:
        capture.begin(response)
        library = library_of(request)
        tapped: httpx.Response = library.Response(
            response.status_code,
            headers=response.headers,
            stream=stream_type(_Tap, library)(response.stream, capture, self._end),
            extensions=response.extensions,
        )
        return tapped

    def _end(self, capture: Capture, ending: Ending) -> None:
        if self._open.pop(capture, False):
            self._sink(capture.recorded(ending))


class _Tap:
    def __init__(
        self, stream: Any, capture: Capture, end: Callable[[Capture, Ending], None]
    ) -> None:
        self._stream = stream
        self._capture = capture
        self._end = end

    def __iter__(self) -> Iterator[bytes]:
        with self._ending():
            for data in self._stream:
                yield self._noted(data)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        with self._ending():
            async for data in self._stream:
                yield self._noted(data)

    def close(self) -> None:
        try:
            self._end(self._capture, self._capture.ending_if_left())
        finally:
            self._stream.close()

    async def aclose(self) -> None:
        try:
            self._end(self._capture, self._capture.ending_if_left())
        finally:
            await self._stream.aclose()

    def _noted(self, data: bytes) -> bytes:
        self._capture.add(data)
        if self._capture.overflowed:
            self._end(self._capture, "hold")
        return data

    @contextmanager
    def _ending(self) -> Iterator[None]:
        try:
            yield
        except GeneratorExit:  # may come from the garbage collector, which is no place to save
            raise
        except BaseException as error:
            self._end(self._capture, self._capture.ending_after(error))
            raise
        self._end(self._capture, "clean")
