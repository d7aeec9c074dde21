"""Finds where a case's values go among a fixed tool's parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from loopcheck.data.conversation import ToolSpec
from loopcheck.data.jsontext import JSON, JSONObject, dumps
from loopcheck.data.schemas import validator_of

_PLAIN = {
    "string": "example",
    "integer": 1,
    "number": 1,
    "boolean": True,
    "array": [],
    "object": {},
}
_EXACT_AS_FLOAT = 2**53


@dataclass(frozen=True)
class Fit:
    """How calls to one tool of the case become calls to a fixed one."""

    tool: ToolSpec
    keys: dict[str, str]
    filled: JSONObject

    def arguments(self, given: JSONObject) -> JSONObject:
        return {**self.filled, **{self.keys.get(key, key): item for key, item in given.items()}}

    @property
    def keeps_arguments(self) -> bool:
        return not self.filled and all(old == new for old, new in self.keys.items())


def fit_to(tool: ToolSpec, calls: list[JSONObject]) -> Fit | None:
    properties, optional = tool.properties, tool.defaults

    def homes(key: str) -> list[str]:
        values = [call[key] for call in calls if key in call]
        able = (n for n in properties if all(_holds(properties[n], value) for value in values))
        return sorted(able, key=lambda name: (name != key, name in optional))

    keys = one_each({key: homes(key) for key in dict.fromkeys(chain(*calls))})
    if keys is None:
        return None
    lacking = [name for name in properties if name not in optional and name not in keys.values()]
    if lacking and {} in calls:  # a call with no arguments must stay one
        return None
    fit = Fit(tool, keys, {name: _plain_value(tool, properties[name]) for name in lacking})
    return fit if all(accepts(tool, fit.arguments(call)) for call in calls) else None


def _holds(schema: JSONObject, value: JSON) -> bool:
    """Whether a typed parameter takes `value`, and would hand it on unchanged."""
    if options := schema.get("anyOf"):
        return any(_holds(option, value) for option in options if isinstance(option, dict))
    text = dumps(schema)
    if any(f'"{word}":' in text for word in ("$ref", "format", "properties")):
        return False
    if schema.get("type") == "number" and isinstance(value, int) and abs(value) > _EXACT_AS_FLOAT:
        return False
    return _is_valid(schema, value)


def _plain_value(tool: ToolSpec, schema: JSONObject) -> JSON:
    """None, which its tool will not take, where only the schema's author could know a value."""
    named = str(schema.get("$ref", "")).removeprefix("#/$defs/")
    schema = tool.parameters.get("$defs", {}).get(named, schema)
    if "const" in schema:
        return schema["const"]
    if listed := schema.get("enum") or schema.get("examples"):
        return listed[0]
    if "format" in schema:
        return None
    return schema.get("minimum", _PLAIN.get(str(schema.get("type", "string"))))


def accepts(tool: ToolSpec, arguments: JSONObject) -> bool:
    known = arguments.keys() <= tool.properties.keys()
    return known and _is_valid(tool.parameters, arguments)


def _is_valid(schema: JSONObject, value: JSON) -> bool:
    from referencing.exceptions import Unresolvable  # slow to import

    try:
        return validator_of(schema).is_valid(value)
    except Unresolvable:
        return False


def one_each(wishes: Mapping[str, Sequence[str]]) -> dict[str, str] | None:
    """A different name for each key, from among its wishes; None if there are too few."""
    owners: dict[str, str] = {}

    def place(key: str, tried: set[str]) -> bool:
        for name in sorted(wishes[key], key=lambda name: name in owners):
            if name not in tried:
                tried.add(name)
                if name not in owners or place(owners[name], tried):
                    owners[name] = key
                    return True
        return False

    placed = all(place(key, set()) for key in wishes)
    return {key: name for name, key in owners.items()} if placed else None
