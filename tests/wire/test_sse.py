import pytest
from hypothesis import given
from hypothesis import strategies as st

from loopcheck.data import limits
from loopcheck.data.errors import LimitError
from loopcheck.wire import Frame
from loopcheck.wire.framing.sse import SSE
from support.streams import cut_at

BOM = b"\xef\xbb\xbf"


def decode(*reads):
    decoder = SSE.decoder()
    return [event for data in reads for event in decoder.feed(data) if isinstance(event, Frame)]


@pytest.mark.parametrize(
    ("body", "events"),
    [
        (b"data: a\n\n", [Frame(b"a")]),
        (b"data: a\r\rdata: b\r\n\r\ndata: c\r\n\n", [Frame(b"a"), Frame(b"b"), Frame(b"c")]),
        (b"data:a\n\ndata:  b\n\n", [Frame(b"a"), Frame(b" b")]),
        (b"data: a\ndata\ndata: b\n\n", [Frame(b"a\n\nb")]),
        (b"data\n\n", [Frame(b"")]),
        (b": hi\n\nid: 1\n\nretry: 5\nother: x\nData: y\ndata : z\n\n", []),
        (b"event: x\ndata: a\n\ndata: b\n\n", [Frame(b"a", "x"), Frame(b"b")]),
        (b"event: x\n\ndata: a\n\n", [Frame(b"a")]),
        (BOM + b"data: a\n\n" + BOM + b"data: b\n\n", [Frame(b"a")]),
        (BOM + BOM + b"data: a\n\n", []),
        ("data: \u2028\u2029\x85\x0b\n\n".encode(), [Frame("\u2028\u2029\x85\x0b".encode())]),
        (b"data: a\n", []),
    ],
)
def test_follows_the_standard_whole_and_byte_by_byte(body, events):
    assert decode(body) == events
    assert decode(*cut_at(body, range(len(body)))) == events


@given(
    st.lists(st.sampled_from([b"data", b"event", b":", b" ", b"x", b"\r", b"\n", BOM])),
    st.lists(st.integers(0, 200)),
)
def test_reads_may_end_anywhere(tokens, places):
    body = b"".join(tokens)
    assert decode(*cut_at(body, places)) == decode(body)


@pytest.mark.parametrize("tail", [b"", b"\n", b"\r", b"\r\n"])
def test_close_gives_the_unfinished_event(tail):
    decoder = SSE.decoder()
    assert decoder.feed(b"data: a" + tail) == []
    assert decoder.close() == [Frame(b"a")]


@pytest.mark.parametrize("read", [b"x" * 10, b"data: 1234\n"])
def test_an_endless_line_or_event_meets_the_limit(monkeypatch, read):
    monkeypatch.setattr(limits, "EVENT_BYTES", 100)
    assert len(decode(b"data: small\n\n" * 50)) == 50
    with pytest.raises(LimitError):
        decode(*[read] * 50)


@given(st.text().filter(lambda text: "\r" not in text), st.sampled_from([b"\n", b"\r", b"\r\n"]))
def test_encoded_text_decodes_to_itself(text, line_end):
    assert decode(SSE.encode(Frame(text, "name"), line_end)) == [Frame(text.encode(), "name")]


def test_encodes_json_and_raw_bytes():
    assert SSE.encode(Frame({"a": "é"})) == 'data: {"a":"é"}\n\n'.encode()
    assert SSE.encode(Frame("\udcff")) == b"data: \xff\n\n"


def test_a_name_cannot_add_a_field():
    assert decode(SSE.encode(Frame("a", "x\ndata: b"))) == [Frame(b"a", "x data: b")]
