"""Undoes a body's content encoding one read at a time, so that the boundaries survive."""

import zlib

_READABLE = ("gzip", "x-gzip", "deflate")
_OPAQUE = ("br", "zstd", "compress")


def readable_only(accept_encoding: str) -> str:
    """An `Accept-Encoding` header that asks for nothing that `Unpacker` cannot undo."""
    offers = (offer.strip() for offer in accept_encoding.lower().split(","))
    return ", ".join(o for o in offers if o.partition(";")[0].strip() in _READABLE) or "identity"


class Unpacker:
    """Bytes that cannot be unpacked are left out: no one could check them for secrets."""

    def __init__(self, content_encoding: str) -> None:
        self._name = content_encoding.strip().lower()
        self._zlib = zlib.decompressobj() if self._name in _READABLE else None
        self._started = False
        codings = [name.strip() for name in self._name.split(",")]
        self.failed = not self._zlib and any(name in _READABLE + _OPAQUE for name in codings)

    def feed(self, data: bytes, room: int) -> bytes:
        """What `data` stands for, up to `room` bytes."""
        if data and self._zlib and not self._started:
            self._started = True
            window = self._window(data[0])
            self._zlib = zlib.decompressobj(window) if window else None
        if self.failed or not self._zlib:
            return b"" if self.failed else data[:room]
        plain = b""
        try:
            while data and len(plain) < room:
                if self._zlib.eof:  # gzip may come as several members
                    self._zlib = zlib.decompressobj(zlib.MAX_WBITS | 16)
                plain += self._zlib.decompress(data, room - len(plain))
                data = self._zlib.unused_data
        except zlib.error:
            self.failed = True
        return plain

    def _window(self, first_byte: int) -> int | None:
        """None for a body that is called gzip and is not."""
        if self._name == "deflate":
            return zlib.MAX_WBITS if first_byte & 0x0F == zlib.DEFLATED else -zlib.MAX_WBITS
        return zlib.MAX_WBITS | 16 if first_byte == 0x1F else None
