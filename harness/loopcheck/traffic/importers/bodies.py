"""Removes a body's content encoding, which some recorders keep and others only name."""

import io
import zlib
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from types import ModuleType

from loopcheck.data import limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.exchange import Exchange
from loopcheck.files.reading import GZIP_MAGIC, check_unpacked, inflate

_BROTLI_STEP = 64  # bytes at a time, so that a bomb is noticed before it fills the memory


def decoded(exchange: Exchange) -> Exchange:
    """`exchange` with both bodies as their sender wrote them."""
    headers, request_headers = dict(exchange.headers), dict(exchange.request_headers)
    body = _decode(exchange.body, headers.pop("content-encoding", ""))
    request_body = exchange.request_body and _decode(
        exchange.request_body, request_headers.pop("content-encoding", "")
    )
    return replace(
        exchange,
        body=body,
        headers=headers,
        chunks=exchange.chunks if body is exchange.body else (),
        request_body=request_body,
        request_headers=request_headers,
    )


def _decode(body: bytes, encoding: str) -> bytes:
    if body.startswith(GZIP_MAGIC):
        return inflate(body)[0]
    decoder = _DECODERS.get(encoding.strip().lower())
    return body if decoder is None or _is_text(body) else decoder(body)


def _is_text(body: bytes) -> bool:
    try:
        return "".join(body[:64].decode().split()).isprintable()
    except UnicodeDecodeError as error:
        return error.reason == "unexpected end of data"


def _deflate(body: bytes) -> bytes:
    has_header = body[0] & 0x0F == zlib.DEFLATED and int.from_bytes(body[:2]) % 31 == 0
    return inflate(body, zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)[0]


def _brotli(body: bytes) -> bytes:
    brotli = _optional("brotli")
    unpacker, unpacked = brotli.Decompressor(), bytearray()
    try:
        for start in range(0, len(body), _BROTLI_STEP):
            unpacked += unpacker.process(body[start : start + _BROTLI_STEP])
            check_unpacked(len(unpacked))
    except brotli.error as error:
        raise LoopcheckError(f"damaged compressed data ({error})") from None
    return bytes(unpacked)


def _zstandard(body: bytes) -> bytes:
    zstandard = _optional("zstandard")
    reader = zstandard.ZstdDecompressor().stream_reader(io.BytesIO(body), read_across_frames=True)
    unpacked = bytearray()
    try:
        while piece := reader.read(limits.MIB):
            unpacked += piece
            check_unpacked(len(unpacked))
    except zstandard.ZstdError as error:
        raise LoopcheckError(f"damaged compressed data ({error})") from None
    return bytes(unpacked)


def _optional(package: str) -> ModuleType:
    try:
        return import_module(package)
    except ImportError:
        raise LoopcheckError(f"a body is compressed; `pip install {package}` to read it") from None


_DECODERS: dict[str, Callable[[bytes], bytes]] = {
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstandard,
}
