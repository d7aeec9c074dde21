"""Where requests go, and the HTTP client that takes them there."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import httpx

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSONObject
from loopcheck.reference.retries import Retries
from loopcheck.wire.network import is_loopback, parsed_url, shared_tls


@dataclass(frozen=True)
class Provider:
    base_url: str  # as the dialect's official SDK takes it
    model: str
    api_key: str = field(default="", repr=False)
    dialect: str = "openai-chat"
    profile: str = "default"  # the server whose rules the replay has to satisfy
    stream: bool = True
    stored: bool = False  # continue by `previous_response_id` where that loses nothing
    max_tokens: int | None = None
    parallel_calls: bool | None = None
    extra: JSONObject = field(default_factory=dict)  # further fields of each request's body
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    retries: Retries = field(default_factory=Retries)
    http: httpx.AsyncClient | httpx.AsyncBaseTransport | None = None  # stays its owner's to close

    def __post_init__(self) -> None:
        try:
            url = parsed_url(self.base_url)
        except httpx.InvalidURL as error:
            raise LoopcheckError(f"{self.base_url!r} is not a URL: {error}") from None
        if url.scheme not in ("http", "https") or not url.host:
            raise LoopcheckError(f"{self.base_url!r} is not an http or https URL")
        if not (self.api_key.isascii() and self.api_key.isprintable()):
            # httpx would refuse it too, but with the key in its message.
            raise LoopcheckError("the API key holds a line break or a character beyond ASCII")
        if self.stored and self.dialect != "openai-responses":
            raise LoopcheckError(f"{self.dialect} cannot continue a stored response")

    @asynccontextmanager
    async def client(self) -> AsyncIterator[httpx.AsyncClient]:
        """The client for one run. It has no timeouts of its own: the run's deadline covers all."""
        if isinstance(self.http, httpx.AsyncClient):
            yield self.http
        elif self.http is not None:
            yield httpx.AsyncClient(transport=self.http, timeout=None)
        else:
            proxied = not is_loopback(parsed_url(self.base_url).host)
            async with httpx.AsyncClient(
                verify=shared_tls(), trust_env=proxied, timeout=None
            ) as client:
                yield client
