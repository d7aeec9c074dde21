"""Passes a response's body on to an httpx client, and reads the rest if the client leaves."""

import asyncio
import functools
import os
import socket
import sys
import threading
from collections import deque
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar, cast

import anyio
import httpx

from loopcheck.recorder.capture import ExchangeBuilder

_T = TypeVar("_T")


class RecordingStream:
    def __init__(
        self, response: httpx.Response, builder: ExchangeBuilder, is_async: bool, detached: bool
    ) -> None:
        """A `detached` response does not need its client's event loop, and so outlives that."""
        self._response = response
        self._stream = stream = cast(Any, response.stream)
        self._chunks: Any = aiter(stream) if is_async else iter(stream)
        self._builder = builder
        self._is_async = is_async
        self._detached = detached
        self._reading = False
        self._rest: deque[bytes | None] | None = None  # for a client that comes back to it
        self._finishing: Future[None] | None = None

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._next, None)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        if self._rest is None:
            with self._client_reading():
                data = await run(self._fetch(), self._detached)
            self._noted(data)
        else:
            data = self._next_of_rest()
        if data is None:
            raise StopAsyncIteration
        return data

    def _next(self) -> bytes | None:
        if self._rest is not None:
            return self._next_of_rest()
        with self._client_reading():
            data = next(self._chunks, None)
        return self._noted(data)

    def close(self) -> None:
        try:
            self.finish()
        finally:
            self._stream.close()

    async def aclose(self) -> None:
        if not self._detached:
            await self._finish_and_close()
            return
        self._finish_in_background()  # from here, where the client's exception can be seen
        closing = _start(self._finish_and_close())
        # An event loop that is ending closes all its generators at once, and none of them may wait.
        if not isinstance(sys.exception(), GeneratorExit):
            await asyncio.shield(asyncio.wrap_future(closing))

    def finish(self) -> None:
        """End the exchange, with the rest of its body if that can be read from here."""
        try:
            if self._detached and (self._finishing or self._wants_rest()):
                self._finish_in_background().result()
        finally:
            self._builder.end()

    async def afinish(self) -> None:
        if self._is_async and self._detached:
            await asyncio.shield(asyncio.wrap_future(self._finish_in_background()))
        elif self._is_async:
            await self._finish(self._wants_rest())

    async def _finish_and_close(self) -> None:
        try:
            await self.afinish()
        finally:
            await self._stream.aclose()

    def _finish_in_background(self) -> Future[None]:
        self._finishing = self._finishing or _start(self._finish(self._wants_rest()))
        return self._finishing

    def _wants_rest(self) -> bool:
        stopped = isinstance(sys.exception(), KeyboardInterrupt | asyncio.CancelledError)
        return self._builder.lacks_rest and not (self._reading or stopped)

    async def _finish(self, wants_rest: bool) -> None:
        try:
            if wants_rest:
                await self._read_rest()
        finally:
            self._builder.end()

    async def _read_rest(self) -> None:
        # An event loop that is ending closes its generators, which then seem complete.
        await anyio.sleep(0)
        if not getattr(self._chunks, "ag_frame", True):
            return
        self._rest = deque()
        for wait in self._builder.waits():
            try:
                with anyio.fail_after(wait):
                    data = await self._fetch()
            except Exception as error:
                self._builder.fail(error)
                self._wake_reader()
            else:
                self._rest.append(self._noted(data))

    async def _fetch(self) -> bytes | None:
        if self._is_async:
            return await anext(self._chunks, None)
        # On another thread, since a blocking read takes no deadline.
        return await anyio.to_thread.run_sync(next, self._chunks, None, abandon_on_cancel=True)

    def _wake_reader(self) -> None:
        """Closing a socket does not end a blocking read that is waiting on it."""
        connection = self._response.extensions.get("network_stream")
        if connection and not self._is_async and self._response.http_version != "HTTP/2":
            with suppress(OSError):
                connection.get_extra_info("socket").shutdown(socket.SHUT_RDWR)

    def _noted(self, data: bytes | None) -> bytes | None:
        if data is None:
            self._builder.end("clean")
        else:
            self._builder.add(data)
        return data

    def _next_of_rest(self) -> bytes | None:
        if not self._rest and self._builder.ending != "clean":
            raise self._builder.library.ReadError("the response was given up before its end")
        return self._rest.popleft() if self._rest else None

    @contextmanager
    def _client_reading(self) -> Iterator[None]:
        self._reading = True
        try:
            yield
        except GeneratorExit:  # may come from the garbage collector, which is no place to save
            raise
        except BaseException as error:
            self._builder.fail(error)
            raise
        finally:
            self._reading = False


async def run(work: Coroutine[Any, Any, _T], in_background: bool) -> _T:
    return await (asyncio.wrap_future(_start(work)) if in_background else work)


def _start(work: Coroutine[Any, Any, _T]) -> Future[_T]:
    return asyncio.run_coroutine_threadsafe(work, _background_loop(os.getpid()))


@functools.cache
def _background_loop(_process: int) -> asyncio.AbstractEventLoop:
    """A forked process has no copy of the thread, so it gets its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="loopcheck-recorder", daemon=True).start()
    return loop
