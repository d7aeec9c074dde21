"""Sends a request until a response is worth reading."""

import asyncio

import httpx

from loopcheck.data.conversation import Request, Style
from loopcheck.data.jsontext import encode
from loopcheck.reference.body import Body
from loopcheck.reference.bounds import Bounds
from loopcheck.reference.channel import Channel
from loopcheck.reference.errors import NetworkError
from loopcheck.reference.provider import Provider
from loopcheck.wire import get_dialect
from loopcheck.wire.network import parsed_url

_HEADERS = {"content-type": "application/json", "accept-encoding": "gzip"}


class Sender:
    def __init__(
        self,
        provider: Provider,
        style: Style,
        channel: Channel,
        bounds: Bounds,
        limit: int,
    ) -> None:
        self._provider = provider
        self._dialect = get_dialect(provider.dialect)
        self._style = style
        self._channel = channel
        self._bounds = bounds
        self._limit = limit
        # With no key, "Bearer " would be left with a trailing space, which HTTP forbids.
        auth = {k: v.strip() for k, v in self._dialect.auth_headers(provider.api_key).items()}
        own = {name.lower(): value for name, value in provider.headers.items()}
        self._headers = _HEADERS | auth | own

    async def send(self, request: Request) -> Body:
        """The body of the last attempt, unread and perhaps an error. The caller closes it."""
        outgoing = self._build(request)
        retried = 0
        while True:
            try:
                response = await self._attempt(outgoing)
            except (httpx.RequestError, OSError) as error:
                if (delay := self._delay(retried, None)) is None:
                    raise NetworkError(
                        f"no response from {outgoing.url.host}: {error!r}"
                    ) from error
            else:
                if (delay := self._delay(retried, response)) is None:
                    return Body(response, self._dialect, self._bounds, self._limit)
                await response.aclose()
            with self._bounds:
                await asyncio.sleep(delay)
            retried += 1

    def _build(self, request: Request) -> httpx.Request:
        url = parsed_url(self._provider.base_url.rstrip("/") + self._dialect.endpoint(request))
        content = encode(self._dialect.write_request(request, self._style))
        return self._channel.build_request("POST", url, content=content, headers=self._headers)

    async def _attempt(self, outgoing: httpx.Request) -> httpx.Response:
        response = None
        try:
            with self._bounds:
                response = await self._channel.send(outgoing, stream=True)
        except BaseException:
            if response is not None:  # it came just as the run was interrupted
                await response.aclose()
            raise
        return response

    def _delay(self, retried: int, response: httpx.Response | None) -> float | None:
        """A wait that would outlast the run is not begun: the real failure says more."""
        delay = self._provider.retries.delay(retried, response)
        return delay if delay is not None and delay < self._bounds.remaining else None
