"""Recordings that are one YAML or JSON document: vcrpy, Ruby VCR, go-vcr and HAR."""

import base64
from urllib.parse import urlencode

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON, JSONObject, encode, parse_or_none
from loopcheck.data.text import show, to_bytes
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.compression import check_unpacked, unpacked


def read_document(document: JSON) -> list[Exchange] | None:
    """The exchanges in `document`, or None where it is no recording."""
    match document:
        case {"log": {"entries": list(entries)}}:
            return _each(entries, is_har=True)
        case {"interactions": list(entries)} | {"http_interactions": list(entries)}:
            return _each(entries)
        case {"requests": list(requests), "responses": list(responses)}:  # LangChain's vcrpy
            if len(requests) != len(responses):
                raise LoopcheckError(f"{len(requests)} requests have {len(responses)} responses")
            pairs = zip(requests, responses, strict=True)
            return _each([{"request": a, "response": b} for a, b in pairs])
    return None


def _each(entries: list[JSON], *, is_har: bool = False) -> list[Exchange]:
    traffic, size = [], 0
    for position, entry in enumerate(entries):
        try:
            match entry:
                case {"request": dict(request), "response": dict(response)}:
                    traffic.append(unpacked(_exchange(request, response, is_har)))
                case _:
                    raise ValueError("it needs a `request` and a `response`")
            size += len(traffic[-1].body) + len(traffic[-1].request_body or b"")
            check_unpacked(size)
        except (LoopcheckError, ValueError) as error:
            raise LoopcheckError(f"exchange {position}: {error}") from None
    return traffic


def _exchange(request: JSONObject, response: JSONObject, is_har: bool) -> Exchange:
    """Apart from their bodies, the formats differ only in the names of their fields."""
    status = _first(response, "code", "status_code", "status")
    pieces = _har_pieces(response.get("content")) if is_har else [_vcr_body(response)]
    return Exchange(
        body=b"".join(pieces),
        status=_status(status.get("code") if isinstance(status, dict) else status),
        headers=_headers(response.get("headers")),
        chunks=tuple(len(piece) for piece in pieces if piece) if len(pieces) > 1 else (),
        method=_text(request.get("method") or "POST").strip().upper(),
        url=_text(_first(request, "uri", "url") or ""),
        request_headers=_headers(request.get("headers")),
        request_body=(_har_post(request.get("postData")) if is_har else _vcr_body(request)) or None,
        overheard=is_har,
    )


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
    match post:
        case {"params": list(fields)} if not post.get("text"):  # a form, as some browsers save it
            named = (field for field in fields if isinstance(field, dict))
            pairs = [(_bytes(each.get("name")), _bytes(each.get("value") or "")) for each in named]
            return urlencode(pairs).encode()
    return b"".join(_har_pieces(post))


def _har_pieces(content: JSON) -> list[bytes]:
    if not isinstance(content, dict) or not content.get("text"):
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
    if isinstance(headers, list):
        pairs = [
            (item.get("name"), item.get("value")) for item in headers if isinstance(item, dict)
        ]
    else:
        pairs = list(headers.items()) if isinstance(headers, dict) else []
    found: dict[str, list[str]] = {}
    for name, value in pairs:
        values = value if isinstance(value, list) else [value]
        found.setdefault(_text(name).lower(), []).extend(map(_text, values))
    return {name: ", ".join(values) for name, values in found.items()}


def _status(value: JSON) -> int:
    digits = _text(value).partition(" ")[0].removesuffix(".0")
    if not digits.removeprefix("-").isdecimal():  # browsers write 0 or -1 for no response
        raise ValueError(f"the response's status is {show(value, 40)}, which is no number")
    return int(digits)


def _first(message: JSONObject, *keys: str) -> JSON:
    return next((message[key] for key in keys if message.get(key) is not None), None)


def _text(value: JSON) -> str:
    return value if isinstance(value, str) else _bytes(value).decode(errors="replace")


def _bytes(value: JSON) -> bytes:
    if isinstance(value, bytes):
        return value
    try:
        return to_bytes(value) if isinstance(value, str) else encode(value)
    except TypeError:
        raise ValueError("a value is neither text nor JSON") from None
