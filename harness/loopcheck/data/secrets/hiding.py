"""Keeps the user's keys out of whatever is shown or reported."""

import os
import threading

from loopcheck.data.jsontext import JSON
from loopcheck.data.secrets.environment import environment_secrets
from loopcheck.data.secrets.known import Known
from loopcheck.data.secrets.names import named
from loopcheck.data.secrets.shapes import shaped
from loopcheck.data.secrets.spans import Span, without
from loopcheck.data.secrets.values import is_random

_PART = 16  # characters of a key, which a loop or a library may have cut short


class _Keys:
    """All that the environment has held, since it is swapped while a case plays."""

    def __init__(self) -> None:
        self._known = Known()
        self._seen: object = None
        self._lock = threading.Lock()

    def current(self) -> Known:
        # Decoding `os.environ` for each line of a report would take longer than the search.
        variables = vars(os.environ).get("_data", os.environ)
        if variables != self._seen:
            with self._lock:
                seen = dict(variables)
                for secret in environment_secrets():
                    self._add(secret)
                self._seen = seen
        return self._known

    def _add(self, secret: str) -> None:
        if secret not in self._known:
            parts = (secret[at : at + _PART] for at in range(len(secret) - _PART + 1))
            for each in (secret, *filter(is_random, parts)):
                self._known.add(each)


_KEYS = _Keys()
_KEYS.current()  # before any case has swapped the environment


def hide(text: str) -> str:
    """`text` without the environment's secrets, or anything else that is plainly a key.

    A simple password stays: it is a case's own, and a finding may be about it.
    """
    spans = keys_in(text)
    return without(text, spans) if spans else text


def keys_in(text: str) -> list[Span]:
    by_name = (each.span for each in named(text) if is_random(each.value))
    return [*_KEYS.current().find(text), *shaped(text), *by_name]


def hidden(value: JSON) -> JSON:
    """`value` with `hide` applied to each of its strings."""
    if isinstance(value, dict):
        return {key: hidden(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [hidden(item) for item in value]
    return hide(value) if isinstance(value, str) else value
