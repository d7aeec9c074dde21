"""Responses saved without their request: raw SSE, JSON lines, plain JSON and `curl -i` output."""

import re
from itertools import pairwise

from loopcheck import wire
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON, encode, object_or_none
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.compression import unpacked
from loopcheck.wire.framing.sse import SSE

_SSE_START = re.compile(rb"(?:(?:id|retry)?:[^\r\n]*+[\r\n]++)*+(?:data|event):")
_SSE_FIELD = re.compile(rb"^(?:data|event):", re.MULTILINE)
_OTHER_KEY = re.compile(rb"^(?!(?:data|event|id|retry):) *[\w-]+:\s", re.MULTILINE)
_LINE = re.compile(rb"\S[^\r\n]*")
_DONE = b"[DONE]"
_CHUNK = "chat.completion.chunk"
# A file may hold several responses. These events open one, and these close one.
_OPENERS = ("message_start", "response.created")
_SSE_OPENER = rb'(?:event: ?|data: ?\{\s*"type": ?")(?:message_start|response\.created)'
_SSE_SEAM = re.compile(
    rb'^data:(?: ?\[DONE\]|(?=.*"(?:message_stop|response\.(?:completed|incomplete|failed))").*+)'
    rb"[\r\n]++(?=%s)" % _SSE_OPENER,
    re.MULTILINE,
)
_STATUS_LINE = re.compile(rb"HTTP/[\d.]+ +(\d{3})\b")
_HEAD_END = re.compile(rb"\r?\n\r?\n|\Z")
_NEXT_RESPONSE = re.compile(rb"(?<![^\n}])(?=HTTP/[\d.]+ \d{3}[^\n\"]{0,80}\n(?:[\w-]+:|\r?\n))")
_CHUNK_SIZE = re.compile(rb"([0-9a-fA-F]{1,8})(?:;[^\r\n]*)?\r\n")


def opens_like_sse(content: bytes) -> bool:
    """As against YAML whose first key happens to be `data` or `event`."""
    if not _SSE_START.match(content):
        return False
    return wire.detect(content) is not None or not _OTHER_KEY.search(content)


def is_other_stream(content: bytes) -> bool:
    """Whether it is a stream in its dialect's own framing, where that is not SSE."""
    framing = wire.framing_of(content)
    dialect = None if framing in (None, SSE) else wire.detect(content)
    return dialect is not None and wire.get_dialect(dialect).framing is framing


def read_sse(content: bytes) -> list[Exchange]:
    seams = [0, *(found.end() for found in _SSE_SEAM.finditer(content)), len(content)]
    return [Exchange(_terminated(content[start:end])) for start, end in pairwise(seams)]


def read_sse_after_noise(content: bytes) -> list[Exchange] | None:
    """A provider's stream below other lines, such as the command that fetched it."""
    first = _SSE_FIELD.search(content)
    if first is None or wire.detect(content[first.start() :]) is None:
        return None
    return read_sse(content[first.start() :])


def read_json_lines(content: bytes) -> list[Exchange] | None:
    """One event's data a line. The framing that the file left out is put back."""
    responses: list[list[bytes]] = [[]]
    for line in (found[0].rstrip() for found in _LINE.finditer(content)):
        kind = (object_or_none(line) or {}).get("type")
        if responses[-1] and (kind in _OPENERS or responses[-1][-1] == _event(_DONE)):
            responses.append([])
        responses[-1].append(_event(line, kind))
    bodies = [b"".join(events) for events in responses]
    if not any(map(wire.detect, bodies)):
        return None
    return [Exchange(_with_end_marker(body)) for body in bodies]


def read_json_response(content: bytes, document: JSON) -> list[Exchange] | None:
    """A response that was not streamed, or the events of one that was."""
    items = document if isinstance(document, list) else [document]
    match items:
        case [dict(first), *_] if first.get("type") in _OPENERS or first.get("object") == _CHUNK:
            return read_json_lines(b"\n".join(map(encode, items)))
        case [{"error": dict()}]:
            return [Exchange(content)]
    return [Exchange(content)] if wire.detect(content) else None


def read_http(content: bytes) -> list[Exchange]:
    """What `curl -i` prints: each response's head, and the body of each but the interim ones."""
    messages = [message for message in _NEXT_RESPONSE.split(content) if message]
    traffic = [_http_response(message) for message in messages]
    # A proxy's greeting, `100 Continue` and a redirect that curl followed have no body.
    return [exchange for exchange in traffic[:-1] if exchange.body] + traffic[-1:]


def _http_response(message: bytes) -> Exchange:
    if not (status := _STATUS_LINE.match(message)):
        raise LoopcheckError("the first line is no HTTP status line")
    head, body = _HEAD_END.split(message, maxsplit=1)
    fields = (line.decode("latin-1").partition(":") for line in head.splitlines()[1:])
    headers = {name.strip().lower(): value.strip() for name, colon, value in fields if colon}
    pieces = _dechunk(body) if "chunked" in headers.get("transfer-encoding", "") else []
    if pieces:
        body = b"".join(pieces)
    elif opens_like_sse(body):
        body = _terminated(body)
    return unpacked(Exchange(body, int(status[1]), headers, tuple(map(len, pieces))))


def _dechunk(body: bytes) -> list[bytes]:
    """The chunks that `curl --raw` leaves framed; none where the body is not framed."""
    pieces, position = [], 0
    while (size := _CHUNK_SIZE.match(body, position)) and int(size[1], 16):
        position = size.end() + int(size[1], 16) + len(b"\r\n")
        pieces.append(body[size.end() : position - len(b"\r\n")])
    return list(filter(None, pieces))


def _terminated(stream: bytes) -> bytes:
    """Editors and shells trim a file's last blank line, so a whole last event gets it back."""
    if stream.endswith((b"\n\n", b"\r\n\r\n")):
        return stream
    content = stream.rstrip(b"\r\n")
    field, _, data = content[max(content.rfind(b"\n"), content.rfind(b"\r")) + 1 :].partition(b":")
    line_end = b"\r\n" if b"\r\n" in stream else b"\n" if b"\r" not in stream else b"\r"
    if field == b"data" and (data.strip() == _DONE or object_or_none(data) is not None):
        return content + line_end * 2
    return stream


def _event(data: bytes, name: JSON = None) -> bytes:
    named = isinstance(name, str) and name.isascii() and name.isprintable()
    return (b"event: %s\n" % name.encode() if named else b"") + b"data: %s\n\n" % data


def _with_end_marker(body: bytes) -> bytes:
    """`[DONE]` is no JSON, so a log of events lacks it even where the server sent it."""
    finished = re.search(rb'"finish_reason"\s*:\s*"', body) and not body.endswith(_event(_DONE))
    return body + _event(_DONE) if finished and wire.detect(body) == "openai-chat" else body
