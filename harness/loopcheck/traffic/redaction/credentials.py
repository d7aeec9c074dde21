"""The credentials that an exchange gives away, by where it carries them."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote, unquote_plus

from loopcheck.data.jsontext import JSON, object_or_none
from loopcheck.data.secrets.names import is_secret_name, named, secret_cookies
from loopcheck.data.secrets.spans import MARKER
from loopcheck.data.secrets.values import is_placeholder, is_random
from loopcheck.data.text import line_blocks
from loopcheck.data.transcript import Exchange

FORM = re.compile(rb"[\w.%\[\]-]++=[!-~]*+")
_USERINFO = re.compile(r"(?<=://)([^/?#\s]*)@")
_PARAMETER = re.compile(r"(?<![^?&#])([\w.%\[\]-]++)=([^&#]*)")
_FORM_PART = re.compile(r'form-data; name="([^"\r\n]{1,100})"\r\n\r\n([^\r\n]*)')
_SIGN_IN = ("code", "code_verifier", "otp", "pass")  # secret only as a parameter
# The parts of a request that have the provider connect to another server.
_SETTINGS = ("tools", "mcp_servers", "mcpServers", "data_sources", "dataSources")
_MENTION = re.compile(rb'"(?:server_url|headers|mcp_?[sS]ervers|data_?[sS]ources|auth_?[cC]onfig)"')
# A tool's own schema, in which `headers` or `key` is only a property.
_SCHEMAS = ("function", "input_schema", "functionDeclarations", "function_declarations")
_PLAIN_HEADERS = ("accept", "content-type", "user-agent", "mcp-protocol-version")
_URL_PART = re.compile(r"[^/?&=#]+")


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
        yield from (value for _, value in named(block.decode(errors="replace")))


def in_url(url: str) -> Iterator[str]:
    for userinfo in _USERINFO.findall(url):
        yield unquote(userinfo.partition(":")[2] or userinfo)
    for name, value in _PARAMETER.findall(url):
        if _is_secret(name):
            yield from (value, unquote(value), unquote_plus(value))


def in_headers(headers: dict[str, str]) -> Iterator[str]:
    for name, value in headers.items():
        if name.lower().endswith("cookie"):
            for _, cookie in secret_cookies(value.replace('"', ""), 0, len(value)):
                yield from (cookie, unquote(cookie))
        elif is_secret_name(name):
            yield from _in_header(value.strip())


def in_connections(request_body: bytes) -> tuple[list[str], set[tuple[str, str]]]:
    """MCP tools and Azure's data sources carry credentials under names that mean nothing elsewhere.

    Gives the secrets, and the names with values that are to go where they have that name.
    """
    secrets, members = [], set()
    request = object_or_none(request_body) if _MENTION.search(request_body) else None
    for parent, name, value in _strings([(request or {}).get(each) for each in _SETTINGS]):
        if name in ("server_url", "url"):
            path = value.partition("://")[2].partition("/")[2]
            secrets += [*in_url(value), *filter(is_random, _URL_PART.findall(path))]
        elif is_placeholder(value) or name.lower() in _PLAIN_HEADERS:
            continue
        elif parent == "headers" or is_secret_name(name) or name.lower().startswith("connection"):
            members.add((name, value))
            secrets += [*in_headers({name: value}), *filter(is_random, [value])]
    return secrets, members


def _strings(settings: JSON) -> Iterator[tuple[str, str, str]]:
    """Each string, after the name of its object and its own."""
    waiting: list[tuple[str, str, JSON]] = [("", "", settings)]
    while waiting:
        parent, name, value = waiting.pop()
        if isinstance(value, str):
            yield parent, name, value
        elif isinstance(value, list):
            waiting += ((parent, name, item) for item in value)
        elif isinstance(value, dict) and name not in _SCHEMAS and value.get("type") != "function":
            waiting += ((name, key, item) for key, item in value.items())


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
