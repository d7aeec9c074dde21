"""What takes one run's requests to the provider: an httpx client, or just a transport."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx

from loopcheck.reference.provider import Provider

_CLIENT_HEADERS = {"accept": "*/*", "user-agent": f"python-httpx/{httpx.__version__}"}


class Direct:
    """The part of a client that a run needs. A whole one adds a seventh to a short run's time."""

    def __init__(self, transport: httpx.AsyncBaseTransport) -> None:
        self._transport = transport
        self._cookies: httpx.Cookies | None = None

    def build_request(
        self, method: str, url: httpx.URL, *, content: bytes, headers: dict[str, str]
    ) -> httpx.Request:
        headers = _CLIENT_HEADERS | headers
        return httpx.Request(method, url, content=content, headers=headers, cookies=self._cookies)

    async def send(self, request: httpx.Request, *, stream: bool) -> httpx.Response:
        response = await self._transport.handle_async_request(request)
        response.request = request
        if "set-cookie" in response.headers:  # such as a load balancer's
            self._cookies = self._cookies or httpx.Cookies()
            self._cookies.extract_cookies(response)
        return response


Channel = httpx.AsyncClient | Direct


@asynccontextmanager
async def channel_to(provider: Provider) -> AsyncIterator[Channel]:
    # Only a client turns a URL's user and password into a header.
    if isinstance(provider.http, httpx.AsyncBaseTransport) and "@" not in provider.base_url:
        yield Direct(provider.http)
    else:
        async with provider.client() as client:
            yield client
