"""Intents whose tools return more than short strings."""

import struct
import zlib

from hypothesis import strategies as st
from msgspec.structs import replace

from loopcheck.cassette.schema import AnswerDef, Cassette, ImageDef
from loopcheck.cassette.setup import tools_of
from loopcheck.data.jsontext import JSON
from loopcheck.strategies.intent import json_values


def _png(colour: bytes) -> ImageDef:
    """Of one pixel."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)
    bodies = header, b"IDAT" + zlib.compress(b"\0" + colour), b"IEND"
    return ImageDef(data=b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, bodies)))


def _long(lines: int, as_rows: bool) -> JSON:
    rows = [f"Ferry number {n} left the quay." for n in range(lines)]
    return rows if as_rows else "\n".join(rows)


_FALSY: tuple[JSON, ...] = (0, False, None, [], {}, 0.0, "")
# Those that loops use in wrappers and blocks of their own.
_KEYS = st.sampled_from(("type", "text", "content", "result", "output", "error"))
_envelopes = st.dictionaries(_KEYS, st.sampled_from(("text", "image", *_FALSY)), min_size=1)
_values = st.one_of(
    st.sampled_from(_FALSY),
    json_values(),
    _envelopes | st.lists(_envelopes, min_size=1, max_size=2),
    st.builds(_long, st.sampled_from((10, 100, 700)), st.booleans()),
)
_images = st.sampled_from((b"\xff\0\0", b"\0\xff\0", b"\0\0\xff")).map(_png)
_answers = st.builds(AnswerDef, returns=_values) | st.builds(AnswerDef, image=_images)


def with_rich_results(intents: st.SearchStrategy[Cassette]) -> st.SearchStrategy[Cassette]:
    """In some of `intents`, tools return any JSON value, a long one or an image."""
    return st.one_of(intents, _enriched(intents))


@st.composite
def _enriched(draw: st.DrawFn, intents: st.SearchStrategy[Cassette]) -> Cassette:
    intent = draw(intents)
    tools = (
        tool if tool.answers else replace(tool, answers=tuple(draw(st.lists(_answers, max_size=3))))
        for tool in tools_of(intent)
    )
    return replace(intent, tools=tuple(tools))
