"""Secrets whose values are known, as from the environment, and a search for all of them at once."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from loopcheck.data.secrets.names import is_secret_name, named
from loopcheck.data.secrets.shapes import shaped
from loopcheck.data.secrets.spans import Span
from loopcheck.data.secrets.values import is_distinct, is_random

_FEW = 8  # so many are quicker to look for one by one
_STRIDES = (8, 4, 2, 1)
_LONG_ENOUGH = 8  # for a secret not to turn up by chance inside a word
_WORD_BEFORE = re.compile(r"(?<=\w)(?<!\\[nrt])")
_WORD_AFTER = re.compile(r"\w")
# These variables say where something is.
_PLACE = re.compile(r"^(?:OLD)?PWD$|_(?:APPLICATION_CREDENTIALS|DIR|FILE|NAME|PATH|URL)$")
_SHORT_FORM = re.compile(r"_(?:PASS|PAT|PW)$")
_KEY_INSIDE = re.compile(r"SECRET(?!(?:_?(?:ACCESS_?)?KEY)?$)|(?:API_?KEY|TOKEN|PASSWORD)_")


class KnownSecrets:
    """One thread may add while others search.

    A text is cut into pieces of one length, the stride. A secret of twice that length holds a
    whole piece wherever it stands, so one look-up for each piece finds any number of secrets.
    """

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._all: set[str] = set()
        self._few: tuple[str, ...] = ()
        # By stride and piece: where it is in a secret, and that secret's length.
        self._pieces: dict[int, dict[str, frozenset[Span]]] = {stride: {} for stride in _STRIDES}
        self.add(secrets)

    def __contains__(self, secret: str) -> bool:
        return secret in self._all

    def add(self, secrets: Iterable[str]) -> None:
        for spelling in {each for secret in secrets for each in spellings(secret)} - self._all:
            self._all.add(spelling)
            if len(self._few) < _FEW:
                self._few += (spelling,)
                continue
            stride = next(each for each in _STRIDES if 2 * each - 1 <= len(spelling))
            pieces = self._pieces[stride]
            for offset in range(stride):
                piece = spelling[offset : offset + stride]
                pieces[piece] = pieces.get(piece, frozenset()) | {(offset, len(spelling))}

    def find(self, text: str) -> list[Span]:
        return [
            (start, end)
            for start, end in self._occurrences(text)
            if end - start >= _LONG_ENOUGH
            or not (_WORD_BEFORE.match(text, start) or _WORD_AFTER.match(text, end))
        ]

    def _occurrences(self, text: str) -> Iterator[Span]:
        for secret in self._few:
            end = 0
            while (start := text.find(secret, end)) >= 0:
                yield start, (end := start + len(secret))
        for stride, pieces in self._pieces.items():
            places = range(0, len(text), stride) if pieces else ()
            for place in [at for at in places if text[at : at + stride] in pieces]:
                for offset, length in pieces[text[place : place + stride]]:
                    start = place - offset
                    if 0 <= start <= len(text) - length and text[start : start + length] in self:
                        yield start, start + length


def spellings(secret: str) -> set[str]:
    """As it is, in a JSON string, in one inside that, and in a URL."""
    escaped = json.dumps(secret)[1:-1]
    in_json = {escaped, escaped.replace("/", r"\/")}
    nested = {json.dumps(each)[1:-1] for each in in_json}
    return {secret, *in_json, *nested, quote(secret, safe="", errors="replace")} - {""}


def environment_secrets() -> Iterator[str]:
    for name, value in os.environ.copy().items():
        if name == "PYTEST_CURRENT_TEST":  # a test's parameters are its data
            continue
        found = [value[start:end] for start, end in shaped(value)]
        found += (secret for _, secret in named(value))  # as in a connection string
        if _holds_secret(name.upper().rstrip("0123456789_"), value):
            found.append(value.strip())
        yield from filter(is_distinct, found)


def _holds_secret(name: str, value: str) -> bool:
    if _PLACE.search(name):
        return False
    if _KEY_INSIDE.search(name):  # `API_KEY_PROD` is one, and `SECRETS_REGION` is not
        return is_random(value)
    return is_secret_name(name) or bool(_SHORT_FORM.search(name))
