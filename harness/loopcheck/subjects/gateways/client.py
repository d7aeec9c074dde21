"""The client before a gateway. It keeps the bytes that it gets, and neither repairs nor retries."""

import asyncio
import time
from contextlib import aclosing
from dataclasses import dataclass
from math import inf

import httpx

from loopcheck.data import limits
from loopcheck.data.conversation import Reply, Request
from loopcheck.data.errors import LimitError
from loopcheck.data.jsontext import encode
from loopcheck.data.text import clip
from loopcheck.data.transcript import Crossing, Exchange, Failure, Text
from loopcheck.playback.player import Player
from loopcheck.playback.render import FILLER
from loopcheck.subjects.gateways.requests import written
from loopcheck.wire import Dialect

_HEADERS = {"content-type": "application/json", "accept-encoding": "gzip"}
_MOST_BYTES = 64 * limits.MIB
# In seconds
_LOOK_AGAIN = 0.02
_PATIENCE = 30.0  # for one response, which a gateway may try several times, with pauses
_STAY = 0.5  # on a response that is not going to end


@dataclass
class GatewayClient:
    """It sends one request at a time, and sees from the player what is worth waiting for."""

    http: httpx.AsyncClient
    url: str
    dialect: Dialect
    headers: dict[str, str]
    player: Player
    time_scale: float
    grace: float  # seconds for the gateway to follow what the client or the provider has done
    never_ends: bool  # known of the gateway, so a long wait for the end would prove nothing

    async def send(self, request: Request) -> Crossing:
        got = Exchange(
            b"",
            status=0,
            url=self.url.rstrip("/") + self.dialect.endpoint(request),
            request_body=encode(written(request, self.dialect, self.player.setup)),
            dialect=self.dialect,
            at=time.time(),
        )
        got.request, self._body = request, bytearray()
        self._earlier = len(self.player.provider.exchanges)
        self._stirred_at = got.at  # when the provider was last at work, or the client got a byte
        reading = asyncio.create_task(self._read(got))
        while not reading.done() and time.time() < self._deadline(got):
            await asyncio.wait([reading], timeout=_LOOK_AGAIN)
        if reading.cancel():
            await asyncio.wait([reading])
            got.ending, got.failure = "hold", Failure("timeout", "loopcheck gave up waiting")
        else:
            reading.result()
        got.body, seconds = bytes(self._body), time.time() - got.at
        try:
            got.reply  # noqa: B018 (reading it is what can fail)
        except LimitError as error:
            got.reply, got.failure = Reply((), complete=False), Failure("too-long", str(error))
        left_open = self._is_held and not await self._is_closed(self._arrived[-1])
        for exchange in (arrived := self._arrived):
            exchange.body = bytes(exchange.body)
            exchange.reply = self.player.full_reply(exchange)
        return Crossing(got, arrived, seconds, left_open)

    @property
    def _arrived(self) -> list[Exchange]:
        return self.player.provider.exchanges[self._earlier :]

    @property
    def _is_held(self) -> bool:
        return any(each.ending == "hold" for each in self._arrived[-1:])

    def _deadline(self, got: Exchange) -> float:
        if not (arrived := self._arrived):
            return got.at + _PATIENCE * self.time_scale
        last = arrived[-1]
        attempt = self.player.setup.attempt(last.turn, last.retry)
        latest = got.at + _PATIENCE * self.time_scale + attempt.wait
        if last.ending == "hold":
            # It waits for the first words of an endless text, to know that they are passed on.
            is_wordy = attempt.endless in ("text", "arguments") and not attempt.wait
            has_seen_all = last.meant.endless and (not is_wordy or FILLER.encode() in self._body)
            stay = _STAY * self.time_scale if has_seen_all else attempt.wait + 2 * self.grace
            return min(latest, last.at + stay)
        if not self.player.closed[last.position].is_set():
            self._stirred_at = time.time()
        if self.never_ends and self._body:
            return min(latest, self._stirred_at + self.grace / 8)
        may_try_again = last.meant.partial or not self._body
        return min(latest, inf if may_try_again else self._stirred_at + 2 * self.grace)

    async def _read(self, got: Exchange) -> None:
        headers, content = _HEADERS | self.headers, got.request_body
        outgoing = self.http.build_request("POST", got.url, content=content, headers=headers)
        try:
            async with aclosing(await self.http.send(outgoing, stream=True)) as response:
                got.status, got.headers = response.status_code, dict(response.headers)
                await self._read_body(response)
        except LimitError as error:
            got.failure = Failure("too-long", str(error))
        except httpx.DecodingError:
            got.failure = Failure("dropped", "the body is not in its `content-encoding`")
        except (httpx.TransportError, OSError) as error:
            words = clip(str(error).rstrip(".") or type(error).__name__)
            was_reached = not isinstance(error, httpx.ConnectError)
            got.ending, got.failure = (
                "cut",
                Failure("dropped" if was_reached else "unreachable", words),
            )

    async def _read_body(self, response: httpx.Response) -> None:
        reader, pacer = self.dialect.reader(), self.player.pacer
        async for data in response.aiter_bytes():
            self._body += data
            self._stirred_at = time.time()
            if len(self._body) > _MOST_BYTES:
                raise limits.exceeded("the response", _MOST_BYTES)
            if pacer or self._is_held:
                texts = [delta for delta in reader.feed(data) if isinstance(delta, str)]
                if pacer:
                    pacer.conduct.events += map(Text, texts)
                if reader.done and self._is_held:
                    return

    async def _is_closed(self, last: Exchange) -> bool:
        # A gateway may notice that its client has left only when it next has something to send.
        due = last.at + self.player.setup.attempt(last.turn, last.retry).wait
        deadline = max(due, time.time()) + self.grace
        while not self.player.closed[last.position].is_set():
            if time.time() > deadline:
                return False
            await asyncio.sleep(_LOOK_AGAIN)
        return True
