"""A loopback HTTP/1.1 server on a thread of its own. Each handler is mounted under its own URL."""

import asyncio
import functools
import os
import re
import secrets
import socket
import struct
import threading
from collections.abc import AsyncIterable, Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from http.client import responses as REASONS

import h11

from loopcheck.data import limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.playback.http import Handler, HttpRequest, HttpResponse, error_response

HOST = "127.0.0.1"
_STARTING = threading.Lock()
_BATCH_BYTES = 1 << 16
_BEFORE_RESET = 0.02  # a reset can overtake bytes that the client has not read yet
_NOT_IN_HEADER = re.compile(r"[\x00-\x1f\x7f]")


class DropError(Exception):
    """Raised with an `Ending` by a response's steps, where that was not known when it began."""


class Server(AbstractContextManager["Server"]):
    def __init__(
        self,
        port: int = 0,
        root: Handler | None = None,
        router: Callable[[HttpRequest], str | None] = lambda _: None,
    ) -> None:
        """`router` may name the mount for a path that is under none. `root` answers the rest."""
        self._listener = _listener(port)
        self.url = f"http://{HOST}:{self._listener.getsockname()[1]}"
        self.loop = asyncio.new_event_loop()
        self.busy: dict[_Connection, str | None] = {}  # the mount that each is answering for
        self._root, self._router = root, router
        self._mounts: dict[str, Handler] = {}
        self._redirects: dict[str, str] = {}
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="loopcheck-server", daemon=True)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self.close()

    def mount(self, handler: Handler) -> str:
        """Serve `handler` under a new URL, and return that."""
        self._mounts[url := self.new_url()] = handler
        return url

    def new_url(self) -> str:
        return f"{self.url}/{secrets.token_hex(6)}"

    def redirect(self, url: str, mount: str) -> None:
        """From now on, answer at `url` as at `mount`."""
        self._redirects[url] = mount

    def listen(self, port: int, mount: Callable[[], str]) -> Callable[[], None]:
        """Also answer at the root of `port`, as at `mount()`. Returns what ends that."""
        connect = functools.partial(_Connection, self, mount)
        starting = self.loop.create_server(connect, sock=_listener(port))
        listening = asyncio.run_coroutine_threadsafe(starting, self.loop).result()

        async def stop() -> None:
            listening.close()
            for connection in [each for each in self.busy if each.mount is mount]:
                connection.writer.transport.abort()

        return lambda: asyncio.run_coroutine_threadsafe(stop(), self.loop).result()

    def unmount(self, url: str) -> None:
        """Stop serving `url`, and drop the responses that are under way there."""
        if self._mounts.pop(url, None):
            self.loop.call_soon_threadsafe(self._drop, url)

    def close(self) -> None:
        if self._thread.is_alive():
            self.loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    async def answer(self, request: HttpRequest, connection: "_Connection") -> HttpResponse:
        path = connection.mount().removeprefix(self.url) + request.path
        name, slash, rest = path[1:].partition("/")
        mount = self._redirects.get(url := f"{self.url}/{name}", url)
        if handler := self._mounts.get(mount):
            self.busy[connection], request = mount, replace(request, path=slash + rest)
        elif handler := self._mounts.get(mount := self._router(request) or ""):
            self.busy[connection] = mount
        elif not (handler := self._root):
            return error_response(404, f"no case is being played at {request.path}")
        try:
            answer = handler(request)
            return answer if isinstance(answer, HttpResponse) else await answer
        except LoopcheckError as error:
            return error_response(400, str(error))
        except RecursionError:
            return error_response(400, f"in the request, {limits.TOO_DEEP}")

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            connect = functools.partial(_Connection, self)
            server = runner.run(self.loop.create_server(connect, sock=self._listener, backlog=1024))
            runner.run(self._stopping.wait())
            server.close()
            self._drop(None)

    def _drop(self, url: str | None) -> None:
        """The connections that answer for this mount, or all of them."""
        for connection, mount in list(self.busy.items()):
            if url in (mount, None):
                connection.writer.transport.abort()


def _listener(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port), backlog=1024)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise LoopcheckError(f"cannot listen on {HOST}:{port}: {cause}") from error


def require_sockets() -> None:
    """Plugins such as pytest-socket forbid them by replacing the class."""
    try:
        socket.socket().close()
    except Exception as error:
        raise LoopcheckError(
            f"sockets are blocked ({type(error).__name__}), but cases are played on loopback; "
            f"with pytest-socket, add --allow-hosts={HOST}"
        ) from None


def shared_server() -> Server:
    """The server that all cases of this process share."""
    require_sockets()
    with _STARTING:
        return _server_of(os.getpid())


