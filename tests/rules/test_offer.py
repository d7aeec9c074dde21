"""A request may spell a tool in another way, but may not say less about it."""

import copy

import pytest

import loopcheck
from loopcheck.rules.schemas import difference
from support.careful_loop import Careful
from support.playing import ONE_CALL, play

STOP = {
    "type": "object",
    "properties": {"city": {"type": "string"}, "nights": {"type": "integer"}},
    "required": ["city"],
}
TRIP = {
    "type": "object",
    "properties": {
        "stops": {"type": "array", "items": {"$ref": "#/$defs/stop"}},
        "by": {"type": "string", "enum": ["rail", "road"]},
    },
    "required": ["stops"],
    "$defs": {"stop": STOP},
}


def changed(path, value=None):
    """`TRIP` with the value at `path` replaced, or removed."""
    schema = node = copy.deepcopy(TRIP)
    *steps, last = path.split("/")
    for step in steps:
        node = node[step]
    if value is None:
        del node[last]
    else:
        node[last] = value
    return schema


FAITHFUL = {
    "inlined": changed("properties/stops/items", STOP),
    "titles": changed("properties/by/title", "By") | {"title": "Trip", "$schema": "x"},
    "allOf": changed("properties/stops/items", {"allOf": [{"$ref": "#/$defs/stop"}]}),
    "constants": changed("properties/by", {"oneOf": [{"const": "road"}, {"const": "rail"}]}),
    "strict mode": {
        "type": "object",
        "properties": {
            "stops": TRIP["properties"]["stops"],
            "by": {"anyOf": [TRIP["properties"]["by"], {"type": "null"}]},
        },
        "required": ["stops", "by"],
        "additionalProperties": False,
        "$defs": {
            "stop": {
                "type": "object",
                "properties": {"city": {"type": "string"}, "nights": {"type": ["integer", "null"]}},
                "required": ["city", "nights"],
                "additionalProperties": False,
            }
        },
    },
    "Gemini's subset": {
        "type": "OBJECT",
        "properties": {
            "stops": {
                "type": "ARRAY",
                "items": {
                    "type": "OBJECT",
                    "properties": {
                        "city": {"type": "STRING"},
                        "nights": {"type": "INTEGER", "nullable": True},
                    },
                    "required": ["city"],
                },
            },
            "by": {"type": "STRING", "format": "enum", "enum": ["rail", "road"]},
        },
        "required": ["stops"],
    },
}


@pytest.mark.parametrize("name", FAITHFUL)
def test_a_faithful_rewrite_is_no_change(name):
    assert difference(TRIP, FAITHFUL[name]) is None


@pytest.mark.parametrize(
    ("offered", "words"),
    [
        ({}, "`stops` is missing"),
        (changed("properties/by"), "`by` is missing"),
        (changed("required"), "`stops` is no longer required"),
        (changed("required", ["stops", "by"]), "`by` is no longer optional"),
        (changed("properties/stops", {"type": "string"}), "`stops` takes the type string"),
        (changed("properties/stops/items"), "`stops[]` has lost its type"),
        (changed("$defs"), "leads nowhere"),
        (changed("$defs/stop/required"), "`stops[].city` is no longer required"),
        (changed("properties/by/enum", ["rail"]), '"road"'),
        (changed("properties/by/enum"), "`by`"),
    ],
)
def test_a_loss_is_named(offered, words):
    assert words in difference(TRIP, offered)


def test_a_schema_that_refers_to_itself_is_compared_to_an_end():
    tree = {"properties": {"name": {"type": "string"}, "child": {"$ref": "#"}}}
    assert difference(tree, {**tree, "title": "Tree"}) is None
    assert difference(tree, {"properties": {"child": {"$ref": "#"}}}) == "`name` is missing"


WITH_SYSTEM = f"{ONE_CALL}    system: Answer in French.\n"


class AddsATool(Careful):
    def body(self):
        body = super().body()
        own = {"type": "function", "function": {"name": "think", "parameters": {"type": "object"}}}
        return body | {"tools": [*body["tools"], own]}


class ExtendsDescriptions(Careful):
    def declared(self, tool):
        return super().declared(tool) | {"description": f"<summary>{tool.description}</summary>"}


class SpeaksAsDeveloper(Careful):
    def start(self):
        text = [{"type": "text", "text": f"Be kind.\n\n{self.task.system}"}]
        return [{"role": "developer", "content": text}, *self.task.messages]


class FoldsSystemIntoPrompt(Careful):
    def start(self):
        return [{"role": "user", "content": f"{self.task.system}\n\n{self.task.prompt}"}]


class ForcesTheFirstCall(Careful):
    def body(self):
        return super().body() | ({} if self.executions else {"tool_choice": "required"})


class ForcesACallOrItsOwnTool(AddsATool):
    def body(self):
        return super().body() | {"tool_choice": "required"}


@pytest.mark.parametrize(
    "cls",
    [
        AddsATool,
        ExtendsDescriptions,
        SpeaksAsDeveloper,
        FoldsSystemIntoPrompt,
        ForcesTheFirstCall,
        ForcesACallOrItsOwnTool,
    ],
)
def test_a_loop_may_say_more_or_say_it_elsewhere(cls):
    result = play(WITH_SYSTEM, cls.as_loop()).result
    assert (result.verdict, result.findings) == ("pass", ())


class ForbidsItsTools(Careful):
    def body(self):
        return super().body() | {"tool_choice": "none"}


class ReplacesSystem(Careful):
    def start(self):
        return [{"role": "system", "content": "Be kind."}, *self.task.messages]


class SendsSystemOnce(Careful):
    def replay(self, assistant, results):
        self.messages = [*self.task.messages, assistant, *results]


@pytest.mark.parametrize(
    ("cls", "rule"),
    [
        (ForbidsItsTools, "offer.tool-missing"),
        (ReplacesSystem, "offer.system-lost"),
        (SendsSystemOnce, "offer.system-lost"),
    ],
)
def test_it_may_not_say_less(cls, rule):
    assert play(WITH_SYSTEM, cls.as_loop()).result.broken_rules == [rule]


def test_a_loss_that_spreads_or_changes_is_worse():
    def losing(path):
        class Loses(Careful):
            def declared(self, tool):
                return super().declared(tool) | {"parameters": changed(path)}

        return loopcheck.run("plain/nested-schema", Loses.as_loop()).result

    once, never = (play(WITH_SYSTEM, c.as_loop()).result for c in (SendsSystemOnce, ReplacesSystem))
    assert never.harm_beyond(once.harm)
    assert not once.harm_beyond(never.harm)
    assert losing("$defs").harm_beyond(losing("properties/by/enum").harm)


def test_a_failure_shows_the_request():
    with pytest.raises(AssertionError, match=r'(?s)request 1 .*"tool_choice": "none"'):
        loopcheck.check("plain/one-call", ForbidsItsTools.as_loop())


class ForcesTheLastAnswer(Careful):
    def offered(self):
        return [] if self.executions == self.task.max_turns - 1 else super().offered()


def test_tools_may_be_withdrawn_on_the_last_turn():
    assert play(f"{ONE_CALL}    max_turns: 2\n", ForcesTheLastAnswer.as_loop()).verdict == "pass"
