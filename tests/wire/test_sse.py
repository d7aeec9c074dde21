import pytest
from hypothesis import given
from hypothesis import strategies as st

from loopcheck.data import limits
from loopcheck.data.errors import LimitError
from loopcheck.wire import Frame
from loopcheck.wire.framing.sse import Decoder, Event, encode
from support.streams import cut_at

BOM = b"\xef\xbb\xbf"


def decode(*reads):
    decoder = Decoder()
    return [event for data in reads for event in decoder.feed(data)]


@pytest.mark.parametrize(
    ("body", "events"),
    [
        (b"data: a\n\n", [Event(b"a")]),
        (b"data: a\r\rdata: b\r\n\r\ndata: c\r\n\n", [Event(b"a"), Event(b"b"), Event(b"c")]),
        (b"data:a\n\ndata:  b\n\n", [Event(b"a"), Event(b" b")]),
        (b"data: a\ndata\ndata: b\n\n", [Event(b"a\n\nb")]),
        (b"data\n\n", [Event(b"")]),
        (b": hi\n\nid: 1\n\nretry: 5\nother: x\nData: y\ndata : z\n\n", []),
        (b"event: x\ndata: a\n\ndata: b\n\n", [Event(b"a", "x"), Event(b"b")]),
        (b"event: x\n\ndata: a\n\n", [Event(b"a")]),
        (BOM + b"data: a\n\n" + BOM + b"data: b\n\n", [Event(b"a")]),
        (BOM + BOM + b"data: a\n\n", []),
        ("data: \u2028\u2029\x85\x0b\n\n".encode(), [Event("\u2028\u2029\x85\x0b".encode())]),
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
    decoder = Decoder()
    assert decoder.feed(b"data: a" + tail) == []
    assert decoder.close() == [Event(b"a")]


@pytest.mark.parametrize("read", [b"x" * 10, b"data: 1234\n"])
def test_an_endless_line_or_event_meets_the_limit(monkeypatch, read):
    monkeypatch.setattr(limits, "EVENT_BYTES", 100)
    assert len(decode(b"data: small\n\n" * 50)) == 50
    with pytest.raises(LimitError):
        decode(*[read] * 50)


@given(st.text().filter(lambda text: "\r" not in text), st.sampled_from([b"\n", b"\r", b"\r\n"]))
def test_encoded_text_decodes_to_itself(text, line_end):
    assert decode(encode(Frame(text, "name"), line_end)) == [Event(text.encode(), "name")]


def test_encodes_json_and_raw_bytes():
    assert encode(Frame({"a": "é"})) == 'data: {"a":"é"}\n\n'.encode()
    assert encode(Frame("\udcff")) == b"data: \xff\n\n"


def test_a_name_cannot_add_a_field():
    assert decode(encode(Frame("a", "x\ndata: b"))) == [Event(b"a", "x data: b")]
