"""Reads one HTTP response within the run's bounds, and no further than its end marker."""

import zlib
from collections.abc import AsyncIterator
from dataclasses import replace
from itertools import groupby
from typing import cast

import httpx

from loopcheck.data.display import clip, printable
from loopcheck.data.limits import MIB, exceeded
from loopcheck.data.reply import Delta, Reply
from loopcheck.reference.bounds import Bounds
from loopcheck.reference.errors import NetworkError, ProviderError
from loopcheck.reference.readahead import ReadAhead
from loopcheck.wire import read_response
from loopcheck.wire.dialect import Dialect


class Body:
    def __init__(
        self, response: httpx.Response, dialect: Dialect, bounds: Bounds, limit: int
    ) -> None:
        self.reply: Reply | None = None  # set by the last `read`
        self.size = 0
        self._response = response
        self._dialect = dialect
        self._bounds = bounds
        self._limit = limit
        self._ahead = ReadAhead(_decoded(response))
        self._reader = dialect.reader()
        self._refusal = None if response.is_success else bytearray()

    async def read(self) -> list[Delta]:
        """Wait until more of the body has something to tell, or until it is over."""
        reader = self._reader
        try:
            with self._bounds:
                while chunk := await self._ahead.take():
                    self.size += len(chunk)
                    if self.size > self._limit:
                        raise exceeded("the response", self._limit)
                    if self._refusal is not None:
                        self._refusal += chunk
                        continue
                    deltas = reader.feed(chunk)
                    if reader.done:
                        return _joined(deltas + self._finish())
                    if deltas:
                        return _joined(deltas) if len(deltas) > 1 else deltas
        except (httpx.RequestError, OSError, zlib.error) as error:
            raise NetworkError(f"the response broke off: {error!r}") from error
        return self._finish()

    async def aclose(self) -> None:
        try:
            await self._ahead.aclose()
        finally:
            await self._response.aclose()

    def failure(self) -> ProviderError | None:
        """The failure that the provider reports, once the body is read."""
        if self.reply is None or self.reply.error is None:
            return None
        return ProviderError(printable(clip(self.reply.error, 1000)), self._response.status_code)

    def _finish(self) -> list[Delta]:
        if self._refusal is not None:
            status = self._response.status_code
            reply = read_response(self._dialect, bytes(self._refusal), status)
            said = reply.error if status >= 400 else None
            self.reply = replace(reply, error=said or f"HTTP {status}: redirects are not followed")
            return []
        deltas = self._reader.close()
        self.reply = self._reader.reply()
        return deltas


def _joined(deltas: list[Delta]) -> list[Delta]:
    """Text that arrived together is one event."""
    joined: list[Delta] = []
    for kind, run in groupby(deltas, type):
        alike = list(run)
        joined += ["".join(cast(list[str], alike))] if kind is str else alike
    return joined


def _decoded(response: httpx.Response) -> AsyncIterator[bytes]:
    encoding = response.headers.get("content-encoding", "identity").lower()
    if response.is_stream_consumed or encoding not in ("identity", "gzip"):
        return response.aiter_bytes()
    raw = aiter(cast(httpx.AsyncByteStream, response.stream))  # two generators fewer a read
    return _gunzipped(raw) if encoding == "gzip" else raw


async def _gunzipped(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Inflate in bounded steps, so that the size limit stops a bomb. httpx would not."""
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
    async for chunk in chunks:
        while True:
            yield (inflated := inflater.decompress(chunk, MIB))
            chunk = inflater.unconsumed_tail
            if inflater.eof:  # a body may be several gzip members in a row
                chunk, inflater = inflater.unused_data, zlib.decompressobj(zlib.MAX_WBITS | 16)
            if not chunk and len(inflated) < MIB:
                break
