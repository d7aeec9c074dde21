"""Takes one exchange through the proxy. It is in the file before its client sees it end."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress

import anyio
import httpx

from loopcheck.data.names import Ending
from loopcheck.data.text import count
from loopcheck.data.transcript import Exchange
from loopcheck.playback.server import DropError
from loopcheck.recorder.capture import ExchangeBuilder
from loopcheck.recorder.recording import Recording

_EARLY_SAVES = 4  # enough for a last event whose closing CRLFs come a byte at a time
_TIMED_OUT = 4.0  # seconds; httpx's default timeout is five


class Forwarder:
    """The upstream is read in a task of its own, which goes on when the client hangs up."""

    def __init__(
        self, request: httpx.Request, network: httpx.AsyncBaseTransport, recording: Recording
    ) -> None:
        self._recording = recording
        self._builder = ExchangeBuilder(request, recording.limit, self._save)
        self._key = object()
        self._loop = asyncio.get_running_loop()
        self._saver = ThreadPoolExecutor(1)  # so that saves keep their order, and streams go on
        self._saved = self._loop.run_in_executor(self._saver, recording.learn, self._builder.head)
        self._response: asyncio.Future[httpx.Response | str] = self._loop.create_future()
        self._outbox, self._inbox = anyio.create_memory_object_stream[bytes]()
        self._ending: Ending | None = None  # the upstream's
        self._waits: Iterator[float] | None = None  # once the client has gone
        self._patience = anyio.CancelScope()
        self.task = asyncio.create_task(self._run(request, network))
        self.task.add_done_callback(lambda _: self._response.cancel())

    async def response(self) -> httpx.Response | str:
        """The head of the upstream's response, or why there is none."""
        try:
            return await asyncio.shield(self._response)
        except asyncio.CancelledError:
            self.leave(read_on=False)
            raise

    async def body(self) -> AsyncIterator[bytes]:
        with suppress(anyio.ClosedResourceError):
            async for data in self._inbox:
                yield data
        await asyncio.shield(self.task)
        if self._ending != "clean" or self._waits:
            raise DropError("reset" if self._ending == "reset" else "cut")

    def hang_up(self) -> None:
        """After a long silence the client has timed out, and that is what is to be replayed."""
        self.leave(read_on=self._builder.silence < _TIMED_OUT)

    def leave(self, *, read_on: bool) -> None:
        """Pass no more on. With `read_on`, the rest of a response is still recorded."""
        if self._waits:
            return
        self._inbox.close()
        self._waits = self._builder.waits()
        if read_on and self._response.done() and self._builder.lacks_rest:
            self._save(self._builder.build("hold"))  # keeps its place, and outlasts a kill
        else:
            self._builder.end()
        self._patience.deadline = self._loop.time() + next(self._waits, 0)

    async def _run(self, request: httpx.Request, network: httpx.AsyncBaseTransport) -> None:
        failure = ""
        try:
            with self._outbox, self._patience:
                async with aclosing(await network.handle_async_request(request)) as response:
                    await self._forward(response, bodiless=request.method == "HEAD")
        except httpx.TransportError as error:
            self._ending = self._builder.ending_after(error)
            if not self._builder.fail(error):
                self._recording.miss(self._builder.head)
            if not self._response.done():
                origin = f"{request.url.scheme}://{request.url.netloc.decode()}"
                cause = str(error) or type(error).__name__
                failure = f"no response from the upstream {origin}: {cause}"
                self._recording.log(logging.WARNING, self._builder.head, failure)
        finally:
            self._builder.end(self._ending)
            self._saver.shutdown(wait=False)
            await self._saved
        if failure:
            self._response.set_result(failure)

    async def _forward(self, response: httpx.Response, bodiless: bool) -> None:
        builder, early_saves = self._builder, 0
        builder.begin(response)
        if bodiless or response.status_code in (204, 304):
            builder.end("clean")
            await asyncio.shield(self._saved)
        self._response.set_result(response)
        async for data in response.aiter_raw():
            builder.add(data)
            if self._waits:
                self._patience.deadline = self._loop.time() + next(self._waits, 0)
            elif builder.said_all and not builder.ending and early_saves < _EARLY_SAVES:
                early_saves += 1
                self._save(builder.build("clean"))
                await asyncio.shield(self._saved)
            with suppress(anyio.BrokenResourceError):
                await self._outbox.send(data)
        self._ending = "clean"

    def _save(self, exchange: Exchange) -> None:
        is_final = self._builder.ending is not None
        self._saved = self._loop.run_in_executor(self._saver, self._add, exchange, is_final)

    def _add(self, exchange: Exchange, is_final: bool) -> None:
        self._recording.add(exchange, self._key)
        if is_final:
            size = f"{count(len(exchange.body), 'byte')} in {count(len(exchange.chunks), 'chunk')}"
            status = exchange.status or "no response"
            self._recording.log(logging.INFO, exchange, f"{status}, {size}, {exchange.ending}")
        if is_final and self._builder.unreadable:
            message = "the body is saved only as far as its content encoding could be undone"
            self._recording.log(logging.WARNING, exchange, message)
