"""What every client of a real server needs."""

import functools
import ipaddress
import ssl

import httpx


@functools.cache
def shared_tls() -> ssl.SSLContext:
    """Loading the certificates costs more than a whole run on loopback."""
    return httpx.create_ssl_context()


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
