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
from loopcheck.wire.shapes import as_list, as_object, as_text, object_at

_DEEPEST = 12  # a schema may refer to itself
_MOST_OPTIONS = 64
_MOST_STEPS = 20_000
_ANYTHING = {"type": ""}
_DEFINITIONS = ("$defs", "definitions", "defs")


def difference(wanted: JSONObject, offered: JSONObject, *, outer_only: bool = False) -> str | None:
    """The first way in which `offered` accepts less than `wanted`, or requires less.

    `outer_only` stops at each parameter's type, and leaves out its choices and its insides.
    """
    if wanted == offered:
        return None
    comparison = _Comparison(_Schema(wanted), _Schema(offered), outer_only)
    wants, offers = comparison.wanted.options(wanted), comparison.offered.options(offered)
    return next(filter(None, (comparison.in_all(want, offers, "", 0) for want in wants)), None)


def descriptions_in(schema: JSON, *, unused: bool = False) -> Iterator[str]:
    """Those of its parameters. With `unused`, also its own and those of its definitions."""
    waiting = [schema] if unused else list(object_at(schema, "properties").values())
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict):
            if isinstance(node.get("description"), str):
                yield node["description"]
            waiting += object_at(node, "properties").values()
            waiting += [node.get(key) for key in ("items", "anyOf", "any_of", "oneOf", "allOf")]
            if unused:
                waiting += (item for key in _DEFINITIONS for item in object_at(node, key).values())


@dataclass
class _Schema:
    root: JSONObject
    _options: dict[int, tuple[JSON, list[JSONObject]]] = field(default_factory=dict)

    def options(self, node: JSON, depth: int = 0) -> list[JSONObject]:
        """`node` as a plain union: each option has one `type` or an empty one, and no `$ref`."""
        if id(node) not in self._options:
            self._options[id(node)] = node, [_ANYTHING]  # for a reference that leads back here
            if isinstance(node, dict) and depth <= _DEEPEST:
                self._options[id(node)] = node, self._unfolded(node, depth + 1)
        return self._options[id(node)][1]

    def _unfolded(self, node: JSONObject, depth: int) -> list[JSONObject]:
        parts = as_list(node.get("allOf"))
        if (reference := as_text(node.get("$ref") or node.get("ref"))).startswith("#"):
            target: JSON = self.root
            for step in unquote(reference).split("/")[1:]:
                target = as_object(target).get(step.replace("~1", "/").replace("~0", "~"))
            parts = [*parts, target]
        factors = [self.options(part, depth) for part in parts]
        for key in ("anyOf", "any_of", "oneOf"):
            if members := as_list(node.get(key)):
                factors.append([one for each in members for one in self.options(each, depth)])
        merged = (_merged([node, *some]) for some in islice(product(*factors), _MOST_OPTIONS))
        options = [option for each in merged for option in _by_type(each)]
        return [*options, {"type": "null"}] if node.get("nullable") is True else options


def _merged(nodes: list[JSONObject]) -> JSONObject:
    merged = dict(each for node in nodes if node is not _ANYTHING for each in node.items())
    properties = dict(each for node in nodes for each in object_at(node, "properties").items())
    required = [name for node in nodes for name in as_list(node.get("required"))]
    return merged | {"properties": properties, "required": required}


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
class _Comparison:
    wanted: _Schema
    offered: _Schema
    outer_only: bool
    steps: int = 0

    def in_all(self, want: JSONObject, offers: list[JSONObject], path: str, depth: int) -> str:
        """The change inside the first of `offers`, unless one of them has none."""
        changes = [next(self._inside(want, offer, path, depth + 1), "") for offer in offers]
        return changes[0] if all(changes) else ""

    def _value(self, wanted: JSON, offered: JSON, path: str, depth: int) -> Iterator[str]:
        self.steps += 1
        wants, offers = self.wanted.options(wanted), self.offered.options(offered)
        if depth > _DEEPEST or self.steps > _MOST_STEPS or "" in _types(wants):
            return  # where any value will do, some servers still want a type
        families = {_family(want) for want in wants} | {"null"}
        for offer in offers:
            if _family(offer) not in families and not any(_spells_out(w, offer) for w in wants):
                change = f"takes the type {offer['type']}" if offer["type"] else "has lost its type"
                yield f"`{path}` {change}"
        # Leaving a value out and sending null are one thing to a tool, so `_inside` judges null.
        for want in (option for option in wants if option["type"] != "null"):
            types = want["type"], _family(want)
            fitting = [each for each in offers if each["type"] in types or _spells_out(want, each)]
            if not fitting:
                yield f"`{path}` no longer takes the type {want['type']}"
            elif not self.outer_only and (change := _choices(want, wants, fitting)):
                yield f"`{path}` {change}"
            elif not self.outer_only and (change := self.in_all(want, fitting, path, depth)):
                yield change

    def _inside(self, want: JSONObject, offer: JSONObject, path: str, depth: int) -> Iterator[str]:
        if want["type"] == "array":
            yield from self._value(want.get("items"), offer.get("items"), f"{path}[]", depth)
            return
        offered, required = object_at(offer, "properties"), as_list(offer.get("required"))
        is_free = want["type"] == "object" and want.get("additionalProperties") is not False
        is_shut = offer.get("additionalProperties") is False and not offered
        if path and is_free and is_shut and not want["properties"]:
            yield f"`{path}` takes only an empty object"
        for name, schema in object_at(want, "properties").items():
            place = f"{path}.{name}" if path else name
            if name not in offered:
                yield f"`{place}` is missing"
                return
            wants, offers = self.wanted.options(schema), self.offered.options(offered[name])
            needs_value = name in required and _types(offers).isdisjoint(("null", ""))
            if name not in want["required"]:
                # Strict mode requires all, and has the model send null or the default instead.
                if needs_value and not any("default" in option for option in wants):
                    yield f"`{place}` is no longer optional"
            elif "null" in _types(wants):
                if needs_value:
                    yield f"`{place}` no longer takes null"
            elif name not in required and "" not in _types(wants):
                yield f"`{place}` is no longer required"
            yield from self._value(schema, offered[name], place, depth)


def _types(options: list[JSONObject]) -> set[str]:
    return {option["type"] for option in options}


def _family(option: JSONObject) -> JSON:
    return "number" if option["type"] == "integer" else option["type"]


def _spells_out(want: JSONObject, offer: JSONObject) -> bool:
    """Gemini's subset takes only strings as choices, so other values are written as text."""
    return offer["type"] == "string" and bool(want.get("enum"))


def _choices(want: JSONObject, wants: list[JSONObject], offers: list[JSONObject]) -> str:
    if not all(offer.get("enum") for offer in offers):
        listed = all(each["enum"] for each in wants if each["type"] == "string")
        return "has lost its choices" if want["type"] == "string" and listed else ""
    if not want["enum"]:
        return "takes only some values"
    offered = {_spelt(choice) for offer in offers for choice in offer["enum"]}
    own = (each for each in want["enum"] if TYPE_NAMES.get(type(each), "null") == want["type"])
    lost = [choice for choice in own if _spelt(choice) not in offered]
    return f"no longer takes {show(lost[0], 60)}" if lost else ""


def _spelt(choice: JSON) -> str:
    text = as_text(choice) or dumps(choice)
    return text.lower() if choice in ("True", "False") else text
