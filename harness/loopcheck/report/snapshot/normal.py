"""Takes out of a value whatever would differ between two runs of one loop on one case."""

import hashlib
import json
import re
from functools import cached_property

import msgspec

from loopcheck.cassette.setup import Setup
from loopcheck.data.display import printable
from loopcheck.data.jsontext import JSON
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.transcript import Transcript

_LONGEST_TEXT = 400
_LONGEST_VALUE = 1200
_SHOWN_OF_LONG = 40
_SHORTEST_QUOTED_ID = 8  # a shorter one could be part of any text
_SHORTEST_STEM = 6  # of a given id, which a loop may cut down to that
_PLAIN_ID = re.compile(r"[\w:.-]{1,80}", re.ASCII)
_VARYING = re.compile(
    r"(?P<server>(?:http://)?127\.0\.0\.1(?::|', |\", port=|', port=)\d+(?:/[0-9a-f]{12})?)"
    r"|(?P<address>\b0x[0-9a-f]{8,16}\b)"
    r"|(?P<time>\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?"
    r"|\b[12]\d{9}(?:\.\d+|\d{3})?\b)"
    r"|(?P<id>(?<![0-9a-f])[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}(?![0-9a-f]))"
)
_DURATION = re.compile(r"\b\d+(?:\.\d+)?(?= ?(?:ms|s|seconds)\b)")


class Normaliser:
    """Whatever the case itself holds stays. A made-up id becomes `<id N>`, one N for each."""

    def __init__(self, setup: Setup, transcript: Transcript) -> None:
        self._setup = setup
        self._transcript = transcript
        self._labels: dict[str, str] = {}
        start = self._setup.start
        self._given = {call.id for message in start for call in message.calls}
        for exchange in transcript.provider.exchanges:
            self._given |= {call.id for call in exchange.reply.calls}

    def id(self, value: JSON) -> str:
        if not value or not isinstance(value, str):
            return self.value(value)
        shortened = len(value) >= _SHORTEST_STEM and any(
            given.startswith(value) for given in self._given if given
        )
        if not (shortened or value in self._given or json.dumps(value) in self._case):
            return self._label(value)
        return hide(value) if _PLAIN_ID.fullmatch(value) else self.value(value)

    def value(self, value: JSON) -> str:
        """One line of JSON."""
        text = json.dumps(self._steady(value), ensure_ascii=False, default=repr)
        return printable(_abridged(hide(text), _LONGEST_VALUE))

    def error(self, text: str) -> str:
        return self.value(_DURATION.sub("<n>", hide(text)))

    def _steady(self, value: JSON) -> JSON:
        if isinstance(value, dict):
            return {key: self._steady(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._steady(item) for item in value]
        if isinstance(value, str):
            return _abridged(self._steady_text(hide(value)), _LONGEST_TEXT)
        if isinstance(value, int | float) and 1e9 <= value < 3e12:  # perhaps seconds since 1970
            return "<time>" if self._steady_text(str(value)) == "<time>" else value
        return value

    def _steady_text(self, text: str) -> str:
        for minted, label in self._labels.items():
            if len(minted) >= _SHORTEST_QUOTED_ID:
                text = text.replace(minted, label)
        return _VARYING.sub(self._placeholder, text)

    def _placeholder(self, found: re.Match[str]) -> str:
        if found[0] in self._case:
            return found[0]
        return self._label(found[0]) if found.lastgroup == "id" else f"<{found.lastgroup}>"

    def _label(self, minted: str) -> str:
        return self._labels.setdefault(minted, f"<id {len(self._labels) + 1}>")

    @cached_property
    def _case(self) -> str:
        return json.dumps(msgspec.to_builtins(self._setup.cassette))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:12]


def _abridged(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    return f"{text[:_SHOWN_OF_LONG]}<{len(text):,} characters in all, sha256 {digest(text)}>"
