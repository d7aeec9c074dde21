"""Keeps credentials out of whatever is written down.

Headers pass by an allowlist. Credentials are learnt from where they are sent, and then removed
wherever they are echoed, along with anything that has the shape of a well-known key.
"""

import base64
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote, unquote, unquote_plus

from loopcheck.cassette.scrub import MARKER, Span, scrub, without
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import parse_or_none
from loopcheck.data.traffic import Recorded

KEPT_HEADERS = frozenset(
    {
        "accept",
        "anthropic-beta",
        "anthropic-version",
        "cache-control",
        "content-type",
        "openai-beta",
        "retry-after",
        "retry-after-ms",
        "x-should-retry",
    }
)

_SECRET_NAME = re.compile(
    r"auth|cookie|credential|passw|secret|assertion|signature|(?:key|token|jwt)$|^(?:sig|code|pwd)$",
    re.IGNORECASE,
)
_SECRET_MEMBER = re.compile(
    rb'"(?:(?:access|refresh|id|session|authorization)_?token|client_?secret|api_?key|private_key'
    rb'|secret_?access_?key|authorization)"\s*:\s*("(?:[^"\\]++|\\.)*+")',
    re.IGNORECASE,
)
_KEY_SHAPE = re.compile(
    r"""(?<![\w+-])(?:
        sk-(?=[\w-]{0,40}(?:\d|[A-Za-z]{16}))[\w-]{20,}  # OpenAI, Anthropic and their followers
      | (?:gsk_|xai-|hf_|pplx-|csk-|fw_|r8_|gh[pousr]_)[A-Za-z0-9]{24,}
      | (?:nvapi-|github_pat_|tgp_v1_|ya29\.)[\w-]{24,}(?:\.[\w-]+)*
      | AIza[\w-]{35}(?![\w+/=-])  # Google
      | (?:AKIA|ASIA)[A-Z0-9]{16}(?![\w+/=-])  # AWS
      | eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]+  # a JSON Web Token
    )""",
    re.VERBOSE | re.ASCII,
)
_USERINFO = re.compile(r"(?<=://)([^/?#\s]*)@")
_PARAMETER = re.compile(r"(?<![^?&#])([\w.%-]++)=([^&#]*)")
_FORM = re.compile(r"[\w.%-]+=\S*")
# What people send to servers that want no key, and what other tools leave in place of one.
_PLACEHOLDER = re.compile(
    r"<.*>|\[.*\]|(.)\1*|redacted|filtered|scrubbed|placeholder|password|anything|whatever|lm-studio",
    re.IGNORECASE,
)
_LONG_ENOUGH = 8  # for a secret not to turn up by chance inside a word


