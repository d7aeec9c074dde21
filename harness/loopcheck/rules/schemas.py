"""Whether one JSON Schema still says what another does, however it is spelt.

Names, types, choices and what is required are compared. Bounds, patterns and formats are not, since
strict mode and Gemini's subset have no way to say them all.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from loopcheck.data.jsontext import JSON, JSONObject, dumps
from loopcheck.data.schema_options import DEEPEST, Schema, allows_more, choices_of, identity
from loopcheck.data.text import show
from loopcheck.wire.shapes import as_text, object_at

# How much the loop was told: each parameter's outer type, what annotations can say, or all.
Reach = Literal["outer", "signature", "whole"]
Trail = tuple[tuple[int, ...], ...]  # the identities of the options around a place

_MOST_STEPS = 20_000
_DEFINITIONS = ("$defs", "definitions", "defs")
_LIMITS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern")
_HINTS = ("format", "default", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems")
_INSIDES = ("items", "anyOf", "any_of", "oneOf", "allOf")


def difference(
    wanted: JSONObject, offered: JSONObject, reach: Reach = "whole", *, subset: bool = False
) -> str | None:
    """The first way in which `offered` takes other values than `wanted`.

    `subset` excuses what Gemini's cannot say: recursion, a map's values, choices that are no text.
    """
    if wanted == offered:
        return None
    want, offer = Schema(wanted), Schema(offered)
    comparison, offers = _Comparison(want, offer, reach, subset), offer.options(offered)
    changes = (comparison.in_all(each, offers, "", ()) for each in want.options(wanted))
    change = next(filter(None, changes), None)
    if offer.dangling and not want.dangling:
        return f"the reference {show(offer.dangling[0], 80)} leads nowhere"
    return change


def limits_in(schema: JSONObject, *, hints: bool = False) -> Iterator[str]:
    """The bounds, patterns and closed objects that `difference` leaves out, each with its place.

    With `hints`, also the keywords that some vendors do not take.
    """
    reader, seen = Schema(schema), set[tuple[int, ...]]()
    waiting: list[tuple[str, JSON]] = [("", schema)]
    while waiting:
        path, node = waiting.pop()
        for option in reader.options(node):
            kept = [key for key in _LIMITS + _HINTS * hints if option.get(key) is not None]
            kept += ["type"] * (option["type"] == "integer" and not option["enum"])
            kept += ["additionalProperties"] * (option.get("additionalProperties") is False)
            place = f" of `{path}`" if path else ""
            yield from (f"`{key}: {_spelt(option[key])}`{place}" for key in kept)
            if not identity(option) or identity(option) not in seen:
                seen.add(identity(option))
                inner = {f"{path}.{name}": each for name, each in option["properties"].items()}
                inner[f"{path}[]"] = option.get("items")
                waiting += ((at.lstrip("."), each) for at, each in inner.items() if each)


def descriptions_in(schema: JSONObject, *, unused: bool = False) -> Iterator[str]:
    """Those of its parameters and their fields. With `unused`, all that it holds."""
    reader, seen = Schema(schema), set[int]()
    # The root's own may be left out, and one beside a reference replaces a definition's own.
    waiting: list[tuple[JSON, bool]] = [(schema, unused)]
    while waiting:
        node, counts = waiting.pop()
        if isinstance(node, list):
            waiting += ((item, counts) for item in node)
        elif isinstance(node, dict) and id(node) not in seen:
            seen.add(id(node))
            if counts and isinstance(node.get("description"), str):
                yield node["description"]
            inner = [*object_at(node, "properties").values(), *map(node.get, _INSIDES)]
            if unused:
                inner += (item for key in _DEFINITIONS for item in object_at(node, key).values())
                inner.append(node.get("additionalProperties"))
            waiting += [(reader.target(node), unused), (inner, True)]


@dataclass
class _Comparison:
    wanted: Schema
    offered: Schema
    reach: Reach
    subset: bool
    steps: int = 0

    def in_all(self, want: JSONObject, offers: list[JSONObject], path: str, trail: Trail) -> str:
        """The change inside the likest of `offers`, unless one of them has none."""
        trail = (*trail, identity(want))
        offers = sorted(offers, key=lambda o: len(o["properties"].keys() ^ want["properties"]))
        changes = [next(self._inside(want, offer, path, trail), "") for offer in offers]
        return changes[0] if all(changes) else ""

    def _value(self, wanted: JSON, offered: JSON, path: str, trail: Trail) -> Iterator[str]:
        self.steps += 1
        wants, offers = self.wanted.options(wanted), self.offered.options(offered)
        if len(trail) > DEEPEST or self.steps > _MOST_STEPS or "" in _types(wants):
            return  # where any value will do, some servers still want a type
        if any(self._may_be_cut(want, trail) for want in wants):
            return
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
            elif self.reach == "outer":
                continue
            elif change := self._choices(want, wants, fitting):
                yield f"`{path}` {change}"
            elif change := self.in_all(want, fitting, path, trail):
                yield change

    def _may_be_cut(self, want: JSONObject, trail: Trail) -> bool:
        """Recursion that is inlined must end. Spelt out twice, it shows the model its pattern."""
        has_no_name = self.reach == "signature" and not want["properties"]
        spellings = 1 if self.subset or has_no_name else 2
        return bool(identity(want)) and trail.count(identity(want)) >= spellings

    def _inside(
        self, want: JSONObject, offer: JSONObject, path: str, trail: Trail
    ) -> Iterator[str]:
        if want["type"] == "array":
            yield from self._members(want.get("items"), offer.get("items"), f"{path}[]", trail)
            return
        more, more_offered = want.get("additionalProperties"), offer.get("additionalProperties")
        is_free = want["type"] == "object" and more is not False and not want["properties"]
        if path and is_free and more_offered is False and not offer["properties"]:
            yield f"`{path}` takes only an empty object"
        if self.reach == "signature" and path and want["properties"] and allows_more(want):
            return  # its annotation is a plain `dict`
        if more_offered or not self.subset:
            yield from self._members(more, more_offered, f"{path}.*".lstrip("."), trail)
        for name, schema in want["properties"].items():
            place = f"{path}.{name}" if path else name
            if name not in offer["properties"]:
                yield f"`{place}` is missing"
                return
            if change := self._presence(name, want, offer):
                yield f"`{place}` {change}"
            yield from self._value(schema, offer["properties"][name], place, trail)

    def _members(self, wanted: JSON, offered: JSON, path: str, trail: Trail) -> Iterator[str]:
        """Of an array or a map, where leaving a value out is not the same as null."""
        yield from self._value(wanted, offered, path, trail)
        wants, offers = self.wanted.options(wanted), self.offered.options(offered)
        if "null" in _types(wants) and not _takes_null(offers):
            yield f"`{path}` no longer takes null"

    def _presence(self, name: str, want: JSONObject, offer: JSONObject) -> str:
        wants = self.wanted.options(want["properties"][name])
        offers = self.offered.options(offer["properties"][name])
        needs_value = name in offer["required"] and not _takes_null(offers)
        if name not in want["required"]:
            # Strict mode requires all, and has the model send null or the default instead.
            has_default = any("default" in option for option in wants)
            return "is no longer optional" if needs_value and not has_default else ""
        if _takes_null(wants):
            return "no longer takes null" if needs_value and "null" in _types(wants) else ""
        if name not in offer["required"]:
            return "is no longer required"
        return "may be null" if "null" in _types(offers) and self.reach != "outer" else ""

    def _choices(self, want: JSONObject, wants: list[JSONObject], offers: list[JSONObject]) -> str:
        alike = [each for each in wants if _family(each) == _family(want)]
        is_listed = all(each["enum"] for each in alike) and want["type"] not in ("array", "object")
        own = choices_of(want)
        if not all(offer["enum"] for offer in offers):
            # Some servers take only strings as choices, so loops describe the others in words.
            words = " ".join(as_text(offer.get("description")) for offer in offers).lower()
            is_told = self.subset or all(_spelt(choice).lower() in words for choice in own)
            is_lost = is_listed and (want["type"] == "string" or not is_told)
            return "has lost its choices" if is_lost else ""
        offered = {_spelt(choice): choice for offer in offers for choice in offer["enum"]}
        if not want["enum"]:
            is_all = want["type"] == "boolean" and {"true", "false"} <= offered.keys()
            return "" if is_all else "takes only some values"
        if lost := [choice for choice in own if _spelt(choice) not in offered]:
            return f"no longer takes {show(lost[0], 60)}"
        known = {_spelt(choice) for each in wants for choice in each["enum"]} | {"null", "None"}
        added = [choice for text, choice in offered.items() if text not in known]
        is_shut = all(each["enum"] for each in wants if each["type"] != "null")
        return f"also takes {show(added[0], 60)}" if added and is_shut else ""


def _types(options: list[JSONObject]) -> set[str]:
    return {option["type"] for option in options}


def _takes_null(options: list[JSONObject]) -> bool:
    return not _types(options).isdisjoint(("null", ""))


def _family(option: JSONObject) -> JSON:
    return "number" if option["type"] == "integer" else option["type"]


def _spells_out(want: JSONObject, offer: JSONObject) -> bool:
    """Gemini's subset takes only strings as choices, so other values are written as text."""
    return offer["type"] == "string" and bool(want["enum"] and offer["enum"])


def _spelt(choice: JSON) -> str:
    text = as_text(choice) or dumps(choice).removesuffix(".0")
    return text.lower() if choice in ("True", "False") else text
