"""Calls that a model wrote as text."""

import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loopcheck.reference.textcalls import HOLD_LIMIT, TextCallParser
from loopcheck.wire.markup import LeakFinder
from support.scripted import Model, call, calls, play, say, shown

SCHEMAS = {"book": {"properties": {"zip": {"type": "string"}, "days": {"type": "integer"}}}}
ARGUMENTS = {"zip": "10", "days": 2}
JSON = json.dumps(ARGUMENTS)
HERMES = f'<tool_call>\n{{"name": "book", "arguments": {JSON}}}\n</tool_call>'
QWEN = (
    "<function=book>\n<parameter=zip>\n10\n</parameter>\n"
    "<parameter=days>\n2\n</parameter>\n</function>"
)
KIMI = f"<|tool_call_begin|>functions.book:0<|tool_call_argument_begin|>{JSON}<|tool_call_end|>"
DSML = (
    '<｜DSML｜tool_calls>\n<｜DSML｜invoke name="book">\n'
    '<｜DSML｜parameter name="zip" string="true">10</｜DSML｜parameter>\n'
    '<｜DSML｜parameter name="days" string="false">2</｜DSML｜parameter>\n'
    "</｜DSML｜invoke>\n</｜DSML｜tool_calls>"
)
K3_CALL = (
    '<|open|>call tool="book" index="1"<|sep|>'
    '<|open|>argument key="zip" type="string"<|sep|>10<|close|>argument<|sep|>'
    '<|open|>argument key="days" type="number"<|sep|>2<|close|>argument<|sep|><|close|>call<|sep|>'
)
K3 = f"<|open|>tools<|sep|>{K3_CALL}<|close|>tools<|sep|>"
HARMONY = f"commentary to=functions.book json{JSON}"
WITH_JSON = [
    HERMES,
    f"[TOOL_CALLS]book[ARGS]{JSON}",
    f'[TOOL_CALLS] [{{"name": "book", "arguments": {JSON}}}]',
    f'<|python_tag|>{{"name": "book", "arguments": {JSON}}}',
    f'<|python_tag|>{{"type": "function", "name": "book", "parameters": {JSON}}}<|eom_id|>',
    f"<function=book>{JSON}</function>",
    HARMONY,
    f"<|tool_calls_section_begin|>{KIMI}<|tool_calls_section_end|>",
    f"{KIMI}<|tool_calls_section_end|>",
    f"{KIMI.removeprefix('<|tool_call_begin|>')}<|tool_calls_section_end|>",
]
WRITTEN = [
    *WITH_JSON,
    f"<tool_call>{json.dumps({'name': 'book', 'arguments': JSON})}</tool_call>",
    f"<tool_call>\n{QWEN}\n</tool_call>",
    f"{QWEN}\n</tool_call>",
    QWEN,
    "<tool_call>book\n<arg_key>zip</arg_key><arg_value>10</arg_value>"
    "<arg_key>days</arg_key>\n<arg_value>2</arg_value></tool_call>",
    K3,
    DSML,
    DSML.replace("｜", "||").replace("tool_calls", "function_calls"),
]
SCRAPS = st.builds(
    lambda text, a, b: text[a:b], st.sampled_from(WRITTEN), *[st.integers(0, 99)] * 2
)
NOISE = st.sampled_from(['"', "\\", "```", "`", "<", " ", "}", "</tool_call>", "🙂"])
SOUP = st.lists(st.sampled_from(WRITTEN) | SCRAPS | NOISE, max_size=8).map("".join)
CUTS = st.lists(st.integers(0, 600), max_size=30)


def recover(deltas, schemas=SCHEMAS, **settings):
    parser = TextCallParser(schemas, **settings)
    prose = "".join(map(parser.feed, deltas)) + parser.close()
    assert prose == "".join(parser.prose)
    return prose, [(each.name, each.arguments) for each in parser.calls]


def cut(text, places):
    return [text[a:b] for a, b in pairwise([0, *sorted(places), None])]


@pytest.mark.parametrize("written", WRITTEN)
def test_each_form_whole_and_character_by_character(written):
    text = f"🙂 <{written}🙂{written}"
    assert recover([text]) == recover(text) == ("🙂 <🙂", [("book", ARGUMENTS)] * 2)


@pytest.mark.parametrize("written", WRITTEN)
def test_an_undeclared_or_unfinished_call_stays_text(written):
    assert recover(written, {"other": {}}) == (written, [])
    assert recover(written[:-40]) == (written[:-40], [])


@pytest.mark.parametrize(
    "text",
    [
        '<tool_call>{"name": "book", "arguments": {"zip": }}</tool_call>',
        '<tool_call>{"name": "book", "arguments": [1]}</tool_call>',
        '<tool_call>{"name": "book", "args": {"zip": "1"}}</tool_call>',
        '<tool_call>{"name": ["book"]}</tool_call>',
        "<tool_call>book<arg_key>zip</arg_value></tool_call>",
        "<function=book><parameter=zip>1</function>",
        '<function=book>{"zip": "1"} or so</function>',
        '<|python_tag|>{"name": "book", "parameters": {"zip": "1"}, "arguments": {"zip": "2"}}',
        '<|python_tag|>{"name": "book", "description": "Books a trip.", "parameters": {}}',
        '<|python_tag|>book.call(zip="1")',
        "commentary to=functions.book json{zip: 1}",
        K3.replace(">2<", ">two<"),
        K3.replace('"zip"', '"zip&amp;town"'),
        K3.replace("<|close|>argument<|sep|><|close|>call", "<|close|>call"),
        '<tool_call>{"name": "book", "arguments": {"a": '
        + "[" * 600
        + "]" * 600
        + "}}</tool_call>",
    ],
)
def test_a_malformed_call_stays_text(text):
    assert recover([text]) == (text, [])


