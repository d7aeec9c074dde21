"""The credentials that an exchange gives away, by where it carries them."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote, unquote_plus

from loopcheck.data.blocks import line_blocks
from loopcheck.data.exchange import Exchange
from loopcheck.data.secrets.names import is_secret_name, named, secret_cookies
from loopcheck.data.secrets.spans import MARKER

FORM = re.compile(rb"[\w.%\[\]-]++=[!-~]*+")
_USERINFO = re.compile(r"(?<=://)([^/?#\s]*)@")
_PARAMETER = re.compile(r"(?<![^?&#])([\w.%\[\]-]++)=([^&#]*)")
_FORM_PART = re.compile(r'form-data; name="([^"\r\n]{1,100})"\r\n\r\n([^\r\n]*)')
_SIGN_IN = ("code", "code_verifier", "otp", "pass")  # secret only as a parameter


def without_parameters(text: str) -> str:
    """A URL or a form, without its user, its password and the values of secret parameters."""
    return _PARAMETER.sub(
        lambda found: f"{found[1]}={MARKER}" if _is_secret(found[1]) else found[0],
        _USERINFO.sub("", text),
    )


def sent(exchange: Exchange) -> Iterator[str]:
    """What the request offers as a credential, placeholders included."""
    yield from in_headers(exchange.request_headers)
    yield from in_url(exchange.url)
    body = exchange.request_body or b""
    if FORM.fullmatch(body):
        yield from in_url(body.decode())
    elif body.startswith(b"--"):
        parts = _FORM_PART.findall(body.decode(errors="replace"))
        yield from (value for name, value in parts if _is_secret(name))


def in_body(body: bytes) -> Iterator[str]:
    for _, block in line_blocks(body):
        yield from (each.value for each in named(block.decode(errors="replace")))


def in_url(url: str) -> Iterator[str]:
    for userinfo in _USERINFO.findall(url):
        yield unquote(userinfo.partition(":")[2] or userinfo)
    for name, value in _PARAMETER.findall(url):
        if _is_secret(name):
            yield from (value, unquote(value), unquote_plus(value))


def in_headers(headers: dict[str, str]) -> Iterator[str]:
    for name, value in headers.items():
        if name.lower().endswith("cookie"):
            for cookie in secret_cookies(value.replace('"', "")):
                yield from (cookie.value, unquote(cookie.value))
        elif is_secret_name(name):
            yield from _in_header(value.strip())


def _in_header(value: str) -> Iterator[str]:
    scheme, _, token = value.partition(" ")
    token = token.strip() if token and scheme.isalpha() else value
    yield token
    yield from re.findall(r"(?:Credential|Signature)=(\w+)", token)  # AWS
    if scheme.lower() == "basic":
        with suppress(ValueError):
            user, _, password = base64.b64decode(token).decode().partition(":")
            yield password or user


def _is_secret(parameter: str) -> bool:
    return is_secret_name(unquote(parameter)) or parameter.lower() in _SIGN_IN
