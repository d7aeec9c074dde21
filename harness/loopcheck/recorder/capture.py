"""Collects an exchange while it is under way: what has arrived, when, and how it ended."""

import re
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import httpx

from loopcheck.data import limits
from loopcheck.data.names import Ending
from loopcheck.data.transcript import Exchange
from loopcheck.playback.transport import library_of
from loopcheck.traffic.compression import READABLE, Unpacker

RESPONSE_BYTES = 16 * limits.MIB
NO_RESPONSE = 0  # the status of a request that was sent and never answered
# A loop that crashes on one event hangs up. Once it is fixed, it needs the rest of that response.
READ_ON_SECONDS = 30.0
READ_ON_SILENCE = 10.0
_AFTER_LAST_EVENT = 0.25
_PROMPTLY = 1.0

# The events after which a client may hang up without waiting for the end of the body.
_END_MARKER = re.compile(
    rb'[\r\n]data: ?\[DONE\]|"type": ?"(?:message_stop|response\.(?:completed|failed|incomplete))"'
)
_LINE_END = re.compile(rb"[\r\n]")
_MARKER_BYTES = 32
_UNSENT = (
    *("ConnectError", "ConnectTimeout", "PoolTimeout", "ProxyError"),
    *("UnsupportedProtocol", "LocalProtocolError"),
)


class ExchangeBuilder:
    def __init__(
        self, request: httpx.Request, limit: int, sink: Callable[[Exchange], object]
    ) -> None:
        """`sink` gets the exchange once: when it ends, or when its response passes `limit`."""
        self.library = library_of(request)
        self.ending: Ending | None = None
        self.said_all = False  # the stream's last event has arrived, if not yet its end
        self.unreadable = False  # what cannot be unpacked is left out, as it may hold secrets
        headers = header_dict(request.headers)
        body = plain_request(request.content, headers.pop("content-encoding", ""))
        self.head = Exchange(
            b"",
            NO_RESPONSE,
            method=request.method,
            url=str(request.url),
            request_headers=headers,
            request_body=body or None,
        )
        self._limit = limit
        self._sink = sink
        self._body = bytearray()
        self._reads: list[tuple[int, float]] = []
        self._last_read = time.monotonic()
        self._marked = False
        self._lock = threading.RLock()

    @property
    def silence(self) -> float:
        """Seconds since the last read, or since the request."""
        return time.monotonic() - self._last_read

    @property
    def lacks_rest(self) -> bool:
        """Many clients hang up on the last event, which says nothing against the server."""
        return not self.ending and not (self.said_all and self.silence < _PROMPTLY)

    def begin(self, response: httpx.Response) -> None:
        headers = header_dict(response.headers)
        self._unpacker = Unpacker(headers.pop("content-encoding", ""))
        self.head = replace(self.head, status=response.status_code, headers=headers)

    def add(self, data: bytes) -> None:
        if self.ending or self.unreadable:
            return
        start = len(self._body)
        room = self._limit - start
        try:
            plain = self._unpacker.feed(data, room + 1)
        except zlib.error:
            self.unreadable, plain = True, b""
        if kept := plain[:room]:
            self._body += kept
            self._reads.append((len(kept), self.silence))
            self._last_read = time.monotonic()
            self._look_for_the_end(start)
        if len(plain) > room:
            self.end("hold")

    def end(self, ending: Ending | None = None) -> None:
        """With no `ending`, the response is given up. Returns once the sink has the exchange."""
        with self._lock:
            if not self.ending:
                self.ending = ending or ("hold" if self.lacks_rest else "clean")
                self._sink(self.build(self.ending))

    def build(self, ending: Ending) -> Exchange:
        """The exchange as far as it went."""
        reads = list(self._reads)  # another thread may be adding one
        lengths = tuple(length for length, _ in reads)
        return replace(
            self.head,
            body=bytes(self._body[: sum(lengths)]),
            chunks=lengths,
            delays=tuple(delay for _, delay in reads),
            ending="cut" if self.unreadable and reads and ending == "clean" else ending,
        )

    def ending_after(self, error: BaseException) -> Ending | None:
        """None where it was not the connection that failed."""
        if isinstance(error, self.library.NetworkError):
            return "reset"
        if isinstance(error, self.library.ProtocolError):
            return "cut"
        return "hold" if isinstance(error, self.library.ReadTimeout) else None

    def fail(self, error: BaseException) -> bool:
        """End on `error`. False where no server was reached, of which the sink hears nothing."""
        was_sent = not isinstance(error, tuple(getattr(self.library, name) for name in _UNSENT))
        if not was_sent:
            self.ending = "hold"
        self.end(self.ending_after(error))
        return was_sent

    def waits(self) -> Iterator[float]:
        """How long to wait for each further read, once the client has gone."""
        deadline = time.monotonic() + READ_ON_SECONDS
        while not self.ending and (left := deadline - time.monotonic()) > 0:
            yield min(left, _AFTER_LAST_EVENT if self.said_all else READ_ON_SILENCE)

    def _look_for_the_end(self, start: int) -> None:
        reach = max(start - _MARKER_BYTES, 0)
        if not self._marked and (found := _END_MARKER.search(self._body, reach)):
            self._marked, start = True, found.end()
        if self._marked and _LINE_END.search(self._body, start):
            self.said_all = True


def header_dict(headers: httpx.Headers) -> dict[str, str]:
    """Names in lower case, and one character for each byte of a value."""
    return dict(httpx.Headers(headers.raw, "latin-1").items())


def plain_request(body: bytes, content_encoding: str) -> bytes:
    with suppress(zlib.error):
        return Unpacker(content_encoding).feed(body, limits.REQUEST_BYTES)
    return b""


def readable_only(accept_encoding: str) -> str:
    """An `Accept-Encoding` header that asks for nothing that `Unpacker` cannot undo."""
    offers = (offer.strip() for offer in accept_encoding.lower().split(","))
    return ", ".join(o for o in offers if o.partition(";")[0].strip() in READABLE) or "identity"
