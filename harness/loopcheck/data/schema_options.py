"""Reads a JSON Schema as plain unions, however it is spelt. A value of the wrong type is absent."""

from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any
from urllib.parse import unquote

from loopcheck.data.jsontext import JSON, TYPE_NAMES, JSONObject, same

DEEPEST = 12
FURTHER = ("additionalProperties", "patternProperties", "unevaluatedProperties")
COMPOSED = ("$ref", "allOf", "anyOf", "oneOf")
_MOST_OPTIONS = 64
_ANYTHING: JSONObject = {"type": "", "enum": [], "properties": {}, "required": []}


@dataclass
class Schema:
    root: JSONObject
    dangling: list[str] = field(default_factory=list)  # the references so far that led nowhere
    _options: dict[int, tuple[JSON, list[JSONObject]]] = field(default_factory=dict)

    def options(self, node: JSON, depth: int = 0) -> list[JSONObject]:
        """`node` as a union. Each option has one `type` or an empty one, and `enum`, `properties`
        and `required`, into which its references are resolved."""
        if id(node) not in self._options:
            self._options[id(node)] = node, [_ANYTHING]  # for a reference that leads back here
            if isinstance(node, dict) and depth <= DEEPEST:
                self._options[id(node)] = node, self._unfolded(node, depth + 1)
        return self._options[id(node)][1]

    def target(self, node: JSONObject) -> JSON:
        """What `node` refers to within the schema, if anything. Vertex AI leaves out the `$`."""
        reference = _at(node, "$ref", str) or _at(node, "ref", str)
        start, *steps = unquote(reference).split("/")
        if start != "#":
            return None
        found: JSON = self.root
        for step in steps:
            if isinstance(found, list):
                found = {str(place): item for place, item in enumerate(found)}
            key = step.replace("~1", "/").replace("~0", "~")
            found = found.get(key) if isinstance(found, dict) else None
        if found is None:
            self.dangling.append(reference)
        return found

    def without_defaults(self, value: JSON, nodes: list[JSON]) -> JSON:
        """`value`, which fits one of `nodes`, less what a typed tool fills in at any depth."""
        if not (isinstance(value, dict | list) and any(nodes)):
            return value
        options = [each for node in nodes for each in self.options(node)][:_MOST_OPTIONS]
        if isinstance(value, list):
            items = [option.get("items") for option in options]
            return [self.without_defaults(item, items) for item in value]
        kept = {}
        for name, item in value.items():
            optional = (each for each in options if name not in each["required"])
            fields = (each["properties"][name] for each in optional if name in each["properties"])
            defaults = (each.get("default") if isinstance(each, dict) else None for each in fields)
            if not any(same(item, default) for default in defaults):
                inner = [o["properties"].get(name, o.get("additionalProperties")) for o in options]
                kept[name] = self.without_defaults(item, inner)
        return kept

    def _unfolded(self, node: JSONObject, depth: int) -> list[JSONObject]:
        parts = filter(None, [*_at(node, "allOf", list), self.target(node)])
        factors = [self.options(part, depth) for part in parts]
        for key in ("anyOf", "any_of", "oneOf"):
            if members := _at(node, key, list):
                factors.append([one for each in members for one in self.options(each, depth)])
        factors = [_within_type(node, options) for options in factors]
        merged = (_merged([node, *some]) for some in islice(product(*factors), _MOST_OPTIONS))
        options = [option for each in merged for option in _by_type(each)]
        return [*options, _ANYTHING | {"type": "null"}] if node.get("nullable") is True else options


def identity(option: JSONObject) -> tuple[int, ...]:
    """Equal for all references to one object, array or map. Empty where it has no insides."""
    inner = *option["properties"].values(), option.get("items"), option.get("additionalProperties")
    return tuple(id(node) for node in inner if isinstance(node, dict))


def allows_more(node: JSONObject) -> bool:
    """Whether it goes out of its way to allow names that are not among its properties."""
    unlisted = (
        str(name) not in _at(node, "properties", dict) for name in _at(node, "required", list)
    )
    return any(unlisted) or any(node.get(key, False) is not False for key in FURTHER)


def is_lone_object(root: JSONObject, properties: JSONObject) -> bool:
    """Frameworks take a function's only parameter, if it is a class, for the list of parameters."""
    options = Schema(root).options(*properties.values()) if len(properties) == 1 else []
    return len(options) == 1 and bool(options[0]["properties"])


def choices_of(option: JSONObject) -> list[JSON]:
    """Those of its `enum` that have its type."""
    kinds = ("integer", "number") if option["type"] == "number" else (option["type"],)
    return [each for each in option["enum"] if TYPE_NAMES.get(type(each), "null") in kinds]


def _at(node: JSON, key: str, kind: type) -> Any:
    value = node.get(key) if isinstance(node, dict) else None
    return value if isinstance(value, kind) else kind()


def _within_type(node: JSONObject, options: list[JSONObject]) -> list[JSONObject]:
    """A value must also have the `type` that stands beside a union or a reference."""
    named = _at(node, "type", list) or [node.get("type")]
    # Google's SDKs write `OBJECT` beside any union, in capitals, and Gemini goes by the members.
    types = {name for name in named if isinstance(name, str) and name.islower()}
    if not types.isdisjoint(numbers := {"integer", "number"}):
        types |= numbers
    return [each for each in options if not types or each["type"] in {*types, ""}] or [_ANYTHING]


def _merged(nodes: list[JSONObject]) -> JSONObject:
    said = (each for node in nodes for each in node.items())
    merged = {key: value for key, value in said if value or key not in _ANYTHING}
    properties = dict(each for node in nodes for each in _at(node, "properties", dict).items())
    required = [name for node in nodes for name in _at(node, "required", list)]
    return merged | {"properties": properties, "required": required}


def _by_type(node: JSONObject) -> list[JSONObject]:
    choices = [node["const"]] if "const" in node else _at(node, "enum", list)
    named = _at(node, "type", list) or [node.get("type")]
    types = [name.lower() for name in named if name and isinstance(name, str)]
    types = types or [TYPE_NAMES.get(type(choice), "null") for choice in choices]
    types = types or ["object" if node["properties"] else ""]
    return [{**node, "type": name, "enum": choices} for name in dict.fromkeys(types)]
