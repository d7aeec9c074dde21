"""Builds streams for the tests of `loopcheck.wire`, and reads them."""

import json

from hypothesis import reject
from hypothesis import strategies as st

from loopcheck.data.conversation import Call
from loopcheck.data.errors import NotApplicableError
from loopcheck.wire import Frame, Script, get_dialect
from support.chunks import chunk
from support.dialects import VENDOR_DIALECTS

CHAT, ANTHROPIC, RESPONSES, GEMINI = VENDOR_DIALECTS


def stream(*events, dialect=CHAT):
    """Bytes stay as they are; anything else is one event."""
    encode = get_dialect(dialect).framing.encode
    return b"".join(e if isinstance(e, bytes) else encode(Frame(e)) for e in events)


def written_events(dialect, script, line_end=b"\n"):
    speaker = get_dialect(dialect)
    return [speaker.framing.encode(frame, line_end) for frame in speaker.write_stream(script)]


def written(dialect, script, line_end=b"\n"):
    return b"".join(written_events(dialect, script, line_end))


def assume_sayable(dialect, script):
    """A dialect may refuse some of `scripts()`, such as a filtered turn. The vendors' may not."""
    try:
        written(dialect, script)
    except NotApplicableError:
        if dialect in VENDOR_DIALECTS:
            raise
        reject()


def read(dialect, *reads):
    """The deltas, with adjacent text joined, and the reply."""
    reader = get_dialect(dialect).reader()
    deltas = []
    for delta in [delta for data in reads for delta in reader.feed(data)] + reader.close():
        if deltas and isinstance(delta, str) and isinstance(deltas[-1], str):
            delta = deltas.pop() + delta
        deltas.append(delta)
    return deltas, reader.reply()


def cut_at(body, places):
    ends = sorted(place % (len(body) + 1) for place in places)
    return [body[start:end] for start, end in zip([0, *ends], [*ends, len(body)], strict=True)]


def faults(reply):
    return sorted(finding.rule.removeprefix("stream.") for finding in reply.findings)


def calls(reply):
    return [(call.name, call.arguments) for call in reply.calls]


def meant(script):
    return [(c.id, c.name, json.loads("".join(c.fragments))) for c in script.calls]


def head(index, call_id, name, arguments=""):
    function = {"name": name, "arguments": arguments}
    entry = {"index": index, "id": call_id, "type": "function", "function": function}
    return chunk(tool_calls=[entry])


def more(index, arguments, **fields):
    return chunk(tool_calls=[{"index": index, "function": {"arguments": arguments}, **fields}])


values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
_deltas = st.lists(st.text(min_size=1, max_size=6), max_size=3)


@st.composite
def scripts(draw):
    """Valid turns."""
    made = []
    for position in range(draw(st.integers(0, 3))):
        arguments = draw(st.dictionaries(st.text(max_size=4), values, max_size=2))
        text = json.dumps(arguments, ensure_ascii=draw(st.booleans()))
        size = draw(st.integers(1, 20))
        fragments = [text[start : start + size] for start in range(0, len(text), size)]
        made.append(Call(f"call_{position}", draw(st.sampled_from("fg")), fragments=fragments))
    return Script(
        reasoning=draw(_deltas),
        text=draw(_deltas),
        calls=made,
        finish="calls" if made else draw(st.sampled_from(["stop", "length", "filtered"])),
        interleave=draw(st.booleans()),
    )
