"""Secrets that are given away by their names: in JSON at any depth, settings, headers and URLs."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from loopcheck.data.jsontext import parse_or_none
from loopcheck.data.secrets.search import Span, matches_at
from loopcheck.data.secrets.values import is_distinct, is_mixed, is_placeholder, is_random

# Names are compared in lower case, with nothing between their words.
_PASSWORD = re.compile(r"(?:passw(?:or)?d|passphrase|pwd|(?:db|sql|smtp|user|admin|root)pass)$")
_CREDENTIAL = re.compile(
    r"(?:secret|authorization|assertion"
    r"|(?:api|access|secret|private|account|subscription|master|admin|license|signing)key"
    r"|(?:access|refresh|id|session|auth|authorization|bearer|api|security|bot|private)token)$"
)
_MAYBE = re.compile(r"(?:key|token|auth|authentication|credentials?|jwt|signature|^sig)$")
_INNOCENT = re.compile(
    r"(?:idempotency|idempotent|cache|partition|routing|surrogate|websocket|sort|primary|foreign"
    r"|public|publishable|object|project|issue|page|pagination|next|continuation|cursor|sync"
    r"|resume|clientrequest|eos|bos|pad|stop)(?:key|token)$"
)

_OPENINGS = b"key token secret pass pwd auth assertion credential jwt cookie sig".split()
_ASSIGNMENT = re.compile(
    rb"""(?:key|token|secret|pass(?:w(?:or)?d|phrase)?|pwd|auth(?:orization)?|assertion
           |credentials?|jwt|cookie|sig(?:nature)?(?==))
    (?P<sign>
        (?:\\*+["']\]?|\*\*|:\ ?&?str(?:ing)?(?=\ ?=))?[ \t]{0,40}+
        (?:=>|:=|:\*\*|[:=](?![:=]))[ \t]{0,40}+
      | >
      | (?:\ is)?\ (?=\S{0,20}\d)
    )
    (?P<quote>\\*+["'`])?
    (?=[^\s"'\\]{4}|(?(quote)[^"\n]{4}|(?!)))""",
    re.VERBOSE,
)
_NAME_BACKWARDS = re.compile(r"[\w.-]*", re.ASCII)
_KIND_OF_KEY = re.compile(r"(?:api|access|secret|license) key$", re.IGNORECASE)
_QUERY = ("?", "&", ";")
_SCHEME = re.compile(r"(?:bearer|basic|token|bot|apikey|api-key|key) +", re.IGNORECASE)
_BARE = re.compile(r"""[^\s"'`\\,;&<>()\[\]{}]++(?![(\[])""")
_QUOTE = re.compile(r"""(\\++)?+(["'`\n])|\\++""")
_TOKEN = re.compile(r"(?!0x)[\w.+/=~%:|-]+", re.ASCII)
_CODE = re.compile(r"[A-Za-z_]+(?:\.[A-Za-z_]\w*)+")
_NUMBER = re.compile(r"[\d.eE+-]+")
_COOKIE = re.compile(r"""([\w.-]{1,100})=([^\s;,"'\\]++)""")
_COOKIES = re.compile(r"""(?:[\w.-]{1,100}+=[^\s;,"'\\]*+[;,]? ?){1,50}+""")
_SESSION = re.compile(r"(?:sess(?:ion)?(?:id)?|sid|csrf|xsrf|login)$")
_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|(?:chatcmpl|resp|msg|call|toolu|conv|req)[_-].*")
_LONGEST_NAME = 64
_LONGEST_VALUE = 8192
_LONG_TOKEN = 16
_JUDGED = 200  # characters of a bare value, in which each further name starts another

# Phrases in which a credential follows its name more loosely than in an assignment.
_GAP = rb"""(?:[\s"':=\[{]|\\++[nt"']){1,60}+"""
_KINDS_OF_KEY = b"api access secret private session encryption consumer app functions client"
_KIND = b"|".join(rb"(?<=%bkey)|(?<=%b[ _-]key)" % (each, each) for each in _KINDS_OF_KEY.split())
_PHRASE_OPENINGS = b"key secret pass token %3d code=".split()
_SURE_OPENINGS = (*b"key secret password token authorization".split(), b" -")
_PHRASE = re.compile(
    rb"""(?:
        (?: key(?:%(kind)b)(?:s|-data)?
          | secret(?:s|_?value|_?string)?
          | pass(?:word|(?=\\*["']:))
          | token(?:(?<=--token)|(?=\ is\ )|s(?=\\*["']:))
        ) %(gap)b (?:(?:is|value|access|refresh)%(gap)b)?
      | %%3d(?:(?<=sig%%3d)|(?<=signature%%3d)|(?<=_token%%3d)|(?<=-token%%3d)|(?<=api_key%%3d))
      | code=(?<=[?&]code=)
    )
    (?!0x|https?:|/[a-z]+/)([\w+/~-]{16,}+(?:\.[\w+/~-]++)*+=*+)(?!\\*["']:)"""
    % {b"kind": _KIND, b"gap": _GAP},
    re.VERBOSE,
)
# These leave no doubt, so a short password counts too.
_SURE_PHRASE = re.compile(
    rb"""(?:
        (?:key(?<=_key)|secret|password|token(?<!page_token)(?<!pagetoken)|authorization)
        (?:\\*["'])?,? %(gap)b value %(gap)b (?:(?:bearer|basic|token)\ )?
      | \ (?:-u|--user)\ ["']?[^\s:]{1,60}+:
    )
    (?!0x|https?:|/[a-z]+/|//)([^\s"'`\\,;<>()\[\]{}]{8,}+)(?![(\[]|\\*["']:)"""
    % {b"gap": _GAP},
    re.VERBOSE,
)

NamedSecret = tuple[Span, str]  # where it stands, and its value with any escapes undone


def is_secret_name(name: str) -> bool:
    """For a header, a URL's parameter or an environment variable, where `key` is a credential."""
    name = _plain(name)
    found = _PASSWORD.search(name) or _CREDENTIAL.search(name) or _MAYBE.search(name)
    return bool(found or "secret" in name) and not _INNOCENT.search(name)


def secret_cookies(text: str, start: int, end: int) -> Iterator[NamedSecret]:
    """Most cookies hold a setting or an id, which innocent text may hold too."""
    for found in _COOKIE.finditer(text, start, end):
        name, value = found.groups()
        if is_secret_name(name) or _SESSION.search(_plain(name)):
            secret = is_distinct(value)
        else:
            secret = len(value) >= _LONG_TOKEN and is_random(value) and not _ID.fullmatch(value)
        if secret:
            yield found.span(2), value


def header_secrets(headers: dict[str, str]) -> Iterator[str]:
    for name, value in headers.items():
        if name.lower().endswith("cookie"):
            for _, cookie in secret_cookies(value.replace('"', ""), 0, len(value)):
                yield from (cookie, unquote(cookie))
        elif is_secret_name(name):
            scheme, _, token = value.strip().partition(" ")
            token = token.strip() if token and scheme.isalpha() else value.strip()
            yield token
            yield from re.findall(r"(?:Credential|Signature)=(\w+)", token)  # AWS
            if scheme.lower() == "basic":
                with suppress(ValueError):
                    user, _, password = base64.b64decode(token).decode().partition(":")
                    yield password or user


def named(text: str) -> Iterator[NamedSecret]:
    lowered = text.encode("ascii", "replace").lower()  # one byte for each character
    yield from _phrased(text, lowered)
    done = 0
    for found in matches_at(_OPENINGS, _ASSIGNMENT, lowered):
        if found.start() < done:
            continue
        end = found.start("sign")
        before = text[max(end - _LONGEST_NAME, 0) : end]
        length = len(_NAME_BACKWARDS.findall(before[::-1])[0])
        name, lead = before[-length:], before[:-length][-1:]
        if name.lower() == "key" and (kind := _KIND_OF_KEY.search(before)):
            name = kind[0]
        if lead == "\\":  # the name's first letters belong to an escape
            name, lead = (name[5:], "&") if name.startswith("u0026") else (name[1:], "\n")
        if name.lower().endswith("cookie"):
            cookies = _COOKIES.match(text, found.end())
            secrets = secret_cookies(text, *cookies.span()) if cookies else iter(())
        else:
            secrets = _value(text, found, name, lead in _QUERY)
        for (start, done), value in secrets:
            yield (start, done), value


def _phrased(text: str, lowered: bytes) -> Iterator[NamedSecret]:
    """As in `my API key is …`, `--token …`, or a `name` and a `value` in a list of settings."""
    for openings, phrase, is_secret in (
        (_PHRASE_OPENINGS, _PHRASE, is_random),
        (_SURE_OPENINGS, _SURE_PHRASE, is_distinct),
    ):
        for found in matches_at(openings, phrase, lowered):
            value = text[found.start(1) : found.end(1)]
            if is_mixed(value) and is_secret(value):
                yield found.span(1), value


def _value(text: str, found: re.Match[bytes], name: str, in_query: bool) -> Iterator[NamedSecret]:
    sign, quote, start = found["sign"].decode(), (found["quote"] or b"").decode(), found.end()
    if not is_secret_name(name):
        return
    is_password = bool(_PASSWORD.search(_plain(name)))
    if not is_password and (scheme := _SCHEME.match(text, start)):
        start = scheme.end()
    if quote and (end := _closing(text, start, quote)) is not None:
        value, literal = _unescaped(text[start:end], quote), True
    elif bare := _BARE.match(text, start, start + _JUDGED):
        value, end = bare[0].rstrip(".:"), None
        # Elsewhere, a word with no quotes is a variable or a part of a sentence.
        literal = not quote and sign == "=" and (in_query or name.isupper())
        if _CODE.fullmatch(value) and not is_random(value):
            return
        if not quote and sign.startswith(("\\", '"')) and _NUMBER.fullmatch(value):
            return  # a word in its place would not be JSON
    else:
        return
    if sign == " " and not (is_random(value) and _CREDENTIAL.search(_plain(name))):
        return
    if _is_secret(name, value, literal=literal, in_query=in_query and sign == "="):
        if end is None:
            whole = _BARE.match(text, start)
            value = whole[0].rstrip(".:") if whole else value
            end = start + len(value)
        yield (start, end), value


def _is_secret(name: str, value: str, *, literal: bool, in_query: bool) -> bool:
    plain = _plain(name)
    if is_placeholder(value) or (plain.endswith("pwd") and value.startswith(("/", "~/"))):
        return False
    if plain.endswith("assertion"):  # of a test, unless it is long and random
        return len(value) >= _JUDGED // 2 and is_random(value) and " " not in value
    if _PASSWORD.search(plain) and literal:
        is_sentence = " " in value and (value[:2].istitle() or "pass" in value.lower())
        return not is_sentence
    if " " in value:
        return False
    if _PASSWORD.search(plain) or _CREDENTIAL.search(plain):
        return is_distinct(value) and (literal or is_mixed(value) or is_random(value))
    if plain.endswith("signature") or plain == "sig":
        return in_query and is_distinct(value)
    if plain.endswith("key") and not (in_query or (name.isupper() and "_" in name)):
        return False  # of a map, a file or a row, far more often than of a lock
    long = len(value) >= _LONG_TOKEN and is_mixed(value) and not plain.endswith("key")
    return bool(_TOKEN.fullmatch(value)) and (long or is_random(value))


def _closing(text: str, start: int, quote: str) -> int | None:
    """Where the string that `quote` opened ends. Each level of JSON doubles the backslashes."""
    depth = len(quote) - 1
    for found in _QUOTE.finditer(text, start, start + _LONGEST_VALUE):
        slashes, mark = len(found[1] or ""), found[2]
        if mark == quote[-1] and slashes % (2 * depth + 2) == depth:
            return found.end() - len(quote)
        if mark == "\n" or (mark == '"' and slashes < max(depth, mark != quote[-1])):
            break  # the string around this one has ended
    return None


def _unescaped(value: str, quote: str) -> str:
    for _ in range(len(quote).bit_length() if "\\" in value else 0):
        value = parse_or_none(f'"{value}"') or value
    return value


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())
