"""One JSON array that grows by an element at a time, as Gemini streams without `alt=sse`."""

from collections.abc import Iterable, Iterator

from loopcheck.data import jsontext
from loopcheck.data.text import to_bytes
from loopcheck.wire.framing import Frame, Framing

_BETWEEN = b"\n,\r\n"  # as Google's server has it; some clients split at the CR LF
_END = b"\n]"


class _WriteByWrite:
    """For the player's own writes, of one element each. Any other array is read as a body."""

    def feed(self, data: bytes) -> list[Frame | bytes]:
        return [Frame(data.removeprefix(_BETWEEN).removeprefix(b"["))] if data != _END else []

    def close(self) -> list[Frame | bytes]:
        return []


class JsonArray(Framing):
    content_type = "application/json"
    event_start = _BETWEEN + b'{"text": "'
    decoder = _WriteByWrite

    def encode(self, frame: Frame, line_end: bytes = b"\n") -> bytes:
        data = frame.data
        return _BETWEEN + (to_bytes(data) if isinstance(data, str) else jsontext.encode(data))

    def keep_alive(self, line_end: bytes = b"\n") -> bytes:
        return b" "

    def is_stream(self, body: bytes) -> bool:
        return body.lstrip().startswith(b"[")

    def split(self, body: bytes) -> Iterator[bytes]:
        return iter([body])

    def enclosed(self, steps: Iterable[bytes | float], *, whole: bool) -> Iterator[bytes | float]:
        is_open = False
        for step in steps:
            if isinstance(step, bytes) and not is_open:
                step, is_open = b"[" + step.removeprefix(_BETWEEN), True
            yield step
        if whole:
            yield _END if is_open else b"[]"


JSON_ARRAY = JsonArray()
