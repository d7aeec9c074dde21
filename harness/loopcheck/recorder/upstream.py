"""The one server that a proxy talks to, and which request targets lead there."""

import base64
import re
from urllib.parse import unquote

import httpx

from loopcheck.data.errors import LoopcheckError
from loopcheck.traffic.redaction.redactor import Redactor

_HOST = re.compile(rb"[\w.-]+|[0-9a-fA-F:.]+")
_PORTS = range(1, 65536)
_SEPARATOR = re.compile(r"[/\\;]")


class Upstream:
    def __init__(self, url: str) -> None:
        try:
            self.url = httpx.URL(url)
            sound = (
                self.url.scheme in ("http", "https")
                and self.url.host
                and _HOST.fullmatch(self.url.raw_host)
                and self.url.raw_host.decode().encode("idna")
                and (self.url.port is None or self.url.port in _PORTS)
            )
        except (httpx.InvalidURL, UnicodeError):
            sound = False
        if not sound:
            # In a malformed URL there is no telling where a password begins.
            shown = Redactor().url(re.sub(r"^(\w+://)?.*@", r"\1", url, flags=re.DOTALL))
            raise LoopcheckError(f"the upstream {shown!r} is not a valid http or https URL")
        self.origin = f"{self.url.scheme}://{self.url.netloc.decode()}"
        self.prefix = self.url.raw_path.decode().partition("?")[0].rstrip("/")

    @property
    def headers(self) -> dict[str, str]:
        """What the URL's user and password stand for."""
        if not self.url.userinfo:
            return {}
        token = base64.b64encode(f"{self.url.username}:{self.url.password}".encode()).decode()
        return {"authorization": f"Basic {token}"}

    def resolve(self, target: str) -> httpx.URL:
        """Where a request for `target` goes. Only its path and query are the client's to choose."""
        path, _, query = target.partition("?")
        if not path.startswith("/") or path.startswith("//"):
            raise LoopcheckError("this is no general proxy; use its URL as the client's base URL")
        if ".." in _SEPARATOR.split(unquote(unquote(path))):
            raise LoopcheckError("a path may not hold `..`")
        if not f"{path}/".startswith(f"{self.prefix}/"):
            raise LoopcheckError(f"only paths under {self.prefix} lead to the upstream")
        query = "&".join(filter(None, [self.url.query.decode(), query]))
        try:
            raw_path = f"{path}?{query}" if query else path
            return self.url.copy_with(raw_path=raw_path.encode(), fragment=None)
        except httpx.InvalidURL:
            raise LoopcheckError("the request's path is not valid in a URL") from None
