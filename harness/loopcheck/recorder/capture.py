"""One exchange while it is under way: what has arrived, when, and how it ended."""

import re
import time
from dataclasses import replace

import httpx

from loopcheck.data import limits
from loopcheck.data.exchange import Exchange
from loopcheck.data.names import Ending
from loopcheck.playback.transport import library_of
from loopcheck.recorder.encoding import Unpacker

RESPONSE_BYTES = 16 * limits.MIB
NO_RESPONSE = 0  # the status of a request that was sent and never answered

# The events after which a client may hang up without waiting for the end of the body.
_END_MARKER = re.compile(
    rb'[\r\n]data: ?\[DONE\]|"type": ?"(?:message_stop|response\.(?:completed|failed|incomplete))"'
)
_LINE_END = re.compile(rb"[\r\n]")
_MARKER_BYTES = 32
_PROMPTLY = 1.0  # seconds


class Capture:
    def __init__(self, request: httpx.Request, limit: int = RESPONSE_BYTES) -> None:
        """`request` has been read. At most `limit` bytes of the response are kept."""
        headers = header_dict(request.headers)
        unpacker = Unpacker(headers.pop("content-encoding", ""))
        self._library = library_of(request)
        self._head = Exchange(
            b"",
            NO_RESPONSE,
            method=request.method,
            url=str(request.url),
            request_headers=headers,
            request_body=unpacker.feed(request.content, limits.REQUEST_BYTES) or None,
        )
        self._limit = limit
        self._unpacker = Unpacker("")
        self._body = bytearray()
        self._reads: list[tuple[int, float]] = []
        self._last_read = time.monotonic()
        self._marked = False
        self.said_all = False  # the stream's last event has arrived, if not yet its end
        self.overflowed = False

    @property
    def unreadable(self) -> bool:
        """Some of the body is left out, as its content encoding could not be undone."""
        return self._unpacker.failed

    @property
    def silence(self) -> float:
        """Seconds since the last read, or since the request."""
        return time.monotonic() - self._last_read

    def begin(self, response: httpx.Response) -> None:
        headers = header_dict(response.headers)
        self._unpacker = Unpacker(headers.pop("content-encoding", ""))
        self._head = replace(self._head, status=response.status_code, headers=headers)

    def add(self, data: bytes) -> None:
        if self.overflowed:
            return
        start = len(self._body)
        room = self._limit - start
        plain = self._unpacker.feed(data, room + 1)
        self.overflowed = len(plain) > room
        if plain := plain[:room]:
            now = time.monotonic()
            self._body += plain
            self._reads.append((len(plain), now - self._last_read))
            self._last_read = now
            self._look_for_the_end(start)

    def recorded(self, ending: Ending) -> Exchange:
        """The exchange as far as it went."""
        if self.overflowed:
            ending = "hold"
        elif self.unreadable and self._body and ending == "clean":
            ending = "cut"
        reads = list(self._reads)
        lengths = tuple(length for length, _ in reads)
        return replace(
            self._head,
            body=bytes(self._body[: sum(lengths)]),
            chunks=lengths,
            delays=tuple(delay for _, delay in reads),
            ending=ending,
        )

    def ending_if_left(self) -> Ending:
        """For a response that is given up while it is open.

        Many clients hang up on the last event, which says nothing against the server.
        """
        return "clean" if self.said_all and self.silence < _PROMPTLY else "hold"

    def ending_after(self, error: BaseException) -> Ending:
        if isinstance(error, self._library.NetworkError):
            return "reset"
        if isinstance(error, self._library.ProtocolError):
            return "cut"
        return "hold" if isinstance(error, self._library.ReadTimeout) else self.ending_if_left()

    def was_sent(self, error: BaseException) -> bool:
        """Whether a request that failed with `error` may have reached the server."""
        unsent = ("ConnectError", "ConnectTimeout", "PoolTimeout", "ProxyError")
        refused = ("UnsupportedProtocol", "LocalProtocolError")
        return not isinstance(error, tuple(getattr(self._library, n) for n in unsent + refused))

    def _look_for_the_end(self, start: int) -> None:
        if not self._marked and (
            found := _END_MARKER.search(self._body, max(start - _MARKER_BYTES, 0))
        ):
            self._marked, start = True, found.end()
        if self._marked and _LINE_END.search(self._body, start):
            self.said_all = True


def header_dict(headers: httpx.Headers) -> dict[str, str]:
    """Names in lower case, and one character for each byte of a value."""
    joined: dict[str, str] = {}
    for raw_name, raw_value in headers.raw:
        name, value = raw_name.decode("latin-1").lower(), raw_value.decode("latin-1")
        joined[name] = f"{joined[name]}, {value}" if name in joined else value
    return joined
