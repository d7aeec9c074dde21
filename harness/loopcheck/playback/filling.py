"""Fills in a schema of the loop's own, as a model does that has only one text to give."""

from loopcheck.data.conversation import ToolSpec
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import name_words
from loopcheck.wire.shapes import as_list, as_object

# The parameter that takes the answer, the likeliest first.
_FIELDS = ("answer", "response", "reply", "result", "output", "text", "message", "content")
_DEEPEST = 6
_MOST_PADDED = 1000  # characters; a text that is shorter than `minLength` is filled up with spaces


def filled_in(schema: JSONObject, answer: str) -> JSONObject:
    """The least that `schema` takes, with `answer` in it if there is room for text."""
    return as_object(_value({**schema, "type": "object"}, schema, answer, 0))


def _value(schema: JSONObject, root: JSONObject, answer: str | None, depth: int) -> JSON:
    """`answer` is None for a value that is only there because it is required."""
    if depth > _DEEPEST:
        return None
    if isinstance(reference := schema.get("$ref"), str):
        target = root
        for key in reference.split("/")[1:]:
            target = as_object(target.get(key))
        return _value(target, root, answer, depth + 1)
    if choices := [schema["const"]] if "const" in schema else as_list(schema.get("enum")):
        return choices[0]
    if options := as_list(schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")):
        values = [_value(as_object(option), root, answer, depth + 1) for option in options]
        return next((value for value in values if _carries(value, answer)), values[0])
    kinds = [str(kind).lower() for kind in as_list(schema.get("type")) or [schema.get("type")]]
    if answer is None and "null" in kinds:
        return None
    if "object" in kinds or "properties" in schema:
        return _object(schema, root, answer, depth)
    if "string" in kinds or "type" not in schema:
        shortest = schema.get("minLength")
        return (answer or "").ljust(min(shortest, _MOST_PADDED) if type(shortest) is int else 0)
    least = {"boolean": True, "array": [], "null": None}
    return least.get(kinds[0], schema.get("minimum", 1))


def _object(schema: JSONObject, root: JSONObject, answer: str | None, depth: int) -> JSONObject:
    properties = ToolSpec("", "", schema).properties
    required = [name for name in properties if name in as_list(schema.get("required"))]
    filled = {name: _value(properties[name], root, None, depth + 1) for name in required}
    likely = [name for field in _FIELDS for name in properties if field in name_words(name)]
    for name in [*likely, *required, *properties] if answer is not None else ():
        if _carries(value := _value(properties[name], root, answer, depth + 1), answer):
            return filled | {name: value}
    return filled


def _carries(value: JSON, answer: str | None) -> bool:
    if isinstance(value, dict):
        return any(_carries(item, answer) for item in value.values())
    if isinstance(value, str) and answer is not None:
        return value.rstrip(" ") == answer.rstrip(" ")
    return bool(value == answer)
