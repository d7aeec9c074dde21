"""Reads the files in which other tools keep HTTP traffic. A format is recognised by its content."""

import base64
import re
from itertools import pairwise
from urllib.parse import urlencode

from loopcheck import wire
from loopcheck.data import limits
from loopcheck.data.errors import LimitError, LoopcheckError
from loopcheck.data.jsontext import JSON, JSONObject, encode, loads, object_or_none, parse_or_none
from loopcheck.data.text import show, to_bytes
from loopcheck.data.transcript import Exchange
from loopcheck.files import LineError
from loopcheck.files.yaml_reader import read_yaml
from loopcheck.traffic.compression import check_unpacked, unpacked
from loopcheck.wire.framing.sse import SSE
from loopcheck.wire.shapes import as_list, as_object

_YAML_KEY = re.compile(rb"(?<![^\r\n])(?:interactions|http_interactions|responses):")
_JSON_KEY = re.compile(rb'"(?:interactions|http_interactions|responses|log)"\s*:')
_FORMATS = (
    "loopcheck cassettes, vcrpy, Ruby VCR, go-vcr, HAR, raw SSE, JSON lines, "
    "a provider's JSON response and `curl -i` output"
)
_SSE_START = re.compile(rb"(?:(?:id|retry)?:[^\r\n]*+[\r\n]++)*+(?:data|event):")
_SSE_FIELD = re.compile(rb"^(?:data|event):", re.MULTILINE)
_OTHER_KEY = re.compile(rb"^(?!(?:data|event|id|retry):) *[\w-]+:\s", re.MULTILINE)
_LINE = re.compile(rb"\S[^\r\n]*")
_DONE = b"[DONE]"
_CHUNK = "chat.completion.chunk"
# A file may hold several responses. These events open one, and these close one.
_OPENERS = ("message_start", "response.created")
_SSE_OPENER = rb'(?:event: ?|data: ?\{\s*"type": ?")(?:message_start|response\.created)'
_SSE_CLOSER = rb"(?:message_stop|response\.(?:completed|incomplete|failed|steer\.\w+))"
_SSE_SEAM = re.compile(
    rb'^data:(?: ?\[DONE\]|(?=.*"%s").*+)[\r\n]++(?=%s)' % (_SSE_CLOSER, _SSE_OPENER),
    re.MULTILINE,
)
_STATUS_LINE = re.compile(rb"HTTP/[\d.]+ +(\d{3})\b")
_HEAD_END = re.compile(rb"\r?\n\r?\n|\Z")
_NEXT_RESPONSE = re.compile(rb"(?<![^\n}])(?=HTTP/[\d.]+ \d{3}[^\n\"]{0,80}\n(?:[\w-]+:|\r?\n))")
_CHUNK_SIZE = re.compile(rb"([0-9a-fA-F]{1,8})(?:;[^\r\n]*)?\r\n")


def parse_traffic(content: bytes) -> list[Exchange]:
    """Every exchange in a file's content, in order."""
    start = content.lstrip()
    if not start:
        raise LoopcheckError("the file is empty")
    traffic: list[Exchange] | None = None
    if start.startswith(b"HTTP/"):
        traffic = _read_http(start)
    elif _opens_like_sse(start):
        traffic = _read_sse(content)
    elif _is_other_stream(content):
        traffic = [Exchange(content)]
    elif start.startswith((b"{", b"[")):
        traffic = _read_json(start)
    elif _YAML_KEY.search(content):
        traffic = _read_document(read_yaml(content, foreign=True))
    elif (field := _SSE_FIELD.search(content)) and wire.detect(stream := content[field.start() :]):
        traffic = _read_sse(stream)  # below other lines, such as the command that fetched it
    if traffic is None:
        raise LoopcheckError(f"not in a known format; loopcheck reads {_FORMATS}")
    if not traffic:
        raise LoopcheckError("the recording holds no exchange")
    # Reading is far quicker than redacting, so a body that may be past a limit is tried first.
    for exchange in traffic:
        if len(exchange.body) > limits.ARGUMENT_BYTES and (dialect := wire.detect(exchange.body)):
            wire.get_dialect(dialect).read_reply(exchange.body)
    return traffic


def _read_json(content: bytes) -> list[Exchange] | None:
    try:
        document = loads(content)
    except ValueError as error:
        traffic = _read_json_lines(content)
        if traffic is None and isinstance(error.__context__, RecursionError):
            raise LimitError(limits.TOO_DEEP) from None
        if traffic is None and _JSON_KEY.search(content):
            raise LineError(getattr(error, "lineno", 1), f"not valid JSON: {error}") from None
        return traffic
    if (traffic := _read_document(document)) is not None:
        return traffic
    # A response that was not streamed, or the events of one that was
    match events := document if isinstance(document, list) else [document]:
        case [dict(first), *_] if first.get("type") in _OPENERS or first.get("object") == _CHUNK:
            return _read_json_lines(b"\n".join(map(encode, events)))
        case [{"error": dict()}]:
            return [Exchange(content)]
    return [Exchange(content)] if wire.detect(content) else None


def _opens_like_sse(content: bytes) -> bool:
    """As against YAML whose first key happens to be `data` or `event`."""
    opens = _SSE_START.match(content)
    return bool(opens and (wire.detect(content) or not _OTHER_KEY.search(content)))


def _is_other_stream(content: bytes) -> bool:
    """Whether it is a stream in its dialect's own framing, where that is not SSE."""
    framing = wire.framing_of(content)
    dialect = None if framing in (None, SSE) else wire.detect(content)
    return dialect is not None and wire.get_dialect(dialect).framing is framing


