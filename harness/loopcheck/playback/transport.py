"""The player as an httpx transport, for sync and async clients, with no socket."""

import asyncio
import functools
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from dataclasses import dataclass
from math import inf
from types import ModuleType
from typing import Any, cast

import httpx

from loopcheck.playback.http import Gap, HttpRequest, HttpResponse, Step

# A stream that never suspends would keep the event loop's timers from firing.
_CHUNKS_BETWEEN_YIELDS = 256


class PlayerTransport(httpx.BaseTransport, httpx.AsyncBaseTransport):
    """Serves httpx and httpx2 alike: it answers in the types of whichever library asked."""

    def __init__(self, answer: Callable[[HttpRequest], HttpResponse]) -> None:
        self._answer = answer

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        response, body = self._respond(request)
        for seconds in body.before_headers():
            time.sleep(seconds)
        return response

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        await request.aread()
        response, body = self._respond(request)
        for seconds in body.before_headers():
            await asyncio.sleep(seconds)
        return response

    def _respond(self, request: httpx.Request) -> tuple[httpx.Response, "_Body"]:
        path, headers = request.url.raw_path.decode(), dict(request.headers.items())
        answer = self._answer(HttpRequest(request.method, path, headers, request.read()))
        library = library_of(request)
        patience = request.extensions.get("timeout", {}).get("read")
        stream = stream_type(_Body, library)(answer, library, inf if patience is None else patience)
        response = library.Response(answer.status, headers=answer.headers, stream=stream)
        return response, stream


def library_of(request: httpx.Request) -> ModuleType:
    """httpx or httpx2."""
    return sys.modules[type(request).__module__.partition(".")[0]]


@functools.cache
def stream_type(body: type, library: ModuleType) -> Any:
    """`body` as a class that the library accepts as a byte stream."""
    return type(body.__name__, (body, library.SyncByteStream, library.AsyncByteStream), {})


@dataclass(eq=False)
class _Body:
    answer: HttpResponse
    library: ModuleType
    patience: float  # the client's read timeout
    closed: bool = False

    def __iter__(self) -> Iterator[bytes]:
        for step in self._steps():
            if isinstance(step, bytes):
                yield step
            else:
                time.sleep(step)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        for position, step in enumerate(self._steps(), 1):
            if not position % _CHUNKS_BETWEEN_YIELDS:
                await asyncio.sleep(0)
            if isinstance(step, bytes):
                yield step
            else:
                await asyncio.sleep(step)

    def close(self) -> None:
        self.closed = True
        self.answer.on_close()

    async def aclose(self) -> None:
        self.close()

    def before_headers(self) -> Iterator[float]:
        try:
            yield from self._waits(self.answer.wait) if self.answer.wait else ()
        except BaseException:  # the client gets no response that it could close
            self.close()
            raise

    def _waits(self, seconds: float) -> Iterator[float]:
        """Short sleeps that add up to `seconds`, unless the client gives up or closes first."""
        end = time.monotonic() + min(seconds, self.patience)
        while (left := end - time.monotonic()) > 0:
            if self.closed:
                raise self.library.ReadError("the response was closed")
            yield min(left, 0.01)
        if seconds >= self.patience:
            raise self.library.ReadTimeout("timed out")

    def _steps(self) -> Iterator[Step]:
        for step in cast(Iterable[Step], self.answer.steps):
            if isinstance(step, bytes):
                yield step
            else:  # at a gap, a reader on another task only needs its chance to run
                yield from [0.0] if isinstance(step, Gap) else self._waits(step)
        if self.answer.ending == "hold":
            yield from self._waits(inf)
        self.answer.on_close()
        if self.answer.ending == "cut":
            raise self.library.RemoteProtocolError("the peer closed the connection mid-body")
        if self.answer.ending == "reset":
            raise self.library.ReadError("connection reset by peer")
