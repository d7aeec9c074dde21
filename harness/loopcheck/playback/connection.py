"""One HTTP/1.1 connection. h11 reads requests; responses are framed here, one chunk a write."""

import asyncio
import inspect
import re
import socket
import struct
from collections.abc import AsyncIterable, Callable, Iterable
from http import HTTPStatus
from typing import cast

import h11

from loopcheck.data import limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import Ending
from loopcheck.playback.http import Handler, HttpRequest, HttpResponse, error_response
from loopcheck.playback.script import Step

_BATCH_BYTES = 1 << 16
_BEFORE_RESET = 0.02  # a reset can overtake bytes that the client has not read yet
_PHRASES = {status.value: status.phrase for status in HTTPStatus}
_NOT_IN_HEADER = re.compile(r"[\x00-\x1f\x7f]")

# Finds a request's mount and handler, and takes the mount off its path.
Route = Callable[[HttpRequest], tuple[str | None, Handler, HttpRequest]]


class DropError(Exception):
    """Raised by a response's steps to end it in a way that was not known when it began."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Connection(asyncio.Protocol):
    def __init__(self, route: Route, busy: dict["Connection", str | None]) -> None:
        """While it is open, the connection keeps in `busy` the mount that it is answering for."""
        self._route = route
        self._busy = busy
        self._parser = h11.Connection(h11.SERVER)
        self._head: h11.Request | None = None
        self._body: list[bytes] = []
        self._size = 0
        self._answering: asyncio.Task[None] | None = None
        self._writable = asyncio.Event()
        self._writable.set()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._busy[self] = None
        # asyncio only does this itself for sockets that were made with an explicit protocol.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._answering:
            self._answering.cancel()
        del self._busy[self]

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()

    def drop(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._parser.receive_data(data)
        try:
            while not self._answering and (event := self._parser.next_event()) is not h11.NEED_DATA:
                self._take(event)
        except h11.RemoteProtocolError as error:
            self._refuse(400, f"the request is not valid HTTP/1.1: {error}")

    def _take(self, event: object) -> None:
        if isinstance(event, h11.Request):
            self._head, self._body, self._size = event, [], 0
            if self._parser.they_are_waiting_for_100_continue:
                self._transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        elif isinstance(event, h11.Data):
            self._body.append(event.data)
            self._size += len(event.data)
            if self._size > limits.REQUEST_BYTES:
                self._refuse(413, str(limits.exceeded("the request", limits.REQUEST_BYTES)))
        elif isinstance(event, h11.EndOfMessage) and self._head:
            headers = {name.decode(): value.decode("latin-1") for name, value in self._head.headers}
            request = HttpRequest(
                self._head.method.decode(),
                self._head.target.decode(),
                headers,
                b"".join(self._body),
            )
            self._body = []
            keep_alive = headers.get("connection", "").lower() != "close"
            self._busy[self], handler, request = self._route(request)
            self._start(handler, request, keep_alive=keep_alive)

    def _refuse(self, status: int, message: str) -> None:
        self._body = []
        self._transport.pause_reading()
        request = HttpRequest("GET", "", {}, b"")
        response = error_response(status, message)
        response.headers["connection"] = "close"  # or the client's next request would be lost
        self._start(lambda _: response, request, keep_alive=False)

    def _start(self, handler: Handler, request: HttpRequest, *, keep_alive: bool) -> None:
        self._answering = asyncio.create_task(self._answer(handler, request, keep_alive))

    async def _answer(self, handler: Handler, request: HttpRequest, keep_alive: bool) -> None:
        try:
            answer = handler(request)
            response = await answer if inspect.isawaitable(answer) else answer
        except LoopcheckError as error:
            response = error_response(400, str(error))
        except RecursionError:
            response = error_response(400, f"in the request, {limits.TOO_DEEP}")
        except BaseException:
            self.drop()
            raise
        try:
            bodiless = request.method == "HEAD" or response.status in (204, 304)
            await self._send(response, bodiless)
        except BaseException:
            self.drop()
            raise
        finally:
            response.on_close()
        if not keep_alive or self._transport.is_closing():
            self._transport.close()
            return
        self._busy[self] = None
        rest = self._parser.trailing_data[0]
        self._parser, self._answering = h11.Connection(h11.SERVER), None
        if rest:
            self.data_received(rest)

    async def _send(self, response: HttpResponse, bodiless: bool) -> None:
        pending = [_head(response, bodiless)]
        if bodiless:
            self._transport.write(pending[0])
            return
        ending = response.ending
        try:
            if isinstance(response.steps, AsyncIterable):
                await self._relay(response.steps, pending)
            else:
                await self._play(response.steps, pending)
        except DropError as drop:
            ending = drop.ending
        if ending == "clean":
            pending.append(b"0\r\n\r\n")
        self._transport.write(b"".join(pending))
        if ending == "hold":
            await asyncio.Future()  # until the client leaves, which cancels this task
        elif ending == "reset":
            await self._reset()
        elif ending == "cut":
            self._transport.close()

    async def _play(self, steps: Iterable[Step], pending: list[bytes]) -> None:
        """Chunks go out in batches: a client still sees each one, at a third of the cost."""
        size = 0
        for step in steps:
            if not isinstance(step, bytes):
                await self._flush(pending, step)
                size = 0
            elif step:
                pending.append(b"%x\r\n%b\r\n" % (len(step), step))
                size += len(step)
                if size >= _BATCH_BYTES:
                    await self._flush(pending)
                    size = 0

    async def _relay(self, steps: AsyncIterable[bytes], pending: list[bytes]) -> None:
        await self._flush(pending)
        async for data in steps:
            if data:
                await self._flush([b"%x\r\n%b\r\n" % (len(data), data)])

    async def _flush(self, pending: list[bytes], pause: float = 0) -> None:
        self._transport.write(b"".join(pending))
        pending.clear()
        await self._writable.wait()
        await asyncio.sleep(pause)

    async def _reset(self) -> None:
        await asyncio.sleep(_BEFORE_RESET)
        while self._transport.get_write_buffer_size():
            await asyncio.sleep(_BEFORE_RESET)
        no_linger = struct.pack("ii", 1, 0)
        raw = self._transport.get_extra_info("socket")
        if not self._transport.is_closing():
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        self.drop()


def _head(response: HttpResponse, bodiless: bool) -> bytes:
    lines = [f"HTTP/1.1 {response.status} {_PHRASES.get(response.status, 'Unknown')}"]
    lines += [_NOT_IN_HEADER.sub(" ", f"{k}: {v}") for k, v in response.headers.items()]
    if not bodiless:
        lines.append("transfer-encoding: chunked")
    return "\r\n".join([*lines, "", ""]).encode("latin-1", "replace")
