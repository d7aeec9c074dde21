"""Keeps the user's real API key from leaving this process while a case plays in it.

Replacing the variables is too late for a client that was made on import, before any case began.
"""

import functools
import os
import re
import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.secrets.values import is_distinct
from loopcheck.playback.server import shared_server
from loopcheck.subjects.environment import API_KEY, guarded

_REQUEST = re.compile(rb"[A-Z]{3,7} \S+ HTTP/1")
_HEAD_BYTES = 65536

_keys: dict[bytes, str] = {}  # all that the environment has held, each with its variable's name
_watches: dict[object, list[str]] = {}


@contextmanager
def withheld() -> Iterator[list[str]]:
    """Refuse each request that holds a real key, except to the player. Gives the refusals."""
    _note_keys()
    if _keys:
        _intercept()
    token, refusals = object(), list[str]()
    _watches[token] = refusals
    try:
        yield refusals
    finally:
        del _watches[token]


def _note_keys() -> None:
    for name, stand_in in guarded("").items():
        value = os.environ.get(name, API_KEY).strip()
        if stand_in == API_KEY != value and is_distinct(value):
            _keys.setdefault(os.fsencode(value), name)


@functools.cache
def _intercept() -> None:
    """Every HTTP library writes through one of these, also to a proxy or an open connection."""
    for owner, name in (
        (socket.socket, "send"),
        (socket.socket, "sendall"),
        (ssl.SSLSocket, "send"),
        (ssl.SSLObject, "write"),
    ):
        setattr(owner, name, _checked(getattr(owner, name)))


def _checked(send: Callable[..., Any]) -> Callable[..., Any]:
    def checked(connection: object, data: Any, *more: Any, **named: Any) -> Any:
        if _watches and (variable := _variable_in(data)) and not _leads_to_player(connection):
            refusal = (
                f"the loop tried to send your real {variable} to a provider, and was stopped. Its "
                "client was made before the case began; make it inside the loop, on `task.base_url`"
            )
            for refusals in list(_watches.values()):
                refusals.append(refusal)
            raise LoopcheckError(refusal)
        return send(connection, data, *more, **named)

    return checked


def _variable_in(data: Any) -> str | None:
    head = bytes(memoryview(data)[:_HEAD_BYTES])
    if not _REQUEST.match(head):
        return None
    return next((name for key, name in list(_keys.items()) if key in head), None)


def _leads_to_player(connection: object) -> bool:
    if not isinstance(connection, socket.socket):
        return False
    return shared_server().url == "http://{}:{}".format(*connection.getpeername()[:2])


_note_keys()  # before a fixture has replaced them
