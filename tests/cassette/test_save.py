import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loopcheck.cassette.load import load_cassette, parse_cassette
from loopcheck.cassette.save import encode_cassette, save_cassette
from loopcheck.cassette.schema import (
    AnswerDef,
    Attempt,
    CallDef,
    Cassette,
    EventDef,
    Expect,
    MeansDef,
    ToolDef,
)
from loopcheck.data import limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.files.yaml_reader import read_yaml
from loopcheck.files.yaml_writer import write_yaml

AWKWARD = [
    *"\n\r\t\0\x1b\x85\xa0\u2028\u2029\ufeff\uffff\ud83d\ude00\udc80😀é \"'\\#:-?,[]{}&*!|>%@`~",
    *["\n\n", "  ", ": ", " #", "---", "...", "<<", "null", "no", "true", "1e3", "007", "1:30"],
    *["\\ud83d", "\\\\", "word", "some words ", "data: {}", "x" * 120, "a b " * 40 + "c"],
]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=6).map("".join)
periodic = st.builds(lambda a, b, n, c: a + b * n + c, texts, texts, st.integers(0, 300), texts)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | texts
    | periodic,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(texts | periodic, inner, max_size=3)
    ),
    max_leaves=6,
)
bodies = st.binary() | texts.map(lambda text: text.encode(errors="surrogatepass"))
calls = st.builds(
    CallDef, name=texts, id=st.none() | texts, arguments=st.dictionaries(texts, values)
)
events = st.builds(EventDef, data=st.lists(values, max_size=1) | st.text(), times=st.integers(1, 2))
attempts = st.one_of(
    st.builds(Attempt, say=texts | st.tuples(texts, periodic), calls=st.tuples(calls)),
    st.builds(Attempt, events=st.tuples(events), means=st.builds(MeansDef, say=texts)),
    st.builds(Attempt, body=bodies.map(lambda data: data.decode(errors="surrogateescape"))),
)
answers = st.builds(AnswerDef, returns=st.none() | texts) | st.builds(AnswerDef, raises=texts)
cassettes = st.builds(
    Cassette,
    title=texts,
    why=periodic,
    dialects=st.just(("openai-chat",)),
    tools=st.tuples(st.builds(ToolDef, name=texts, answers=st.tuples(answers))),
    turns=st.lists(attempts, min_size=1, max_size=2).map(tuple),
    expect=st.just(Expect(withdrawn={2: ("a",)})),
)


@settings(max_examples=150)
@given(cassettes)
def test_written_then_read_is_the_identity(cassette):
    loaded = parse_cassette(encode_cassette(cassette).decode(), "case")
    assert loaded == cassette
    assert (
        encode_cassette(loaded).decode() == encode_cassette(cassette).decode()
    )  # tells 1 from 1.0 and true


def test_a_small_case_is_written_as_a_person_would():
    text = """\
loopcheck: 1
title: One call
dialects: [openai-chat]
tools:
- {name: weather, takes: {city: string}, returns: sunny}
turns:
- {calls: [{name: weather, arguments: {city: !join [<, !repeat [ab, 5000], '>']}}]}
- {events: [{delta: {content: Hi}, finish: stop}, '[DONE]']}
"""
    assert encode_cassette(parse_cassette(text, "case")).decode() == text


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_body_keeps_one_source_line_a_line(end):
    body = "".join(f'data: {{"n": {n}}}{end}{end}' for n in range(20))
    text = encode_cassette(Cassette(dialects=("gemini",), turns=(Attempt(body=body),))).decode()
    assert sum("data:" in line for line in text.splitlines()) == 20


def test_a_failed_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "new" / "case.yaml"
    good = Cassette(id="a", turns=(Attempt(say="Hi"),))
    save_cassette(good, path)
    call = CallDef(name="f", arguments={"x": float("nan")})
    with pytest.raises(LoopcheckError, match="not JSON"):
        save_cassette(Cassette(turns=(Attempt(calls=(call,)),)), path)
    assert load_cassette(path) == good


def test_turns_of_the_wrong_type_can_be_written():
    assert read_yaml(write_yaml({"turns": "hi"})) == {"turns": "hi"}


@settings(max_examples=150)
@given(st.dictionaries(texts | periodic, values, max_size=3))
def test_any_value_is_read_as_it_was_written(document):
    assert repr(read_yaml(write_yaml(document))) == repr(document)


@pytest.mark.parametrize("wrap", [lambda inner: [inner], lambda inner: {"a": inner}])
def test_what_is_nested_to_the_limit_is_written_and_read(wrap):
    value = "one line\n" * 9
    for _ in range(limits.NESTING - 1):
        value = wrap(value)
    assert read_yaml(write_yaml({"a": value})) == {"a": value}
    with pytest.raises(LoopcheckError, match="nested deeper"):
        write_yaml({"a": wrap(value)})
