"""Whether one JSON Schema still says what another does, however it is spelt.

Names, types, choices and what is required are compared. Bounds, patterns and formats are not, since
strict mode and Gemini's subset have no way to say them all.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from urllib.parse import unquote

from loopcheck.data.jsontext import JSON, TYPE_NAMES, JSONObject, dumps
from loopcheck.data.text import show
from loopcheck.wire.shapes import as_list, as_object, as_text

_DEEPEST = 12  # a schema may refer to itself
_MOST_OPTIONS = 64
_MOST_STEPS = 20_000
_DEFINITIONS = ("$defs", "definitions", "defs")


def difference(wanted: JSONObject, offered: JSONObject, *, outer_only: bool = False) -> str | None:
    """The first way in which `offered` accepts less than `wanted`, or requires less.

    `outer_only` stops at each parameter's type, and leaves out its choices and its insides.
    """
    if wanted == offered:
        return None
    return _SchemaDiff(_Schema(wanted), _Schema(offered), outer_only).arguments()


def descriptions_in(schema: JSON, *, unused: bool = False) -> Iterator[str]:
    """Those of its parameters. With `unused`, also its own and those of its definitions."""
    waiting = [schema] if unused else list(as_object(schema.get("properties")).values())
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict):
            if isinstance(node.get("description"), str):
                yield node["description"]
            waiting += as_object(node.get("properties")).values()
            waiting += [node.get(key) for key in ("items", "anyOf", "any_of", "oneOf", "allOf")]
            if unused:
                waiting += [
                    item for key in _DEFINITIONS for item in as_object(node.get(key)).values()
                ]


@dataclass
class _Schema:
    root: JSONObject
    _options: dict[int, tuple[JSON, list[JSONObject]]] = field(default_factory=dict)

    def options(self, node: JSON, depth: int = 0) -> list[JSONObject]:
        """`node` as a plain union: each option has one type or none, and no reference."""
        if id(node) not in self._options:
            self._options[id(node)] = node, [{}]  # for a reference that leads back here
            if isinstance(node, dict) and depth <= _DEEPEST:
                self._options[id(node)] = node, self._unfolded(node, depth + 1)
        return self._options[id(node)][1]

    def _unfolded(self, node: JSONObject, depth: int) -> list[JSONObject]:
        parts = [*as_list(node.get("allOf")), *self._referred(node)]
        factors = [self.options(part, depth) for part in parts]
        for key in ("anyOf", "any_of", "oneOf"):
            if members := as_list(node.get(key)):
                factors.append([one for each in members for one in self.options(each, depth)])
        merged = (_merged([node, *some]) for some in islice(product(*factors), _MOST_OPTIONS))
        options = [option for each in merged for option in _by_type(each)]
        return [*options, {"type": "null"}] if node.get("nullable") is True else options

    def _referred(self, node: JSONObject) -> list[JSON]:
        reference = as_text(node.get("$ref") or node.get("ref"))
        if not reference.startswith("#"):
            return []
        target: JSON = self.root
        for step in unquote(reference).split("/")[1:]:
            target = as_object(target).get(step.replace("~1", "/").replace("~0", "~"))
        return [target]


def _merged(nodes: list[JSONObject]) -> JSONObject:
    merged: JSONObject = {}
    for node in nodes:
        properties = as_object(merged.get("properties")) | as_object(node.get("properties"))
        required = [*as_list(merged.get("required")), *as_list(node.get("required"))]
        merged |= {**node, "properties": properties, "required": required}
    return merged


def _by_type(node: JSONObject) -> list[JSONObject]:
    choices = [node["const"]] if "const" in node else as_list(node.get("enum"))
    named = node.get("type")
    types = [as_text(name).lower() for name in (named if isinstance(named, list) else [named])]
    if not any(types):
        types = [TYPE_NAMES.get(type(choice), "null") for choice in choices]
    if not any(types) and node.get("properties"):
        types = ["object"]
    return [{**node, "type": name, "enum": choices} for name in dict.fromkeys(types or [""])]


@dataclass
class _SchemaDiff:
    wanted: _Schema
    offered: _Schema
    outer_only: bool
    steps: int = 0

    def arguments(self) -> str | None:
        wanted, offered = (each.options(each.root) for each in (self.wanted, self.offered))
        return self._each_in(wanted, offered, "", 0)

    def _value(self, wanted: JSON, offered: JSON, path: str, depth: int) -> str | None:
        self.steps += 1
        wants, offers = self.wanted.options(wanted), self.offered.options(offered)
        if depth > _DEEPEST or self.steps > _MOST_STEPS or not all(map(_type, wants)):
            return None  # where any value will do, some servers still want a type
        types = {_family(option) for option in wants} | {"null"}
        for offer in offers:
            if _family(offer) not in types and not _spells_out(wants, offer):
                kind = f"takes the type {_type(offer)}" if _type(offer) else "has lost its type"
                return f"`{path}` {kind}"
        # Leaving a value out and sending null are one thing to a tool, so `_fields` judges null.
        for want in (option for option in wants if _type(option) != "null"):
            fitting = [offer for offer in offers if _takes(offer, want)]
            if not fitting:
                return f"`{path}` no longer takes the type {_type(want)}"
            if self.outer_only:
                continue
            if change := _choices(want, wants, fitting, path):
                return change
            if change := self._each_in([want], fitting, path, depth):
                return change
        return None

    def _each_in(
        self, wants: list[JSONObject], offers: list[JSONObject], path: str, depth: int
    ) -> str | None:
        for want in wants:
            changes = [self._inside(want, offer, path, depth + 1) for offer in offers]
            if all(changes):
                return changes[0]
        return None

    def _inside(self, want: JSONObject, offer: JSONObject, path: str, depth: int) -> str | None:
        if _type(want) == "array":
            return self._value(want.get("items"), offer.get("items"), f"{path}[]", depth)
        if want.get("properties"):
            return next(filter(None, self._fields(want, offer, path, depth)), None)
        is_free = _type(want) == "object" and want.get("additionalProperties") is not False
        is_shut = offer.get("additionalProperties") is False and not offer.get("properties")
        if path and is_free and is_shut:
            return f"`{path}` takes only an empty object"
        return None

    def _fields(
        self, want: JSONObject, offer: JSONObject, path: str, depth: int
    ) -> Iterator[str | None]:
        offered, required = as_object(offer.get("properties")), as_list(offer.get("required"))
        for name, schema in want["properties"].items():
            place = f"{path}.{name}" if path else name
            if name not in offered:
                yield f"`{place}` is missing"
                return
            wants, offers = self.wanted.options(schema), self.offered.options(offered[name])
            takes_null = any(_type(option) in ("null", "") for option in offers)
            if name not in want["required"]:
                # Strict mode requires all, and has the model send null or the default instead.
                if name in required and not (takes_null or any("default" in w for w in wants)):
                    yield f"`{place}` is no longer optional"
            elif any(_type(option) == "null" for option in wants):
                if name in required and not takes_null:
                    yield f"`{place}` no longer takes null"
            elif name not in required and all(map(_type, wants)):
                yield f"`{place}` is no longer required"
            yield self._value(schema, offered[name], place, depth)


def _type(option: JSONObject) -> str:
    return as_text(option.get("type"))


def _family(option: JSONObject) -> str:
    return "number" if _type(option) == "integer" else _type(option)


def _takes(offer: JSONObject, want: JSONObject) -> bool:
    return _type(offer) in (_type(want), _family(want)) or _spells_out([want], offer)


def _spells_out(wants: list[JSONObject], offer: JSONObject) -> bool:
    """Gemini's subset takes only strings as choices, so other values are written as text."""
    return _type(offer) == "string" and any(want["enum"] for want in wants if "enum" in want)


def _choices(
    want: JSONObject, wants: list[JSONObject], offers: list[JSONObject], path: str
) -> str | None:
    if not all(offer.get("enum") for offer in offers):
        listed = all(each.get("enum") for each in wants if _type(each) == "string")
        return f"`{path}` has lost its choices" if _type(want) == "string" and listed else None
    if not want.get("enum"):
        return f"`{path}` takes only some values"
    offered = {_spelt(choice) for offer in offers for choice in offer["enum"]}
    own = (choice for choice in want["enum"] if TYPE_NAMES.get(type(choice), "null") == _type(want))
    lost = [choice for choice in own if _spelt(choice) not in offered]
    return f"`{path}` no longer takes {show(lost[0], 60)}" if lost else None


def _spelt(choice: JSON) -> str:
    text = as_text(choice) or dumps(choice)
    return text.lower() if choice in ("True", "False") else text
