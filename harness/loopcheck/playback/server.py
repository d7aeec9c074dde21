"""A loopback server on a thread of its own. Each handler is mounted under its own URL."""

import asyncio
import functools
import os
import secrets
import socket
import threading
from contextlib import AbstractContextManager
from dataclasses import replace

from loopcheck.data.errors import LoopcheckError
from loopcheck.playback.connection import Connection
from loopcheck.playback.http import Handler, HttpRequest, HttpResponse, error_response

HOST = "127.0.0.1"
_STARTING = threading.Lock()


class Server(AbstractContextManager["Server"]):
    def __init__(self, port: int = 0, root: Handler | None = None) -> None:
        """`root` answers every path that is under no mount."""
        try:
            self._listener = socket.create_server((HOST, port), backlog=1024)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise LoopcheckError(f"cannot listen on {HOST}:{port}: {cause}") from error
        self.url = f"http://{HOST}:{self._listener.getsockname()[1]}"
        self.loop = asyncio.new_event_loop()
        self._root = root or _gone
        self._mounts: dict[str, Handler] = {}
        self._redirects: dict[str, str] = {}
        self._busy: dict[Connection, str | None] = {}  # the mount that each is answering for
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="loopcheck-server", daemon=True)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self.close()

    def mount(self, handler: Handler) -> str:
        """Serve `handler` under a new URL, and return that."""
        url = self.new_url()
        self._mounts[url] = handler
        return url

    def new_url(self) -> str:
        return f"{self.url}/{secrets.token_hex(6)}"

    def redirect(self, url: str, mount: str) -> None:
        """From now on, answer at `url` as at `mount`."""
        self._redirects[url] = mount

    def unmount(self, url: str) -> None:
        """Stop serving `url`, and drop the responses that are under way there."""
        if self._mounts.pop(url, None):
            self.loop.call_soon_threadsafe(self._drop, url)

    def close(self) -> None:
        if self._thread.is_alive():
            self.loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        connect = functools.partial(Connection, self._route, self._busy)
        server = await self.loop.create_server(connect, sock=self._listener, backlog=1024)
        await self._stopping.wait()
        server.close()
        for connection in list(self._busy):
            connection.drop()
        await asyncio.sleep(0)

    def _route(self, request: HttpRequest) -> tuple[str | None, Handler, HttpRequest]:
        name, slash, rest = request.path[1:].partition("/")
        url = f"{self.url}/{name}"
        mount = self._redirects.get(url, url)
        if handler := self._mounts.get(mount):
            return mount, handler, replace(request, path=slash + rest)
        return None, self._root, request

    def _drop(self, url: str) -> None:
        for connection, mount in list(self._busy.items()):
            if mount == url:
                connection.drop()


def require_sockets() -> None:
    """Plugins such as pytest-socket forbid them by replacing the class."""
    if socket.socket.__module__ == "socket":
        return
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


def _gone(request: HttpRequest) -> HttpResponse:
    return error_response(404, f"no case is being played at {request.path}")
