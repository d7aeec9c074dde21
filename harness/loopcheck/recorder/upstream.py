"""The real server behind a recorder: how it is reached, and which request targets lead there."""

import base64
import re
import urllib.request
from types import ModuleType
from typing import Any
from urllib.parse import unquote

import httpx

from loopcheck.data.errors import LoopcheckError
from loopcheck.traffic.redaction import Redactor
from loopcheck.wire.network import is_loopback, shared_tls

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
        login = base64.b64encode(f"{self.url.username}:{self.url.password}".encode()).decode()
        self.headers = {"authorization": f"Basic {login}"} if self.url.userinfo else {}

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


def proxy_for(url: httpx.URL) -> str | None:
    """The proxy that the environment names for `url`. Loopback never has one."""
    if is_loopback(url.host) or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return proxy if not proxy or "://" in proxy else f"http://{proxy}"


def open_transport(library: ModuleType, proxy: str | None, is_async: bool) -> Any:
    """Each request gets a connection of its own, so a stale one is never taken for a drop."""
    kind = library.AsyncHTTPTransport if is_async else library.HTTPTransport
    unshared = library.Limits(max_connections=None, max_keepalive_connections=0)
    try:
        return kind(verify=shared_tls(), proxy=proxy, limits=unshared)
    except (ValueError, ImportError, library.InvalidURL):  # their messages may hold its password
        raise LoopcheckError("httpx cannot use the proxy that the environment names") from None
