"""Reads one HTTP response as what it turns out to be: a stream, one JSON body, or an error page."""

import asyncio
import zlib
from collections.abc import AsyncIterator
from typing import cast

import httpx

from loopcheck.data.conversation import Reasoning, TextPart
from loopcheck.data.display import clip, printable
from loopcheck.data.limits import MIB, exceeded
from loopcheck.data.reply import Delta, Reply, Thought
from loopcheck.reference.bounds import Bounds
from loopcheck.reference.errors import NetworkError, ProviderError
from loopcheck.wire import read_response
from loopcheck.wire.dialect import Dialect

_READS_BETWEEN_PAUSES = 512
_BOM_AND_SPACE = b"\xef\xbb\xbf \t\r\n"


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
        self._chunks = _decoded(response)
        self._reads = 0
        self._reader = dialect.reader()
        self._streaming: bool | None = None if response.is_success else False
        self._kept = bytearray()  # what has not gone to the reader

    async def read(self) -> list[Delta]:
        """Wait for more of the body, and give what it holds."""
        try:
            with self._bounds:
                self._reads += 1
                if not self._reads % _READS_BETWEEN_PAUSES:
                    await asyncio.sleep(0)  # an in-process transport never lets other tasks run
                chunk = await self._chunks.__anext__()
        except StopAsyncIteration:
            return self._finish()
        except (httpx.RequestError, OSError, zlib.error) as error:
            raise NetworkError(f"the response broke off: {error!r}") from error
        self.size += len(chunk)
        if self.size > self._limit:
            raise exceeded("the response", self._limit)
        if not self._streaming:
            chunk = self._keep(chunk)
        deltas = self._reader.feed(chunk)
        return deltas + self._finish() if self._reader.done else deltas

    async def aclose(self) -> None:
        await self._response.aclose()

    def failure(self) -> ProviderError | None:
        """The failure that the provider reports, once the body is read."""
        said = self.reply.error if self.reply else None
        if not self._response.is_success:
            status = self._response.status_code
            said = said or self._response.reason_phrase
            return ProviderError(f"HTTP {status}: {printable(clip(said, 1000))}", status)
        if said is None and not (self.reply and self.reply.finish == "error"):
            return None
        return ProviderError(printable(clip(said or "the provider failed the turn", 1000)))

    def _keep(self, chunk: bytes) -> bytes:
        """Hold bytes until they prove to be a stream. Servers mislabel both kinds of body."""
        self._kept += chunk
        if self._streaming is None and (start := chunk.lstrip(_BOM_AND_SPACE)):
            self._streaming = start[:1] not in b"{[<"
        return bytes(self._kept) if self._streaming else b""

    def _finish(self) -> list[Delta]:
        if self._streaming is not False:
            deltas = self._reader.close()
            self.reply = self._reader.reply()
            return deltas
        self.reply = read_response(self._dialect, bytes(self._kept), self._response.status_code)
        return [
            part.text if isinstance(part, TextPart) else Thought(part.text)
            for part in self.reply.parts
            if isinstance(part, TextPart | Reasoning) and part.text
        ]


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
