"""Undoes the content encoding of a body, as it arrives or once it is saved."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from loopcheck.data import limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.transcript import Exchange

READABLE = ("gzip", "x-gzip", "deflate")
_PACKAGES = {"br": "brotli", "zstd": "zstandard"}
_GZIP_MAGIC = b"\x1f\x8b"
_STEP = 64  # packed bytes at a time, so that a bomb is noticed before it fills the memory


class Unpacker:
    """httpx's decoders would not do: they take no limit, and stop after one gzip member."""

    def __init__(self, content_encoding: str) -> None:
        self._names = content_encoding.lower().replace(",", " ").split()
        self._zlib: zlib._Decompress | None = None

    def feed(self, data: bytes, room: int = limits.FILE_BYTES) -> bytes:
        """What `data` stands for, up to `room` bytes. Raises `zlib.error` if that is unknown."""
        plain = b""
        while data and len(plain) < room:
            if self._zlib is None or self._zlib.eof:
                if (window := self._window(data[0])) is None:
                    self._names = []
                    return plain if self._zlib else data[:room]  # what follows the end is junk
                self._zlib = zlib.decompressobj(window)
            plain += self._zlib.decompress(data, room - len(plain))
            data = self._zlib.unused_data
        return plain

    def _window(self, first_byte: int) -> int | None:
        """None where nothing packed begins, as in a body that is only called gzip."""
        match self._names:
            case ["deflate"] if self._zlib is None:
                return zlib.MAX_WBITS if first_byte & 0x0F == zlib.DEFLATED else -zlib.MAX_WBITS
            case [name] if name in READABLE:
                return zlib.MAX_WBITS | 16 if first_byte == _GZIP_MAGIC[0] else None
        if any(name in (*READABLE, *_PACKAGES, "compress") for name in self._names):
            raise zlib.error("the content encoding is neither gzip nor deflate")
        return None


def unpacked(exchange: Exchange) -> Exchange:
    """`exchange` with plain bodies. Some tools save the packed bytes, and some only the header."""
    body = _unpack(exchange.body, exchange.headers)
    request_body = exchange.request_body and _unpack(
        exchange.request_body, exchange.request_headers
    )
    chunks = exchange.chunks if body is exchange.body else ()
    return replace(exchange, body=body, chunks=chunks, request_body=request_body)


def check_unpacked(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise limits.exceeded("the unpacked data", limits.FILE_BYTES)


def _unpack(body: bytes, headers: dict[str, str]) -> bytes:
    """Takes the encoding out of `headers`."""
    name = headers.pop("content-encoding", "").strip().lower()
    if body.startswith(_GZIP_MAGIC):
        name = "gzip"
    elif name not in ("deflate", *_PACKAGES) or _is_text(body):
        return body
    (unpack, damage), plain = _decoder(name), bytearray()
    try:
        for start in range(0, len(body), _STEP):
            plain += unpack(body[start : start + _STEP])
            check_unpacked(len(plain))
    except damage as error:
        raise LoopcheckError(f"damaged compressed data ({error})") from None
    return bytes(plain)


def _decoder(name: str) -> tuple[Callable[[bytes], bytes], type[Exception]]:
    """A function that unpacks the next piece, and what it raises on damage."""
    if name in READABLE:
        return Unpacker(name).feed, zlib.error
    try:
        package = import_module(_PACKAGES[name])
    except ImportError:
        raise LoopcheckError(f"a body is compressed; `pip install {_PACKAGES[name]}`") from None
    if name == "br":
        return package.Decompressor().process, package.error
    decoder = package.ZstdDecompressor().decompressobj(read_across_frames=True)
    return decoder.decompress, package.ZstdError


def _is_text(body: bytes) -> bool:
    try:
        return "".join(body[:64].decode().split()).isprintable()
    except UnicodeDecodeError as error:
        return error.reason == "unexpected end of data"
