"""`tool.function` says in Python's types what the schema says."""

from typing import Literal, get_args, get_type_hints

import pytest
from typing_extensions import is_typeddict

from loopcheck.data.conversation import ToolSpec
from loopcheck.subjects.signatures import parameters_of

NODE = {
    "properties": {"id": {"type": "integer"}, "next": {"$ref": "#/$defs/node"}},
    "required": ["id"],
}
DEFINITIONS = {"node": NODE, "lists": {"type": "array", "items": {"$ref": "#/$defs/lists"}}}


def hint_of(schema, others=("other",)):
    properties = {"it": schema} | {name: {} for name in others}
    root = {"properties": properties, "required": ["it"], "$defs": DEFINITIONS}
    return parameters_of(ToolSpec("tool", "", root))[0].annotation


@pytest.mark.parametrize(
    ("schema", "hint"),
    [
        ({"enum": ["a", "b"]}, Literal["a", "b"]),
        ({"type": ["integer", "null"], "enum": [0, None]}, Literal[0] | None),
        ({"oneOf": [{"type": "string"}, {"type": "array", "items": {}}]}, str | list),
        ({"type": "array", "items": {"type": "number"}}, list[float]),
        ({"type": "object", "additionalProperties": {"type": "boolean"}}, dict[str, bool]),
        (NODE | {"additionalProperties": True}, dict),
        ({"$ref": "#/$defs/lists"}, list[list]),
        ({"$ref": "#/$defs/missing"}, object),
        ({"anyOf": [{"type": "string"}, {}]}, object),
        ({"type": 7, "enum": "a", "properties": []}, object),
    ],
)
def test_a_schema_becomes_a_type(schema, hint):
    assert hint_of(schema) == hint


def test_an_object_is_a_typed_dict_that_may_hold_itself():
    node = hint_of({"$ref": "#/$defs/node"})
    assert is_typeddict(node)
    assert node.__required_keys__ == {"id"}
    assert get_args(get_type_hints(node)["next"]) == (node, type(None))
    assert [isinstance(value, node) for value in ({"id": 1}, {}, 1)] == [True, False, False]


def test_an_object_that_is_the_only_parameter_is_a_plain_dict():
    assert hint_of(NODE, others=()) is dict
