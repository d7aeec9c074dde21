"""A response's body on its way to an httpx client, noted as it passes, and read to its end."""

import asyncio
import queue
import socket
import sys
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any

import anyio
import httpx

from loopcheck.data.names import Ending
from loopcheck.recorder import background, rest
from loopcheck.recorder.capture import Capture


class Tap:
    def __init__(
        self,
        response: httpx.Response,
        library: ModuleType,
        capture: Capture,
        report: Callable[[Ending], None],
    ) -> None:
        self._response = response
        self._stream: Any = response.stream
        self._capture = capture
        self._report = report
        self._library = library
        self._ending: Ending | None = None
        self._ahead: deque[bytes] | None = None  # the rest, for a client that comes back to it
        self._reading = False

    def finish(self) -> None:
        """Report the exchange, with the rest of its body if that can be read from here."""
        self._end(self._capture.ending_if_left())

    async def afinish(self) -> None:
        self.finish()

    def _end(self, ending: Ending) -> None:
        self._ending = self._ending or ending
        self._report(ending)

    def _wants_rest(self) -> bool:
        stopped = isinstance(sys.exception(), KeyboardInterrupt | asyncio.CancelledError)
        return not (self._ending or self._reading or stopped) and rest.is_wanted(self._capture)

    def _read_earlier(self, ahead: deque[bytes]) -> bytes | None:
        if not ahead and self._ending != "clean":
            raise self._library.ReadError("the response was given up before its end")
        return ahead.popleft() if ahead else None

    def _note(self, data: bytes | None) -> None:
        if data is None:
            self._end("clean")
        else:
            self._capture.add(data)
            if self._capture.overflowed:
                self._end("hold")

    @contextmanager
    def _read(self) -> Iterator[None]:
        self._reading = True
        try:
            yield
        except GeneratorExit:  # may come from the garbage collector, which is no place to save
            raise
        except BaseException as error:
            self._end(self._capture.ending_after(error))
            raise
        finally:
            self._reading = False


class SyncTap(Tap):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._chunks: Iterator[bytes] = iter(self._stream)  # kept when the client drops its own

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._next, None)

    def close(self) -> None:
        try:
            self.finish()
        finally:
            self._stream.close()

    def finish(self) -> None:
        ending = None
        try:
            ending = self._read_rest() if self._wants_rest() else None
        finally:
            self._end(ending or self._capture.ending_if_left())

    def _next(self) -> bytes | None:
        if self._ahead is not None:
            return self._read_earlier(self._ahead)
        with self._read():
            data = next(self._chunks, None)
        self._note(data)
        return data

    def _read_rest(self) -> Ending | None:
        """On another thread, since a blocking read takes no deadline."""
        progress: queue.SimpleQueue[Ending | None] = queue.SimpleQueue()
        ahead = self._ahead = deque()

        def read() -> None:
            try:
                for data in self._chunks:
                    self._capture.add(data)
                    ahead.append(data)
                    progress.put(None)
                    if self._ending:
                        return
                progress.put("clean")
            except Exception as error:
                progress.put(self._capture.ending_after(error))

        threading.Thread(target=read, name="loopcheck-rest", daemon=True).start()
        with suppress(queue.Empty):
            for wait in rest.waits(self._capture):
                if ending := progress.get(timeout=wait):
                    return ending
        ending = self._capture.ending_if_left()
        self._end(ending)
        self._wake_reader()
        return ending

    def _wake_reader(self) -> None:
        """Closing a socket does not end a read that is waiting on it."""
        connection = self._response.extensions.get("network_stream")
        if connection and self._response.http_version != "HTTP/2":  # which others share
            with suppress(OSError):
                connection.get_extra_info("socket").shutdown(socket.SHUT_RDWR)


class AsyncTap(Tap):
    """For a stream that belongs to the client's event loop."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._chunks: AsyncIterator[bytes] = aiter(self._stream)

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self

    async def __anext__(self) -> bytes:
        if self._ahead is not None:
            data = self._read_earlier(self._ahead)
        else:
            with self._read():
                data = await self._fetch()
            self._note(data)
        if data is None:
            raise StopAsyncIteration
        return data

    async def aclose(self) -> None:
        try:
            await self.afinish()
        finally:
            await self._stream.aclose()

    async def afinish(self) -> None:
        try:
            if self._wants_rest():
                # An event loop that is ending closes its generators, which then seem complete.
                await anyio.sleep(0)
                if getattr(self._chunks, "ag_frame", True):
                    await self._read_rest()
        finally:
            self._end(self._capture.ending_if_left())

    async def _fetch(self) -> bytes | None:
        return await anext(self._chunks, None)

    async def _read_rest(self) -> None:
        ahead = self._ahead = deque()
        for wait in rest.waits(self._capture):
            try:
                with anyio.fail_after(wait):
                    data = await anext(self._chunks, None)
            except Exception as error:
                self._end(self._capture.ending_after(error))
                return
            self._note(data)
            if data is None:
                return
            ahead.append(data)


class BackgroundTap(AsyncTap):
    """For a stream on the recorder's event loop, which a crash of the client's leaves running."""

    _finishing: Future[None] | None = None

    async def aclose(self) -> None:
        async def close(finished: Future[None]) -> None:
            try:
                await asyncio.wrap_future(finished)
            finally:
                await self._stream.aclose()

        closing = background.start(close(self._finished()))
        # An event loop that is ending closes all its generators at once, and none of them may wait.
        if not isinstance(sys.exception(), GeneratorExit):
            await asyncio.shield(asyncio.wrap_future(closing))

    def finish(self) -> None:
        self._finished().result()

    async def afinish(self) -> None:
        await asyncio.shield(asyncio.wrap_future(self._finished()))

    async def _fetch(self) -> bytes | None:
        return await background.run(super()._fetch())

    def _finished(self) -> Future[None]:
        async def finish(wants_rest: bool) -> None:
            if wants_rest:
                await self._read_rest()
            self._end(self._capture.ending_if_left())

        self._finishing = self._finishing or background.start(finish(self._wants_rest()))
        return self._finishing