@functools.cache
def _server_of(_process: int) -> Server:
    return Server()


class _Connection(asyncio.StreamReaderProtocol):
    """A pair of streams whose task is cancelled as soon as the client leaves."""

    def __init__(self, server: Server, mount: Callable[[], str] = str) -> None:
        super().__init__(asyncio.StreamReader(), self._start)
        self._server, self.mount = server, mount

    def _start(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._server.busy[self], self._reader, self.writer = None, reader, writer
        self._serving = asyncio.create_task(self._serve())
        # asyncio only does this itself for sockets that were made with an explicit protocol.
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def eof_received(self) -> bool:
        return False  # which closes the connection

    def connection_lost(self, exc: Exception | None) -> None:
        self._serving.cancel()
        del self._server.busy[self]
        super().connection_lost(exc)

    async def _serve(self) -> None:
        unread, keep_alive = b"", True
        try:
            while keep_alive and not self.writer.is_closing():
                self._server.busy[self] = None
                request, unread = await self._receive(unread)
                keep_alive = request.headers.get("connection", "").lower() != "close"
                await self._send(await self._server.answer(request, self), request.method)
        except h11.RemoteProtocolError as error:
            too_large = error.error_status_hint == 413
            cause = str(error) if too_large else f"the request is not valid HTTP/1.1: {error}"
            refusal = error_response(413 if too_large else 400, cause)
            refusal.headers["connection"] = "close"  # or the client's next request would be lost
            await self._send(refusal, "GET")
        except ConnectionError:
            self.writer.transport.abort()
        finally:
            self.writer.close()

    async def _receive(self, data: bytes) -> tuple[HttpRequest, bytes]:
        """The request that starts with `data`, and what was read past its end."""
        parser, body = h11.Connection(h11.SERVER), bytearray()
        if data:
            parser.receive_data(data)
        while not isinstance(event := parser.next_event(), h11.EndOfMessage):
            if isinstance(event, h11.Request):
                head = event
                if parser.they_are_waiting_for_100_continue:
                    self.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
            elif isinstance(event, h11.Data):
                body += event.data
                if len(body) > limits.REQUEST_BYTES:
                    cause = limits.exceeded("the request", limits.REQUEST_BYTES)
                    raise h11.RemoteProtocolError(str(cause), 413)
            else:
                parser.receive_data(await self._reader.read(limits.MIB))
        headers = {name.decode(): value.decode("latin-1") for name, value in head.headers}
        request = HttpRequest(head.method.decode(), head.target.decode(), headers, bytes(body))
        return request, parser.trailing_data[0]

    async def _send(self, response: HttpResponse, method: str) -> None:
        lines = [f"HTTP/1.1 {response.status} {REASONS.get(response.status, 'Unknown')}"]
        lines += [_NOT_IN_HEADER.sub(" ", f"{k}: {v}") for k, v in response.headers.items()]
        head = "\r\n".join([*lines, ""]).encode("latin-1", "replace")
        try:
            if response.wait:
                await asyncio.sleep(response.wait)
            if method == "HEAD" or response.status in (204, 304):
                self.writer.write(head + b"\r\n")
            else:
                head += b"transfer-encoding: chunked\r\n\r\n"
                await self._send_body(response, bytearray(head))
        finally:
            response.on_close()

    async def _send_body(self, response: HttpResponse, pending: bytearray) -> None:
        """Chunks are framed here and batched: through h11, benchmarks/server.py would be slower."""
        try:
            if isinstance(response.steps, AsyncIterable):
                await self._flush(pending)
                async for data in response.steps:
                    if data:
                        await self._flush(bytearray(b"%x\r\n%b\r\n" % (len(data), data)))
            else:
                for step in response.steps:
                    if not isinstance(step, bytes):
                        await self._flush(pending, step)
                    elif step:
                        pending += b"%x\r\n%b\r\n" % (len(step), step)
                        if len(pending) >= _BATCH_BYTES:
                            await self._flush(pending)
            ending = response.ending
        except DropError as drop:
            [ending] = drop.args
        self.writer.write(pending + b"0\r\n\r\n" if ending == "clean" else pending)
        if ending == "hold":
            await asyncio.Future()  # until the client leaves
        elif ending == "cut":
            self.writer.close()
        elif ending == "reset":
            await asyncio.sleep(_BEFORE_RESET)
            while self.writer.transport.get_write_buffer_size():
                await asyncio.sleep(_BEFORE_RESET)
            raw = self.writer.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.writer.transport.abort()

    async def _flush(self, pending: bytearray, pause: float = 0) -> None:
        self.writer.write(bytes(pending))
        pending.clear()
        await self.writer.drain()
        await asyncio.sleep(pause)
