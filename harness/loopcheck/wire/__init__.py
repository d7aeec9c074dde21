"""Each dialect's streams and requests, and how to tell which dialect some traffic is in."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from itertools import islice

from loopcheck.data import jsontext
from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.names import DIALECT_FOLDERS, DIALECTS, DialectName
from loopcheck.wire.dialect import Dialect, read_response, route
from loopcheck.wire.framing import Frame, Framing
from loopcheck.wire.script import Script

__all__ = ["Dialect", "Frame", "Script", "get_dialect", "read_response"]

_PAYLOADS_TRIED = 20_000  # a stream that has shown no dialect by then has none
# The vendors' endpoints that ask for no turn, and yet answer in the shape of one.
_NO_TURN = re.compile(
    r"/(?:responses/[^/]+/cancel|chat/completions/chatcmpl[^/]*|count-tokens:rawPredict"
    r"|(?:v1|fim|deployments/[^/]+)/completions)$"
)


@cache
def get_dialect(name: str) -> Dialect:
    """The dialect of this name, which is imported on first use."""
    if name not in DIALECTS:
        raise LoopcheckError(unknown("dialect", name, DIALECTS))
    dialect: Dialect = import_module(f"{__name__}.dialects.{DIALECT_FOLDERS[name]}").DIALECT
    return dialect


def dialect_for_path(path: str, among: Iterable[str] = DIALECTS) -> DialectName | None:
    """The dialect in which a POST to this path or URL asks for a turn. The longest route wins."""
    names = {end: name for name in among for end in get_dialect(name).routes}
    return names.get(max(filter(route(path).endswith, names), key=len, default=""))


def framing_of(body: bytes) -> Framing | None:
    """The framing of a stream in any dialect, or None for one JSON value or an error page."""
    framings = dict.fromkeys(get_dialect(name).framing for name in DIALECTS)
    return next((framing for framing in framings if framing.is_stream(body)), None)


def is_stream(body: bytes) -> bool:
    return framing_of(body) is not None


def detect(body: bytes, path: str = "") -> DialectName | None:
    """The dialect of a response: by its content, or else by the path that it answered."""
    if _NO_TURN.search(route(path)):
        return None
    body = body.removeprefix(BOM_UTF8)
    framing, by_path = framing_of(body), dialect_for_path(path)
    for text in islice(framing.payloads(body), _PAYLOADS_TRIED) if framing else [body]:
        value = jsontext.parse_or_none(text)
        for payload in value if isinstance(value, list) else [value]:
            for name in DIALECTS:
                if isinstance(payload, dict) and get_dialect(name).recognises(payload):
                    # A vendor's errors look the same at all of its endpoints.
                    is_refusal = not framing and payload.get("type") == "error"
                    return None if is_refusal and path and not by_path else name
    shared = by_path and get_dialect(by_path).shared_paths
    return None if shared and re.search(shared, route(path)) else by_path
