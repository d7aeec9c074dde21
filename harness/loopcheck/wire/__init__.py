"""The wire: SSE framing, and each dialect's streams and requests. Does no I/O."""

import codecs
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import chain, islice

from loopcheck.data import jsontext
from loopcheck.data.blocks import in_blocks
from loopcheck.data.conversation import Request
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import DIALECTS, DialectName, unknown
from loopcheck.data.reply import Reply
from loopcheck.wire.dialect import Dialect, Frame, Script, ScriptedCall, StreamReader
from loopcheck.wire.framing.sse import Decoder

__all__ = [
    "Dialect",
    "Frame",
    "Script",
    "ScriptedCall",
    "StreamReader",
    "detect",
    "dialect_for_path",
    "get_dialect",
    "is_stream",
    "read_response",
]

_PACKAGES = {
    "openai-chat": "chat",
    "anthropic-messages": "anthropic",
    "openai-responses": "responses",
    "gemini": "gemini",
}
_OPENS_WITH_FIELD = re.compile(rb"\s*(?:data|event|id|retry)?:")
_DATA_LINE = re.compile(rb"data:(?<![^\r\n]data:)([^\r\n]*)")  # a literal start is found faster
_EVENTS_TRIED = 10_000  # a stream that has shown no dialect by then has none


@cache
def get_dialect(name: str) -> Dialect:
    """The dialect of this name, which is imported on first use."""
    if name not in _PACKAGES:
        raise LoopcheckError(unknown("dialect", name, DIALECTS))
    dialect: Dialect = import_module(f"{__name__}.dialects.{_PACKAGES[name]}").DIALECT
    return dialect


def dialect_for_path(path: str) -> DialectName | None:
    """The dialect in which a POST to this path or URL asks for a turn."""
    return next((name for name in DIALECTS if get_dialect(name).serves(path)), None)


def detect(body: bytes, path: str = "") -> DialectName | None:
    """The dialect of a response: by its content, or else by the path that it answered."""
    body = body.removeprefix(codecs.BOM_UTF8)
    texts = _event_data(body) if is_stream(body) else [body]
    return next(filter(None, map(_dialect_of, texts)), None) or dialect_for_path(path)


def is_stream(body: bytes) -> bool:
    """Whether `body` is SSE, as against one JSON value or an error page."""
    body = body.removeprefix(codecs.BOM_UTF8)
    return bool(_OPENS_WITH_FIELD.match(body) or _DATA_LINE.search(body))


def read_response(
    dialect: Dialect, body: bytes, status: int = 200, request: Request | None = None
) -> Reply:
    """Read a whole response of any kind, to `request` if known. Raises nothing but `LimitError`."""
    return dialect.read_reply(body, status, request)


def _event_data(body: bytes) -> Iterator[bytes]:
    """Single lines first: that is cheap, and needs no blank lines between events."""
    yield from (line[1] for line in islice(_DATA_LINE.finditer(body), _EVENTS_TRIED))
    events = chain.from_iterable(map(Decoder().feed, chain(in_blocks(body), [b"\n\n"])))
    yield from (event.data for event in islice(events, _EVENTS_TRIED))


def _dialect_of(text: bytes) -> DialectName | None:
    value = jsontext.parse_or_none(text)
    for payload in value if isinstance(value, list) else [value]:
        for name in DIALECTS:
            if get_dialect(name).recognises(payload):
                return name
    return None