class Redactor:
    """Removes `secrets`, matches of `extra_patterns`, and every credential that it has seen."""

    def __init__(self, extra_patterns: Iterable[str] = (), secrets: Iterable[str] = ()) -> None:
        self._patterns = [_compile(pattern) for pattern in extra_patterns]
        self._secrets: dict[str, re.Pattern[str]] = {}
        for secret in filter(None, secrets):
            self._remember(secret)

    def apply(self, exchange: Recorded) -> Recorded:
        """`exchange` without credentials. Its `chunks` and `delays` still fit its body."""
        return self.apply_all([exchange])[0]

    def apply_all(self, traffic: Sequence[Recorded]) -> list[Recorded]:
        """Also removes a credential from the exchanges before the one that gives it away."""
        for exchange in traffic:
            self.learn(exchange)
        return [self._cleaned(exchange) for exchange in traffic]

    def text(self, text: str) -> str:
        return without(text, self._find(text, True))

    def url(self, url: str) -> str:
        """`url` without its user, password and secret parameters."""
        return self.text(_blank_parameters(_USERINFO.sub("", url)))

    def learn(self, exchange: Recorded) -> None:
        """Note the credentials in `exchange`, to remove them from all that follows."""
        for secret in _credentials(exchange):
            mixed = len(secret) > 4 and re.search(r"\d", secret) and re.search(r"[a-zA-Z]", secret)
            if (mixed or len(secret) >= _LONG_ENOUGH) and not _PLACEHOLDER.fullmatch(secret):
                self._remember(secret)

    def _cleaned(self, exchange: Recorded) -> Recorded:
        body, lengths = scrub(exchange.body, exchange.chunks, self._find)
        delays = zip(exchange.delays, lengths, strict=False)
        return replace(
            exchange,
            body=body,
            headers=self._headers(exchange.headers),
            chunks=tuple(filter(None, lengths)),
            delays=tuple(delay for delay, length in delays if length),
            url=self.url(exchange.url),
            request_headers=self._headers(exchange.request_headers),
            request_body=exchange.request_body and self._request_body(exchange.request_body),
        )

    def _remember(self, secret: str) -> None:
        if secret in self._secrets:
            return
        escaped = json.dumps(secret)[1:-1]
        encoded = quote(secret, safe="", errors="replace")
        spellings = {secret, escaped, escaped.replace("/", r"\/"), encoded}
        pattern = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        if len(secret) < _LONG_ENOUGH:
            pattern = rf"(?<!\w)(?:{pattern})(?!\w)"
        # Replaced, not changed, so that another thread can go on reading the old one.
        self._secrets = self._secrets | {secret: re.compile(pattern)}

    def _find(self, text: str, by_shape: bool) -> list[Span]:
        patterns = [*self._secrets.values(), *self._patterns, *([_KEY_SHAPE] if by_shape else [])]
        return [found.span() for each in patterns for found in each.finditer(text) if found[0]]

    def _headers(self, headers: dict[str, str]) -> dict[str, str]:
        lowered = ((name.lower(), value) for name, value in headers.items())
        return {name: self.text(value) for name, value in lowered if name in KEPT_HEADERS}

    def _request_body(self, body: bytes) -> bytes:
        if _FORM.fullmatch(text := body.decode("latin-1")):
            body = _blank_parameters(text).encode("latin-1")
        return scrub(body, (), self._find)[0]


def _compile(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, OverflowError) as error:
        raise LoopcheckError(f"{pattern!r} is no regular expression: {error}") from None


def _blank_parameters(text: str) -> str:
    return _PARAMETER.sub(
        lambda found: f"{found[1]}={MARKER}" if _SECRET_NAME.search(found[1]) else found[0], text
    )


def _credentials(exchange: Recorded) -> Iterator[str]:
    for headers in (exchange.request_headers, exchange.headers):
        for name, value in headers.items():
            if _SECRET_NAME.search(name):
                yield from _header_credentials(name.lower(), value.strip())
    for userinfo in _USERINFO.findall(exchange.url):
        yield unquote(userinfo.partition(":")[2] or userinfo)
    request = (exchange.request_body or b"").decode(errors="replace")
    for text in (exchange.url, request if _FORM.fullmatch(request) else ""):
        for name, value in _PARAMETER.findall(text):
            if _SECRET_NAME.search(name):
                yield from (value, unquote(value), unquote_plus(value))
    for body in (exchange.request_body or b"", exchange.body):
        for literal in _SECRET_MEMBER.findall(body):
            yield (parse_or_none(literal.decode(errors="replace")) or "").removeprefix("Bearer ")


def _header_credentials(name: str, value: str) -> Iterator[str]:
    if "authenticate" in name or "authority" in name or name.startswith("access-control-"):
        return  # a challenge, HTTP/2's name for the host, and CORS
    if "cookie" in name:
        cookies = re.findall(r'([\w.-]+)="?([^;,"\s]+)', value)
        attributes = ("domain", "expires", "max-age", "path", "samesite")
        yield from (v for key, v in cookies if key.lower() not in attributes and not v.isalpha())
        return
    scheme, _, token = value.partition(" ")
    token = token.strip() if token and scheme.isalpha() else value
    yield token
    yield from re.findall(r"(?:Credential|Signature)=(\w+)", token)  # AWS
    if scheme.lower() == "basic":
        with suppress(ValueError):
            user, _, password = base64.b64decode(token).decode().partition(":")
            yield password or user
