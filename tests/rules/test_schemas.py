"""The catalogue's schemas tell converters that lose meaning from those that only respell it."""

from functools import cache

import pytest

import loopcheck
from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import call_key
from loopcheck.data.schemas import misfit
from loopcheck.rules.causes import grouped
from loopcheck.rules.schemas import descriptions_in, difference
from loopcheck.runner.cases import find_cases
from support.careful_loop import Careful

MAPS = ("properties", "$defs", "definitions")
UNION = {"anyOf": [{"type": "string"}, {"type": "integer"}]}


@cache
def setups():
    cases = (entry for entry in find_cases() if entry.id.startswith("schemas/"))
    return {each.id.removeprefix("schemas/"): Setup(each.load(), "openai-chat") for each in cases}


def tool_of(case):
    return next(iter(setups()[case].specs.values()))


def each_node(change):
    """A converter that applies `change` to every schema, and to no map of names."""

    def convert(node):
        if isinstance(node, list):
            return list(map(convert, node))
        if not isinstance(node, dict):
            return node
        names = {k: {n: convert(v) for n, v in node[k].items()} for k in MAPS if k in node}
        return change({k: names[k] if k in names else convert(v) for k, v in node.items()})

    return convert


def dropping(*keys):
    return each_node(lambda node: {k: v for k, v in node.items() if k not in keys})


def inlining(times, cut=None):
    def convert(root, node=None, within=()):
        def resolve(node):
            if (reference := node.pop("$ref", None)) is None:
                return node
            if within.count(reference) >= times:
                return cut or {}
            _, place, name = reference.split("/")
            return convert(root, root[place][name], (*within, reference)) | node

        return each_node(resolve)(dropping("$defs", "definitions")(node or root))

    return convert


def strict(node, nullable=lambda name, node: name not in node.get("required", ())):
    if "properties" not in node:
        return node
    fields = {
        name: {"anyOf": [field, {"type": "null"}]} if nullable(name, node) else field
        for name, field in node["properties"].items()
    }
    return node | {"properties": fields, "required": list(fields), "additionalProperties": False}


def in_geminis_words(node):
    node = {k: v for k, v in node.items() if k not in ("additionalProperties", "default")}
    if isinstance(node.get("type"), list):
        node["anyOf"] = [{"type": name} for name in node.pop("type")]
    if members := node.pop("oneOf", None) or node.pop("anyOf", None):
        node["anyOf"] = [each for each in members if each != {"type": "null"}]
        node["nullable"] = node["anyOf"] != members
    if "const" in node:
        node["enum"] = [node.pop("const")]
    if node.get("type") == "integer":
        node.pop("enum", None)
    return node


def describing_numbers(node):
    if node.get("type") == "integer" and "enum" in node:
        return {"type": "integer", "description": f"One of {node['enum']}."}
    return node


def first_of(key):
    def change(node):
        members = node.get(key)
        return node | {key: members[:1]} if isinstance(members, list) else node

    return each_node(change)


def stripping(key):
    """As if every key with that name were a keyword."""

    def convert(node):
        is_object = isinstance(node, dict)
        return {k: convert(v) for k, v in node.items() if k != key} if is_object else node

    return convert


@pytest.mark.parametrize(
    ("convert", "subset"),
    [
        (inlining(2), False),
        (each_node(strict), False),
        (each_node(describing_numbers), False),
        (dropping("title", "default", "$schema"), False),
        (lambda root: each_node(in_geminis_words)(inlining(1, {"type": "object"})(root)), True),
    ],
)
def test_a_sound_converter_changes_no_schema(convert, subset):
    for case, setup in setups().items():
        for tool in setup.specs.values():
            offered = convert(tool.parameters)
            assert difference(tool.parameters, offered, subset=subset) is None, case
            assert {*descriptions_in(tool.parameters)} <= {*descriptions_in(offered, unused=True)}


@pytest.mark.parametrize(
    ("case", "convert", "words"),
    [
        ("reference", dropping("$defs"), '"#/$defs/Seat" leads nowhere'),
        ("reference", dropping("$ref"), "`seat` has lost its type"),
        ("definitions", dropping("definitions"), "leads nowhere"),
        ("definitions", dropping("allOf"), "`line` has lost its type"),
        ("root-reference", dropping("$ref"), "`city` is missing"),
        ("recursive", inlining(1), "`outline.sections[]` has lost its type"),
        ("recursive-pair", inlining(1, {"type": "object"}), "`group.members[].leads.label`"),
        ("nested", dropping("items"), "`uploads[]` has lost its type"),
        ("nested", each_node(lambda n: strict(n, lambda *_: False)), "no longer optional"),
        ("nested", each_node(lambda n: strict(n, lambda *_: True)), "`uploads` may be null"),
        ("nullable", first_of("type"), "`due` no longer takes null"),
        ("nullable", first_of("anyOf"), "`rank` no longer takes the type integer"),
        ("choices", dropping("const"), "`version` has lost its choices"),
        ("number-choices", dropping("enum"), "`degrees` has lost its choices"),
        ("number-choices", first_of("enum"), "no longer takes 90"),
        ("unions", first_of("type"), "`id` no longer takes the type integer"),
        ("union-of-objects", first_of("oneOf"), '`method.kind` no longer takes "bank"'),
        ("map", dropping("additionalProperties"), "`shelves.*` has lost its type"),
        ("keywords-as-names", stripping("title"), "`title` is missing"),
        ("keywords-as-names", stripping("additionalProperties"), "is missing"),
        ("field-named-ref", stripping("$ref"), "`link.$ref` is missing"),
    ],
)
def test_a_careless_converter_is_caught(case, convert, words):
    given = tool_of(case).parameters
    assert words in difference(given, convert(given))


