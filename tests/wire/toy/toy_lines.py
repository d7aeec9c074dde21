"""A framing in which each event is one line of JSON."""

from loopcheck.data import jsontext, limits
from loopcheck.data.text import to_bytes
from loopcheck.wire.framing import Frame, Framing


class LineDecoder:
    def __init__(self):
        self.line = bytearray()

    def feed(self, data):
        *lines, rest = data.replace(b"\r", b"\n").split(b"\n")
        if lines:
            lines[0] = bytes(self.line) + lines[0]
            self.line.clear()
        self.line += rest
        if len(self.line) > limits.EVENT_BYTES:
            raise limits.exceeded("an event of the stream", limits.EVENT_BYTES)
        return [Frame(line) if line.startswith(b"{") else line for line in lines if line]

    def close(self):
        return self.feed(b"\n")


class JSONLines(Framing):
    content_type = "application/x-ndjson"
    event_start = b'{"text":"'
    decoder = LineDecoder

    def encode(self, frame, line_end=b"\n"):
        is_text = isinstance(frame.data, str)
        return (to_bytes(frame.data) if is_text else jsontext.encode(frame.data)) + line_end

    def keep_alive(self, line_end=b"\n"):
        return line_end

    def is_stream(self, body):
        first, _, rest = body.replace(b"\r", b"\n").partition(b"\n")
        return rest.lstrip(b"\n").startswith(b"{") and jsontext.object_or_none(first) is not None

    def split(self, body):
        return iter(body.splitlines(keepends=True))


NDJSON = JSONLines()