def _read_sse(content: bytes) -> list[Exchange]:
    seams = [0, *(found.end() for found in _SSE_SEAM.finditer(content)), len(content)]
    return [Exchange(_terminated(content[start:end])) for start, end in pairwise(seams)]


def _read_json_lines(content: bytes) -> list[Exchange] | None:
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


def _read_http(content: bytes) -> list[Exchange]:
    """What `curl -i` prints: each response's head, and the body of each but the interim ones."""
    traffic = [_http_response(message) for message in _NEXT_RESPONSE.split(content) if message]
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
    elif _opens_like_sse(body):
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


def _read_document(document: JSON) -> list[Exchange] | None:
    """The exchanges in `document`, or None where it is no recording."""
    match document:
        case {"log": {"entries": list(entries)}}:
            is_har = True
        case {"interactions": list(entries)} | {"http_interactions": list(entries)}:
            is_har = False
        case {"requests": list(requests), "responses": list(responses)}:  # LangChain's vcrpy
            if len(requests) != len(responses):
                raise LoopcheckError(f"{len(requests)} requests have {len(responses)} responses")
            pairs = zip(requests, responses, strict=True)
            is_har, entries = False, [{"request": a, "response": b} for a, b in pairs]
        case _:
            return None
    traffic, size = [], 0
    for position, entry in enumerate(entries):
        try:
            traffic.append(exchange := unpacked(_exchange(entry, is_har)))
            size += len(exchange.body) + len(exchange.request_body or b"")
            check_unpacked(size)
        except (LoopcheckError, ValueError) as error:
            raise LoopcheckError(f"exchange {position}: {error}") from None
    return traffic


def _exchange(entry: JSON, is_har: bool) -> Exchange:
    """Apart from their bodies, the formats differ only in the names of their fields."""
    request, response = _first(entry, "request"), _first(entry, "response")
    if not (isinstance(request, dict) and isinstance(response, dict)):
        raise ValueError("it needs a `request` and a `response`")
    status = _first(response, "code", "status_code", "status")
    status = status.get("code") if isinstance(status, dict) else status
    digits = _text(status).partition(" ")[0].removesuffix(".0")
    if not digits.removeprefix("-").isdecimal():  # browsers write 0 or -1 for no response
        raise ValueError(f"the response's status is {show(status, 40)}, which is no number")
    pieces = _har_pieces(response.get("content")) if is_har else [_vcr_body(response)]
    return Exchange(
        body=b"".join(pieces),
        status=int(digits),
        headers=_headers(response.get("headers")),
        chunks=tuple(len(piece) for piece in pieces if piece) if len(pieces) > 1 else (),
        method=_text(request.get("method") or "POST").strip().upper(),
        url=_text(_first(request, "uri", "url") or ""),
        request_headers=_headers(request.get("headers")),
        request_body=(_har_post(request.get("postData")) if is_har else _vcr_body(request)) or None,
        overheard=is_har,
        unrecorded=is_har and int(digits) >= 200 and not any(pieces) and _had_body(response),
    )


def _had_body(response: JSONObject) -> bool:
    """Whether a response in a HAR file that holds no text had some, which its recorder left out."""
    content = as_object(response.get("content"))
    size = content.get("size")
    if isinstance(size, int | float) and size >= 0:
        return size > 0
    return content.get("text") is None and response.get("bodySize") != 0


def _vcr_body(message: JSONObject) -> bytes:
    if message.get("parsed_body") is not None:
        return encode(message["parsed_body"])
    match body := _first(message, "body", "_body", "content"):
        case {"base64_string": str(text)}:
            return base64.b64decode(text)
        case {"string": text}:
            body = text
    return b"" if body is None else _bytes(body)


def _har_post(post: JSON) -> bytes:
    form = _objects(_first(post, "params"))  # as some browsers save it
    if form and not post.get("text"):
        pairs = [(_bytes(each.get("name")), _bytes(each.get("value") or "")) for each in form]
        return urlencode(pairs).encode()
    return b"".join(_har_pieces(post))


def _har_pieces(content: JSON) -> list[bytes]:
    if not _first(content, "text"):
        return []
    if content.get("encoding") != "base64" and not content.get("_isBinary"):
        return [_bytes(content["text"])]
    # Polly.js keeps a JSON list of the chunks, which its older versions wrote in hex.
    text = _text(content["text"])
    listed = parse_or_none(text)
    unpack = base64.b64decode if content.get("encoding") == "base64" else bytes.fromhex
    return [unpack(_text(piece)) for piece in (listed if isinstance(listed, list) else [text])]


def _headers(headers: JSON) -> dict[str, str]:
    """From a mapping to values or lists of them, or from HAR's list of names and values."""
    listed = [(each.get("name"), each.get("value")) for each in _objects(headers)]
    found: dict[str, list[str]] = {}
    for name, value in listed or as_object(headers).items():
        values = value if isinstance(value, list) else [value]
        found.setdefault(_text(name).lower(), []).extend(map(_text, values))
    return {name: ", ".join(values) for name, values in found.items()}


def _objects(value: JSON) -> list[JSONObject]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def _first(value: JSON, *keys: str) -> JSON:
    """What `value` has under the first of `keys` that it has."""
    return next((value[key] for key in keys if as_object(value).get(key) is not None), None)


def _text(value: JSON) -> str:
    return value if isinstance(value, str) else _bytes(value).decode(errors="replace")


def _bytes(value: JSON) -> bytes:
    if isinstance(value, bytes):
        return value
    try:
        return to_bytes(value) if isinstance(value, str) else encode(value)
    except TypeError:
        raise ValueError("a value is neither text nor JSON") from None