@pytest.mark.parametrize(
    ("wanted", "offered", "change"),
    [
        ({"enum": ["a"]}, {"enum": ["a", "b"]}, '`it` also takes "b"'),
        ({"enum": ["a"]}, {"enum": ["a", None]}, None),
        ({"enum": [1, 2]}, {"type": "string", "enum": ["1", "2"]}, None),
        ({"type": "number", "enum": [1, 2.5]}, {"enum": [2.5]}, "`it` no longer takes 1"),
        ({"type": "boolean"}, {"enum": [True, False]}, None),
        ({"enum": ["a"]}, {"$ref": "#/$defs/either/anyOf/0"}, None),
        (UNION, UNION | {"type": "string"}, "`it` no longer takes the type integer"),
        (UNION, UNION | {"type": "boolean"}, "`it` takes the type boolean"),
        (UNION, UNION | {"type": ["string", "number"]}, None),
        (UNION, UNION | {"type": "OBJECT"}, None),  # as Google's SDKs write a union
        (
            {"type": "array", "items": {"type": ["string", "null"]}},
            {"type": "array", "items": {"type": "string"}},
            "`it[]` no longer takes null",
        ),
    ],
)
def test_the_values_of_one_parameter(wanted, offered, change):
    definitions = {"$defs": {"either": {"anyOf": [{"const": "a"}]}}}
    schemas = ({"properties": {"it": each}} | definitions for each in (wanted, offered))
    assert difference(*schemas) == change


def test_every_call_fits_its_schema():
    for case, setup in setups().items():
        for call in setup.turns[0].calls:
            assert misfit(call.arguments, setup.specs[call.name].parameters) is None, case


def test_defaults_may_be_filled_in_at_any_depth():
    def key(**fields):
        return call_key(tool_of("nested"), {"uploads": [{"name": "a", **fields}]})

    assert key() == key(copies=1, folder=None)
    assert key() not in (key(copies=None), key(folder=0), key(other=None))


class UsesUpTheDefinitions(Careful):
    def declared(self, tool):
        inlined = inlining(2)(tool.parameters) if "$defs" in tool.parameters else tool.parameters
        tool.parameters.pop("$defs", None)
        return super().declared(tool) | {"parameters": inlined}


class DropsInnerDescriptions(Careful):
    def declared(self, tool):
        definitions = dropping("description")({"$defs": tool.parameters["$defs"]})
        return super().declared(tool) | {"parameters": tool.parameters | definitions}


class ReadsOnlyOuterAnnotations(Careful):
    def declared(self, tool):
        assert tool.function
        return super().declared(tool) | {"parameters": dropping("items")(tool.parameters)}


@pytest.mark.parametrize(
    ("cls", "case", "rule"),
    [
        (UsesUpTheDefinitions, "reference", "offer.schema-changed"),
        (DropsInnerDescriptions, "shared-definition", "offer.description-lost"),
        (ReadsOnlyOuterAnnotations, "nested", "offer.schema-changed"),
    ],
)
def test_a_whole_loop_is_caught(cls, case, rule):
    assert loopcheck.run(setups()[case].cassette, cls.as_loop()).result.broken_rules == [rule]


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("save_outline is not supported", "skip"),
        ("Circular reference detected", "skip"),
        ("RangeError: Maximum call stack size exceeded", "fail"),
        ("No API key was given", "error"),
    ],
)
def test_a_refusal_is_told_from_a_crash(words, verdict):
    def loop(task):
        raise RuntimeError(words)

    assert loopcheck.run(setups()["recursive"].cassette, loop).verdict == verdict


def test_refusing_arguments_that_fit_has_a_cause():
    class ChecksTheFirstType(Careful):
        def reason_to_skip(self, call):
            schema = first_of("type")(self.tools[call["name"]].parameters)
            return misfit(call["arguments"], schema)

    result = loopcheck.run(setups()["unions"].cassette, ChecksTheFirstType.as_loop()).result
    assert [cause.id for cause, _ in grouped([result])] == ["arguments-refused"]
