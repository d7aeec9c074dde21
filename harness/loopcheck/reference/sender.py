"""Sends a request until a response is worth reading."""

import asyncio

import httpx

from loopcheck.data.conversation import Request, Style
from loopcheck.data.jsontext import encode
from loopcheck.reference.body import Body
from loopcheck.reference.bounds import Bounds
from loopcheck.reference.errors import NetworkError
from loopcheck.reference.provider import Provider
from loopcheck.wire import get_dialect


class Sender:
    def __init__(
        self,
        provider: Provider,
        style: Style,
        client: httpx.AsyncClient,
        bounds: Bounds,
        limit: int,
    ) -> None:
        self._provider = provider
        self._dialect = get_dialect(provider.dialect)
        self._style = style
        self._client = client
        self._bounds = bounds
        self._limit = limit
        self._headers = httpx.Headers(
            {"content-type": "application/json", "accept-encoding": "gzip"}
        )
        # With no key, "Bearer " would be left with a trailing space, which HTTP forbids.
        for name, value in self._dialect.auth_headers(provider.api_key).items():
            self._headers[name] = value.strip()
        self._headers.update(provider.headers)
        self._url: httpx.URL | None = None  # the same in every turn, and slow to parse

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
        if self._url is None:
            endpoint = self._dialect.endpoint(request)
            self._url = httpx.URL(self._provider.base_url.rstrip("/") + endpoint)
        content = encode(self._dialect.write_request(request, self._style))
        return self._client.build_request("POST", self._url, content=content, headers=self._headers)

    async def _attempt(self, outgoing: httpx.Request) -> httpx.Response:
        response = None
        try:
            with self._bounds:
                response = await self._client.send(outgoing, stream=True)
        except BaseException:
            if response is not None:  # it came just as the run was interrupted
                await response.aclose()
            raise
        return response

    def _delay(self, retried: int, response: httpx.Response | None) -> float | None:
        """A wait that would outlast the run is not begun: the real failure says more."""
        delay = self._provider.retries.delay(retried, response)
        return delay if delay is not None and delay < self._bounds.remaining else None
