"""What of a request is compared with a recorded one, and when the two are the same."""

import json
import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from loopcheck.data import jsontext
from loopcheck.data.exchange import Exchange
from loopcheck.data.secrets.spans import MARKER

_WHOLE_STRING = re.compile(rf'(.*"){MARKER}(",?)')
_WORD = r'(?:[^\s\\"]|\\[^nrt])'  # one character of a word, inside a JSON string


@dataclass(frozen=True)
class Asked:
    """Lines that are fit for a diff."""

    lines: tuple[str, ...]

    @classmethod
    def of(cls, exchange: Exchange, ignored: frozenset[str]) -> "Asked":
        url = urlsplit(exchange.url)
        parameters = sorted(parse_qsl(url.query, keep_blank_values=True))
        query = "&".join(f"{name}={value}" for name, value in parameters if name not in ignored)
        target = f"{exchange.method} {url.path}{'?' if query else ''}{query}"
        return cls((target, *_spelt_out(exchange.request_body or b"").split("\n")))

    def may_be(self, readings: tuple["Asked", ...]) -> bool:
        """Whether the request differs only where this recorded one lost a secret.

        What was known to be a secret on recording, as from the environment, may not be now.
        """
        alike = [each.lines for each in readings if len(each.lines) == len(self.lines)]
        rows = zip(self.lines, *alike, strict=True)
        return bool(alike) and all(any(_fits(mine, line) for line in sent) for mine, *sent in rows)


def _fits(recorded: str, sent: str) -> bool:
    if recorded == sent or MARKER not in recorded:
        return recorded == sent
    if (whole := _WHOLE_STRING.fullmatch(recorded)) and not whole[1].endswith('\\"'):
        return sent.startswith(whole[1]) and sent.endswith(whole[2])
    first, *middle, last = map(re.escape, recorded.split(MARKER))
    # Atomic, so that many markers on one line cost no backtracking.
    pattern = first + "".join(f"(?>{_WORD}+?{each})" for each in middle) + f"{_WORD}+?{last}"
    return bool(re.fullmatch(pattern, sent))


def _spelt_out(body: bytes) -> str:
    """JSON with one value a line, the same however it was spelt; anything else as it is."""
    try:
        value = jsontext.loads(body)
        plain = json.loads(jsontext.canonical(value))
        return json.dumps(plain, indent=2, ensure_ascii=False)
    except (ValueError, RecursionError):
        return body.decode(errors="surrogateescape")
