"""The provider behind a gateway: one port, at which each request finds its case by a tag."""

import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from loopcheck.data.jsontext import object_or_none
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response, json_response
from loopcheck.playback.player import Player
from loopcheck.playback.server import Server, require_sockets
from loopcheck.wire import dialect_for_path, get_dialect

# Letters and digits survive any router. It is new for each play, so no cache knows it.
_TAG = re.compile("case[0-9a-f]{12}")


class UpstreamPort:
    _open: ClassVar[dict[int, "UpstreamPort"]] = {}  # one gateway may be judged for several clients
    _lock = threading.Lock()

    def __init__(self, port: int) -> None:
        self._mounts: dict[str, str] = {}  # by tag
        self._server, self._users = Server(port, self._respond, self._mount_for), 0
        self.url, self.port = self._server.url, int(self._server.url.rpartition(":")[2])
        self.untagged: str | None = None  # the model in the last request that named no case
        self.spoken: str | None = None  # the dialect of the last one that was not for its player

    @classmethod
    def at(cls, port: int) -> "UpstreamPort":
        """With 0, at any free port. Each caller closes it."""
        require_sockets()
        with cls._lock:
            upstream = cls._open.get(port) or cls(port)
            upstream._users += 1
            return cls._open.setdefault(upstream.port, upstream)

    def close(self) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._server.close()
                del self._open[self.port]

    @contextmanager
    def playing(self, player: Player) -> Iterator[str]:
        """Gives the tag that leads to `player`. At the end its responses are dropped."""

        def answer(http: HttpRequest) -> HttpResponse:
            if not dialect_for_path(http.path, [player.setup.dialect.name]):
                self.spoken = dialect_for_path(http.path)
            return player.answer(http)

        self._mounts[tag := f"case{secrets.token_hex(6)}"] = self._server.mount(answer)
        try:
            yield tag
        finally:
            self._server.unmount(self._mounts.pop(tag))

    def _mount_for(self, http: HttpRequest) -> str | None:
        return next(filter(None, map(self._mounts.get, _tags_in(http))), None)

    def _respond(self, http: HttpRequest) -> HttpResponse:
        """To what is for no case, such as a gateway's look at the models."""
        if http.method != "POST" or not (name := dialect_for_path(http.path)):
            return json_response(200, {"object": "list", "data": [], "models": []})
        if not _tags_in(http):
            body = object_or_none(http.body) or {}
            self.untagged = get_dialect(name).read_request(body, http.path).model
        return error_response(400, "the request names no case that is being played")


def _tags_in(http: HttpRequest) -> list[str]:
    """The body is searched as text, since a gateway may have broken its JSON."""
    return _TAG.findall(" ".join([http.path, *http.headers.values(), http.body.decode("latin-1")]))
