"""Sends a probe's requests within its budget, and keeps what comes back without credentials."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from time import sleep

import httpx

from loopcheck.data import limits
from loopcheck.data.conversation import Request
from loopcheck.data.display import clip
from loopcheck.data.errors import LimitError
from loopcheck.data.exchange import Exchange, Failure
from loopcheck.data.reply import Reply
from loopcheck.recorder.capture import NO_RESPONSE, RESPONSE_BYTES
from loopcheck.recorder.transport import RecordingTransport
from loopcheck.reference import Retries
from loopcheck.rules.provider import NOT_NOW, output
from loopcheck.runner.probe.budget import Budget, StoppedError
from loopcheck.runner.probe.target import Target

_RETRIES = Retries(limit=3)
_BUSY = (408, 429, 503, 529)
_GIVE_UP_AFTER = 3  # sends in a row that led nowhere
_BYTES_A_TOKEN = 3  # of a request or of text; on the dear side
# A response may be this long: a token in an event of its own takes about a quarter of its share.
_BASE_BYTES = limits.MIB // 4
_EVENT_BYTES = 1024


class Client:
    def __init__(self, target: Target, budget: Budget) -> None:
        self.target = target
        self.budget = budget
        self.saw_call = False
        self._dead_ends = 0

    def send(self, requests: Sequence[Request]) -> list[Exchange]:
        """Send `requests` all at once. Raises `StoppedError` at a cap, or where it is no use."""
        if self._dead_ends >= _GIVE_UP_AFTER:
            raise StoppedError(f"{_GIVE_UP_AFTER} requests in a row were refused or left waiting")
        exchanges: dict[int, Exchange] = {}
        waiting = dict(enumerate(requests))
        for retried in range(_RETRIES.limit):
            sent = self._send_once(list(waiting.values()))
            exchanges.update(zip(waiting, sent, strict=True))
            waiting = {n: waiting[n] for n in waiting if self._backs_off(exchanges[n], retried)}
            if not waiting:
                break
        stuck = all(map(_is_dead_end, exchanges.values()))
        self._dead_ends = self._dead_ends + 1 if stuck else 0
        self.saw_call |= any(exchange.reply.calls for exchange in exchanges.values())
        return list(exchanges.values())

    def _backs_off(self, exchange: Exchange, retried: int) -> bool:
        """Whether the server is only busy. Its pause holds for whichever request comes next."""
        asked = exchange.headers.get("retry-after", "")
        if exchange.status not in _BUSY and not (asked and exchange.status >= 500):
            return False
        response = httpx.Response(exchange.status, headers={b"retry-after": asked.encode()})
        self.budget.back_off(_RETRIES.delay(retried, response) or 0)
        return True

    def _send_once(self, requests: Sequence[Request]) -> list[Exchange]:
        outgoing = [self.target.http_request(request) for request in requests]
        prices = [
            len(http.content) // _BYTES_A_TOKEN + (request.max_tokens or 0)
            for request, http in zip(requests, outgoing, strict=True)
        ]
        self.budget.reserve(sum(prices), len(requests))
        sleep(self.budget.pause)
        seconds = min(self.budget.caps.reply_seconds, self.budget.seconds_left)

        async def together() -> list[Exchange]:
            pairs = zip(requests, outgoing, strict=True)
            return await asyncio.gather(*(self._exchange(*pair, seconds) for pair in pairs))

        exchanges = asyncio.run(together())
        for price, exchange in zip(prices, exchanges, strict=True):
            self.budget.settle(price, _cost(exchange, price))
        if seconds < self.budget.caps.reply_seconds and any(map(_timed_out, exchanges)):
            raise self.budget.out_of_time()  # the probe's time ran out, which is no fault
        return exchanges

    async def _exchange(self, request: Request, http: httpx.Request, seconds: float) -> Exchange:
        limit = min(_BASE_BYTES + _EVENT_BYTES * (request.max_tokens or 0), RESPONSE_BYTES)
        recorded, failure = await _record(http, seconds, limit)
        redactor = self.target.redactor
        exchange = replace(redactor.apply(recorded), dialect=self.target.dialect)
        exchange.request = request
        if failure:
            exchange.failure = Failure(failure.kind, clip(redactor.text(failure.words)))
        try:
            exchange.reply  # noqa: B018 (reading it is what can fail)
        except LimitError as error:
            exchange.reply = Reply((), complete=False)
            exchange.failure = Failure("too-long", str(error))
        return exchange


async def _record(
    http: httpx.Request, seconds: float, limit: int
) -> tuple[Exchange, Failure | None]:
    """The bare transport follows no redirect, and so takes the key nowhere else."""
    seen: list[Exchange] = []
    failure = None
    async with RecordingTransport(seen.append, limit=limit) as transport:
        try:
            async with asyncio.timeout(seconds):
                response = await transport.handle_async_request(http)
                try:
                    async for _ in response.aiter_raw():
                        if seen:
                            failure = Failure("too-long", f"it was stopped after {limit:,} bytes")
                            break
                finally:
                    await response.aclose()
        except TimeoutError:
            failure = Failure("timeout", f"it was given up after {seconds:.3g} s")
        except (httpx.TransportError, OSError) as error:
            words = str(error).rstrip(".") or type(error).__name__
            failure = Failure("dropped" if seen else "unreachable", words)
    unsent = Exchange(b"", NO_RESPONSE, url=str(http.url), request_body=http.content)
    return seen[0] if seen else unsent, failure


def _cost(exchange: Exchange, price: int) -> int:
    """The provider's own count; without one, all that the request could have cost."""
    usage = exchange.reply.usage
    if exchange.status >= 300:
        return 0
    if usage.input_tokens > 0 and usage.output_tokens > 0 and not exchange.failure:
        return usage.input_tokens + usage.output_tokens
    overrun = len(output(exchange)) // _BYTES_A_TOKEN - (exchange.request.max_tokens or 0)
    return price + max(0, overrun)


def _timed_out(exchange: Exchange) -> bool:
    return exchange.failure is not None and exchange.failure.kind == "timeout"


def _is_dead_end(exchange: Exchange) -> bool:
    unreachable = exchange.failure is not None and exchange.failure.kind == "unreachable"
    return unreachable or _timed_out(exchange) or exchange.status in NOT_NOW
