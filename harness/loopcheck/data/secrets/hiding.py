"""Keeps the user's keys out of whatever is shown or reported."""

import os
import threading

from loopcheck.data.jsontext import JSON
from loopcheck.data.secrets.known import KnownSecrets, environment_secrets
from loopcheck.data.secrets.names import named
from loopcheck.data.secrets.shapes import shaped
from loopcheck.data.secrets.spans import Span, without
from loopcheck.data.secrets.values import is_random

_PART = 16  # characters of a key, which a loop or a library may have cut short
_KEYS = KnownSecrets()  # all that the environment has held, since it is swapped while a case plays
_LOCK = threading.Lock()
_variables_seen: object = None


def _learn_environment() -> None:
    global _variables_seen
    # Decoding `os.environ` for each line of a report would take longer than the search.
    variables = vars(os.environ).get("_data", os.environ)
    if variables != _variables_seen:
        with _LOCK:
            seen = dict(variables)
            for secret in [each for each in environment_secrets() if each not in _KEYS]:
                parts = (secret[at : at + _PART] for at in range(len(secret) - _PART + 1))
                _KEYS.add([secret, *filter(is_random, parts)])
            _variables_seen = seen


_learn_environment()  # before any case has swapped it


def hide(text: str) -> str:
    """`text` without the environment's secrets, or anything else that is plainly a key.

    A simple password stays: it is a case's own, and a finding may be about it.
    """
    return without(text, keys_in(text))


def keys_in(text: str) -> list[Span]:
    _learn_environment()
    by_name = (span for span, value in named(text) if is_random(value))
    return [*_KEYS.find(text), *shaped(text), *by_name]


def hidden(value: JSON) -> JSON:
    """`value` with `hide` applied to each of its strings."""
    if isinstance(value, dict):
        return {key: hidden(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [hidden(item) for item in value]
    return hide(value) if isinstance(value, str) else value
