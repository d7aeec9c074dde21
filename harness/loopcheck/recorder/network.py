"""The transports that reach a real server."""

import urllib.request
from types import ModuleType
from typing import Any

import httpx

from loopcheck.data.errors import LoopcheckError
from loopcheck.wire.network import is_loopback, shared_tls


def proxy_for(url: httpx.URL) -> str | None:
    """The proxy that the environment names for `url`. Loopback never has one."""
    if is_loopback(url.host) or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return proxy if not proxy or "://" in proxy else f"http://{proxy}"


def open_transport(library: ModuleType, proxy: str | None, *, is_async: bool) -> Any:
    """Each request gets a connection of its own, so a stale one is never taken for a drop."""
    kind = library.AsyncHTTPTransport if is_async else library.HTTPTransport
    unshared = library.Limits(max_connections=None, max_keepalive_connections=0)
    try:
        return kind(verify=shared_tls(), proxy=proxy, limits=unshared)
    except (ValueError, ImportError, library.InvalidURL):  # their messages may hold its password
        raise LoopcheckError("httpx cannot use the proxy that the environment names") from None
