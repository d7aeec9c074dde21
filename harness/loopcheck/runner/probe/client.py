"""Sends a probe's requests within its budget, and keeps what comes back without credentials."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import asdict, dataclass, replace
from time import monotonic, sleep, time

import httpx

from loopcheck.data.conversation import Reply, Request
from loopcheck.data.errors import LimitError, LoopcheckError
from loopcheck.data.text import clip, count
from loopcheck.data.transcript import Exchange, Failure, retry_after
from loopcheck.recorder.capture import NO_RESPONSE, RESPONSE_BYTES
from loopcheck.recorder.transport import RecordingTransport
from loopcheck.rules.provider import MORE_TIME, NOT_NOW, output
from loopcheck.runner.probe.slowness import given_up
from loopcheck.runner.probe.target import Target

_BUSY = (408, 429, 503, 529)
_TIMED_OUT = ("timeout", "slow")
_BACKOFFS = (0.5, 1.0, 2.0)  # seconds after each attempt, where a busy server names none
_GIVE_UP_AFTER = 3  # sends in a row that led nowhere
_BYTES_A_TOKEN = 3  # of a request or of text; on the dear side
# A response may be this long: a token in an event of its own takes about a quarter of its share.
_BASE_BYTES, _EVENT_BYTES = 256 * 1024, 1024


class StoppedError(BaseException):
    """Says why a request must not be sent. Hypothesis would try to shrink an `Exception`."""


class CutShortError(StoppedError):
    """The cap on time has ended a response that was under way."""


@dataclass
class Budget:
    max_requests: int = 150
    max_tokens: int = 200_000  # in and out together
    max_seconds: float = 600.0
    reply_tokens: int = 1024  # the token limit that each request sets
    reply_seconds: float = 60.0

    def __post_init__(self) -> None:
        for name, cap in asdict(self).items():
            if not 0 < cap < float("inf"):
                raise LoopcheckError(f"the cap {name} must be a number above 0")
        self.requests = self.tokens = 0
        self._started = self._quiet_until = monotonic()

    def caps(self) -> str:
        return (
            f"{count(self.max_requests, 'request')}, {count(self.max_tokens, 'token')} and "
            f"{self.max_seconds:g} s in all; {count(self.reply_tokens, 'token')} and "
            f"{self.reply_seconds:g} s a reply"
        )

    def spent(self) -> str:
        requests, tokens = count(self.requests, "request"), count(self.tokens, "token")
        return f"{requests}, about {tokens} and {monotonic() - self._started:.0f} s"

    def seconds_left(self) -> float:
        return self.max_seconds - (monotonic() - self._started)

    def back_off(self, seconds: float) -> None:
        self._quiet_until = max(self._quiet_until, monotonic() + seconds)

    def reserve(self, tokens: int, requests: int) -> float:
        """Gives the seconds to pause first. Raises `StoppedError` where it would pass a cap."""
        pause = max(0.0, self._quiet_until - monotonic())
        if self.seconds_left() <= 0:
            raise StoppedError(self.out_of_time())
        if pause >= self.seconds_left():
            raise StoppedError("the server asks for a pause that ends after the cap on time")
        if self.requests + requests > self.max_requests:
            raise StoppedError(f"the cap of {count(self.max_requests, 'request')} is reached")
        if self.tokens + tokens > self.max_tokens:
            raise StoppedError(f"the cap of {count(self.max_tokens, 'token')} leaves no room")
        self.requests += requests
        self.tokens += tokens
        return pause

    def out_of_time(self) -> str:
        return f"the cap of {self.max_seconds:g} s is reached. Raise it with --max-seconds"


class ProbeClient:
    def __init__(self, target: Target, budget: Budget) -> None:
        self.target, self.budget = target, budget
        self.saw_call = False
        self._dead_ends = 0
        self._is_slow = False

    def send(self, requests: Sequence[Request]) -> list[Exchange]:
        """Send `requests` all at once. Raises `StoppedError` at a cap, or where it is no use."""
        if self._dead_ends >= _GIVE_UP_AFTER:
            reason = f"{_GIVE_UP_AFTER} requests in a row were refused or left waiting"
            raise StoppedError(f"{reason}. {MORE_TIME}" if self._is_slow else reason)
        exchanges: dict[int, Exchange] = {}
        waiting = dict(enumerate(requests))
        for backoff in _BACKOFFS:
            exchanges.update(zip(waiting, self._send_once(list(waiting.values())), strict=True))
            waiting = {n: waiting[n] for n in waiting if self._backs_off(exchanges[n], backoff)}
            if not waiting:
                break
        sent = list(exchanges.values())
        stuck = all(e.status in NOT_NOW or _failed(e, "unreachable", *_TIMED_OUT) for e in sent)
        self._dead_ends = self._dead_ends + 1 if stuck else 0
        self._is_slow = any(_failed(each, "slow") for each in sent)
        self.saw_call |= any(each.reply.calls and not _failed(each, "slow") for each in sent)
        return sent

    def _backs_off(self, exchange: Exchange, backoff: float) -> bool:
        """Whether the server is only busy. Its pause holds for whichever request comes next."""
        asked = exchange.headers.get("retry-after", "")
        if busy := exchange.status in _BUSY or (bool(asked) and exchange.status >= 500):
            seconds = retry_after(asked, time())
            self.budget.back_off(backoff if seconds is None else seconds)
        return busy

    def _send_once(self, requests: Sequence[Request]) -> list[Exchange]:
        budget, reserved = self.budget, sum(map(self._price, requests))
        sleep(budget.reserve(reserved, len(requests)))
        seconds = min(budget.reply_seconds, budget.seconds_left())

        async def together() -> list[Exchange]:
            return await asyncio.gather(*(self._exchange(each, seconds) for each in requests))

        exchanges = asyncio.run(together())
        budget.tokens += sum(map(self._cost, exchanges)) - reserved
        if seconds < budget.reply_seconds and any(_failed(each, "slow") for each in exchanges):
            raise CutShortError(budget.out_of_time())
        return exchanges

    async def _exchange(self, request: Request, seconds: float) -> Exchange:
        """The bare transport follows no redirect, and so takes the key nowhere else."""
        limit = min(_BASE_BYTES + _EVENT_BYTES * (request.max_tokens or 0), RESPONSE_BYTES)
        http, redactor, failure = self.target.http_request(request), self.target.redactor, None
        seen: list[Exchange] = []
        async with RecordingTransport(seen.append, limit=limit) as transport:
            try:
                async with asyncio.timeout(seconds):
                    async with aclosing(await transport.handle_async_request(http)) as response:
                        async for _ in response.aiter_raw():
                            if seen:  # reported before its end
                                raise LimitError(f"it was stopped after {limit:,} bytes")
            except LimitError as error:
                failure = Failure("too-long", str(error))
            except TimeoutError:
                failure = Failure("slow", "")  # until what came has been read
            except (httpx.TransportError, OSError) as error:
                words = clip(redactor.text(str(error).rstrip(".") or type(error).__name__))
                failure = Failure("dropped" if seen else "unreachable", words)
        unsent = Exchange(b"", NO_RESPONSE, url=str(http.url), request_body=http.content)
        exchange = redactor.apply(seen[0] if seen else unsent)
        exchange = replace(exchange, dialect=self.target.dialect, failure=failure)
        exchange.request = request
        try:
            exchange.reply  # noqa: B018 (reading it is what can fail)
            if _failed(exchange, "slow"):
                exchange.failure = given_up(exchange, seconds, self.budget.reply_seconds)
        except LimitError as error:
            exchange.reply = Reply((), complete=False)
            exchange.failure = Failure("too-long", str(error))
        return exchange

    def _price(self, request: Request) -> int:
        """All that `request` can cost."""
        size = len(self.target.http_request(request).content)
        return size // _BYTES_A_TOKEN + (request.max_tokens or 0)

    def _cost(self, exchange: Exchange) -> int:
        """The provider's own count; without one, the whole price."""
        usage = exchange.reply.usage
        if exchange.status >= 300:
            return 0
        if usage.input_tokens > 0 and usage.output_tokens > 0 and not exchange.failure:
            return usage.input_tokens + usage.output_tokens
        overrun = len(output(exchange)) // _BYTES_A_TOKEN - (exchange.request.max_tokens or 0)
        return self._price(exchange.request) + max(0, overrun)


def _failed(exchange: Exchange, *kinds: str) -> bool:
    return exchange.failure is not None and exchange.failure.kind in kinds
