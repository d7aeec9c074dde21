"""One exchange on its way through the proxy. It is in the file before its client sees it end."""

import asyncio
import logging
from collections.abc import AsyncIterator
from concurrent.futures import Executor

import httpx

from loopcheck.data.display import count
from loopcheck.data.exchange import Exchange
from loopcheck.data.names import Ending
from loopcheck.playback.connection import DropError
from loopcheck.recorder import rest
from loopcheck.recorder.capture import Capture
from loopcheck.recorder.recording import Recording

_EARLY_SAVES = 4  # enough for a last event whose closing CRLFs come a byte at a time
_TIMED_OUT = 4.0  # seconds; httpx's default timeout is five


class Relay:
    def __init__(
        self, request: httpx.Request, recording: Recording, savers: Executor, open: set["Relay"]
    ) -> None:
        """The relay is in `open` until it is saved and its upstream connection is closed."""
        self._request = request
        self._recording = recording
        self._savers = savers
        self._open = open
        self._capture = Capture(request, recording.limit)
        self._asked = self._capture.recorded("hold")
        self._response: httpx.Response | None = None
        self._chunks: AsyncIterator[bytes] | None = None
        self._reading: asyncio.Task[bytes | None] | None = None
        self._ending: Ending | None = None  # the upstream's
        self._saving: asyncio.Task[None] | None = None
        self._leaving: asyncio.Task[None] | None = None
        self._key = object()
        self._ended = False
        open.add(self)

    async def send(self, network: httpx.AsyncBaseTransport) -> httpx.Response:
        self._savers.submit(self._recording.learn, self._asked)
        self._response = await network.handle_async_request(self._request)
        self._capture.begin(self._response)
        assert isinstance(self._response.stream, httpx.AsyncByteStream)
        self._chunks = aiter(self._response.stream)
        return self._response

    async def body(self) -> AsyncIterator[bytes]:
        early_saves = 0
        while not self._leaving and (data := await asyncio.shield(self._next())) is not None:
            if not self._leaving:  # which has taken the reading over
                self._reading = None
            if self._capture.said_all and early_saves < _EARLY_SAVES and not self._ended:
                early_saves += 1
                self._save("clean")
                await self._saved()
            yield data
        await (asyncio.shield(self._leaving) if self._leaving else self._saved())
        if self._ending != "clean" or self._leaving:
            raise DropError("reset" if self._ending == "reset" else "cut")

    async def end(self, ending: Ending) -> None:
        self._end(ending)
        await self._saved()

    async def fail(self, error: httpx.TransportError, message: str) -> None:
        """The upstream gave no response. What never reached it is not its traffic."""
        self._recording.miss(self._asked)
        self._recording.log(logging.WARNING, self._asked, message)
        if self._capture.was_sent(error):
            self._end(self._capture.ending_after(error))
        self._ended = True
        await self.over()

    def leave(self) -> None:
        """The client has had the whole response, or has hung up."""
        # One that hangs up in a long silence has timed out, and that is what is to be replayed.
        self.over(read_on=self._capture.silence < _TIMED_OUT)

    def over(self, *, read_on: bool = False) -> asyncio.Future[None]:
        """Save what has not been, with the rest if `read_on`, and let the upstream go."""
        if self._leaving is None:
            read_on = read_on and not self._ended and rest.is_wanted(self._capture)
            if read_on and self._chunks:
                self._save("hold")  # keeps its place before a retry, and outlasts a kill
            else:
                self._end(self._capture.ending_if_left())
            self._leaving = asyncio.create_task(self._release())
        return asyncio.shield(self._leaving)

    async def _release(self) -> None:
        try:
            for wait in rest.waits(self._capture):
                if self._ended or not (await asyncio.wait([self._next()], timeout=wait))[0]:
                    break
                self._reading = None
            self._end(self._capture.ending_if_left())
            if self._reading and self._reading.cancel():
                await asyncio.wait([self._reading])
            if self._response:
                await self._response.aclose()
            await self._saved()
        finally:
            self._open.discard(self)

    def _next(self) -> asyncio.Task[bytes | None]:
        """A task of its own, since cancelling a read would close the upstream's connection."""
        self._reading = self._reading or asyncio.create_task(self._read())
        return self._reading

    async def _read(self) -> bytes | None:
        assert self._chunks
        try:
            self._capture.add(data := await anext(self._chunks))
        except StopAsyncIteration:
            self._ending = self._ending or "clean"
        except httpx.TransportError as error:
            self._ending = self._capture.ending_after(error)
        else:
            if self._capture.overflowed:
                self._end("hold")
            return data
        self._end(self._ending)
        return None

    def _end(self, ending: Ending) -> None:
        if not self._ended:
            self._ended = True
            self._save(ending)

    def _save(self, ending: Ending) -> None:
        """On another thread, so that other streams go on, and after any earlier save."""
        earlier, final, exchange = self._saving, self._ended, self._capture.recorded(ending)

        async def save() -> None:
            if earlier:
                await earlier
            loop = asyncio.get_running_loop()
            await loop.run_in_executor(self._savers, self._recording.add, exchange, self._key)
            if final:
                self._report(exchange)

        self._saving = asyncio.create_task(save())

    async def _saved(self) -> None:
        if self._saving:
            await asyncio.shield(self._saving)  # a client that hangs up cancels no save

    def _report(self, exchange: Exchange) -> None:
        size = f"{count(len(exchange.body), 'byte')} in {count(len(exchange.chunks), 'chunk')}"
        status = exchange.status or "no response"
        self._recording.log(logging.INFO, exchange, f"{status}, {size}, {exchange.ending}")
        if self._capture.unreadable:
            message = "the body is saved only as far as its content encoding could be undone"
            self._recording.log(logging.WARNING, exchange, message)