@given(
    st.lists(NOISE | st.sampled_from([*WRITTEN, "]", "<|tool_call_end|>"]), max_size=5).map(
        "".join
    ),
    st.sampled_from(WITH_JSON),
    CUTS,
)
def test_markers_inside_a_json_string_are_data(value, written, places):
    text = written.replace(JSON, json.dumps({"zip": value}))
    assert recover(cut(text, places)) == ("", [("book", {"zip": value})])


@given(SOUP, CUTS, st.booleans())
def test_where_deltas_are_cut_makes_no_difference(text, places, fenced_calls):
    whole = recover([text], fenced_calls=fenced_calls)
    assert recover(cut(text, places), fenced_calls=fenced_calls) == whole
    assert recover(text, fenced_calls=fenced_calls) == whole


@given(SOUP | st.text(), CUTS)
def test_with_no_call_to_run_no_character_is_lost(text, places):
    assert recover(cut(text, places), {"other": {}}) == (text, [])


@given(
    st.lists(
        st.tuples(st.text(st.characters(exclude_characters="`")), st.sampled_from(WRITTEN)),
        max_size=4,
    ),
    CUTS,
)
def test_all_the_prose_between_calls_comes_out(pairs, places):
    prose, found = recover(cut("".join(map("".join, pairs)), places))
    assert (prose, len(found)) == ("".join(text for text, _ in pairs), len(pairs))


def test_an_object_with_no_marker_is_an_answer():
    answer = json.dumps({"name": "book", "parameters": ARGUMENTS})
    assert recover(answer) == (answer, [])


def test_one_k3_section_holds_several_calls():
    bare = '<|open|>call tool="book"<|sep|><|close|>call<|sep|>'
    text = K3.replace(K3_CALL, f"\n{K3_CALL}\n{bare}\n")
    assert recover(text) == ("", [("book", ARGUMENTS), ("book", {})])


@pytest.mark.parametrize(
    "mention",
    [
        "Write `<tool_call>` or <tool_call> tags. ",
        "Qwen writes <function=book> and Llama <|python_tag|> first. ",
        "See the commentary to=functions.book and the id functions.book:0 here. ",
    ],
)
def test_a_mention_of_a_marker_holds_nothing_back(mention):
    parser = TextCallParser(SCHEMAS)
    assert parser.feed(mention) == mention
    assert (parser.feed(HERMES), len(parser.calls)) == ("", 1)


@pytest.mark.parametrize("written", WRITTEN)
def test_an_example_in_inline_code_does_not_run(written):
    example = f"Such a model writes `{written}` to book."
    assert recover(example) == (example, [])
    assert recover(f"Using `book`{written}") == ("Using `book`", [("book", ARGUMENTS)])


def test_an_example_may_begin_inside_its_inline_code():
    example = f"`analysisI will book.assistant{HARMONY}` is what it wrote."
    assert recover(example) == (example, [])


@pytest.mark.parametrize("prose", ["Press ` and wait. ", "A stray `tick\n", "Run `ls`, then: "])
def test_a_backtick_that_opens_no_quotation_stops_no_call(prose):
    assert recover(prose + HARMONY) == (prose, [("book", ARGUMENTS)])


@pytest.mark.parametrize(
    "text", [*WRITTEN, "analysisEasy.assistantfinalFour.", "<|channel|>final<|message|>Four."]
)
def test_the_stream_rules_spot_the_markup_unless_it_is_quoted(text):
    assert "leaked-markup" in dict(LeakFinder(None).in_text(text, ""))
    assert not dict(LeakFinder(None).in_text(f"```\n{text}\n```", ""))


def test_doubled_markers_run_once():
    doubled = f"<tool_call>{HERMES}</tool_call>"
    assert recover(doubled) == ("<tool_call></tool_call>", [("book", ARGUMENTS)])


def test_a_fenced_call_runs_unless_fences_are_prose():
    fenced = f"```\n{HERMES}\n```"
    assert recover(fenced) == ("```\n\n```", [("book", ARGUMENTS)])
    assert recover(fenced + HERMES, fenced_calls=False) == (fenced, [("book", ARGUMENTS)])


def test_text_is_released_at_the_hold_limit():
    parser, text = TextCallParser(SCHEMAS), '<tool_call>{"name": "'.ljust(HOLD_LIMIT - 1, "x")
    assert parser.feed(text) == ""
    assert parser.feed(f"xy{HERMES}") == f"{text}xy"
    assert len(parser.calls) == 1


async def test_the_markup_is_neither_shown_nor_replayed():
    model = Model(say("So ", HERMES), say(HERMES, "\n"), say("A"))
    events, _ = await play(model.loop("book", healing=True))
    assert shown(events) == "So \nA"
    said = [(m.text, m.calls[0].id) for m in model.requests[2].messages if m.calls]
    assert said == [("So ", "call00001"), ("", "call00002")]


@pytest.mark.parametrize(("written", "structured"), [(HERMES, ARGUMENTS), (DSML, {})])
async def test_a_call_that_also_came_as_a_call_runs_once(written, structured):
    model = Model(calls(call("book", structured), text=[written]), say("A"))
    await play(model.loop("book", healing=True))
    assert model.ran == [("book", ARGUMENTS)]
    assert [each.id for each in model.requests[1].messages[1].calls] == ["call_1"]


async def test_without_healing_markup_is_text():
    model = Model(say(HERMES))
    assert (await model.loop("book").run("Hi")).text == HERMES
    assert not model.ran
