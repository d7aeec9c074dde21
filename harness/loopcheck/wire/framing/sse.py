"""Server-sent events, by the WHATWG rules: bytes to events, and frames to bytes.

Each byte is scanned a fixed number of times, wherever the reads end. Data stays bytes, so that a
reader can tell invalid UTF-8 from a U+FFFD that was really sent.
"""

import codecs
from functools import lru_cache

import msgspec

from loopcheck.data import jsontext, limits
from loopcheck.data.blocks import to_bytes
from loopcheck.data.errors import LimitError
from loopcheck.wire.dialect import Frame

LINE_ENDS = {"lf": "\n", "crlf": "\r\n", "cr": "\r"}


class Event(msgspec.Struct, frozen=True, gc=False):
    data: bytes
    name: str = ""
    stray: bool = False  # not an event but a line that is no field of SSE


class Decoder:
    """Feed it reads of any size. With `strays`, it also gives the lines that SSE ignores."""

    __slots__ = ("_after_cr", "_data", "_first_line", "_line", "_name", "_strays", "idle")

    def __init__(self, *, strays: bool = False) -> None:
        self.idle = False  # past the first line, and between two events
        self._strays = strays
        self._first_line = True
        self._after_cr = False
        self._line = bytearray()
        self._data = bytearray()
        self._name = b""

    def feed(self, data: bytes) -> list[Event]:
        """The events that `data` completes. Raises `LimitError` on one that is too large."""
        if not data:
            return []
        if self._after_cr:
            data = data.removeprefix(b"\n")
        self._after_cr = data.endswith(b"\r")
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        *lines, rest = data.split(b"\n")
        if lines and self._line:
            lines[0] = b"".join((self._line, lines[0]))
            self._line.clear()
        if lines and self._first_line:
            self._first_line = False
            lines[0] = lines[0].removeprefix(codecs.BOM_UTF8)
        events = self._read_lines(lines)
        self._line += rest
        if len(self._data) + len(self._line) > limits.EVENT_BYTES:
            raise _too_large()
        self.idle = not (
            self._line or self._data or self._name or self._after_cr or self._first_line
        )
        return events

    def close(self) -> list[Event]:
        """What the body left unfinished. The standard drops it; real servers rely on it."""
        return self.feed(b"\r\n\n")

    def _read_lines(self, lines: list[bytes]) -> list[Event]:
        events, data = [], self._data
        for line in lines:
            if not line:
                if data:
                    events.append(Event(bytes(data[:-1]), self._name.decode(errors="replace")))
                    data.clear()
                self._name = b""
                continue
            if len(data) + len(line) > limits.EVENT_BYTES:
                raise _too_large()
            field, _, value = line.partition(b":")
            if field == b"data":
                data += value.removeprefix(b" ")
                data += b"\n"
            elif field == b"event":
                self._name = value.removeprefix(b" ")
            elif self._strays and field not in (b"", b"id", b"retry"):
                events.append(Event(line, stray=True))
        return events


def _too_large() -> LimitError:
    return limits.exceeded("an event of the stream", limits.EVENT_BYTES)


def encode(frame: Frame, line_end: bytes = b"\n") -> bytes:
    """One event, with its blank line. In a string, U+DC80 to U+DCFF stand for raw bytes."""
    if isinstance(frame.data, str):
        lines = to_bytes(frame.data).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        data = lines.replace(b"\n", line_end + b"data: ")
    else:
        data = jsontext.encode(frame.data)
    event = b"data: %b%b%b" % (data, line_end, line_end)
    if frame.name is None:
        return event
    return _name_field(frame.name) + line_end + event


@lru_cache(maxsize=64)
def _name_field(name: str) -> bytes:
    return b"event: " + b" ".join(to_bytes(name).splitlines())
