"""Server-sent events, by the WHATWG rules: bytes to events, and frames to bytes.

Each byte is scanned a fixed number of times, wherever the reads end. Data stays bytes, so that a
reader can tell invalid UTF-8 from a U+FFFD that was really sent.
"""

import codecs
from typing import NamedTuple

from loopcheck.data import jsontext, limits
from loopcheck.wire.blocks import to_bytes
from loopcheck.wire.dialect import Frame


class Event(NamedTuple):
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
        events = [event for line in lines if (event := self._read_line(line))]
        self._line += rest
        self._check_size(len(self._line))
        self.idle = not (
            self._line or self._data or self._name or self._after_cr or self._first_line
        )
        return events

    def close(self) -> list[Event]:
        """What the body left unfinished. The standard drops it; real servers rely on it."""
        return self.feed(b"\r\n\n")

    def _read_line(self, line: bytes) -> Event | None:
        if self._first_line:
            self._first_line = False
            line = line.removeprefix(codecs.BOM_UTF8)
        if not line:
            return self._dispatch()
        self._check_size(len(line))
        field, _, value = line.partition(b":")
        if field == b"data":
            self._data += value.removeprefix(b" ")
            self._data += b"\n"
        elif field == b"event":
            self._name = value.removeprefix(b" ")
        elif self._strays and field not in (b"", b"id", b"retry"):
            return Event(line, stray=True)
        return None

    def _dispatch(self) -> Event | None:
        name, self._name = self._name, b""
        if not self._data:
            return None
        data = bytes(self._data[:-1])
        self._data.clear()
        return Event(data, name.decode(errors="replace"))

    def _check_size(self, line_length: int) -> None:
        if len(self._data) + line_length > limits.EVENT_BYTES:
            raise limits.exceeded("an event of the stream", limits.EVENT_BYTES)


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
    return b"event: %b%b%b" % (b" ".join(to_bytes(frame.name).splitlines()), line_end, event)
