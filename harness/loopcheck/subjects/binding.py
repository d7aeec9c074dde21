"""Rewrites a case for a loop whose tools are fixed.

Only names change: of tools, and of their parameters. Every value that the case sends is kept, and
a required parameter that it has no value for gets a plain one. Where that cannot be done without
losing what the case is about, it does not bind.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from msgspec import convert
from msgspec.structs import replace

from loopcheck.cassette.schema import CallDef, Cassette, HistoryCallDef, ToolDef
from loopcheck.cassette.setup import arguments_by_tool, spec_of, tools_of
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import JSON, JSONObject, dumps
from loopcheck.data.schemas import validator_of

_PLAIN_NAME = re.compile(r"[A-Za-z_]\w{0,39}", re.ASCII)
_PLAIN = {
    "string": "example",
    "integer": 1,
    "number": 1,
    "boolean": True,
    "array": [],
    "object": {},
}
# The fields of a cassette, at any depth, that lead to a call or to a tool's name.
_WITH_CALLS = ("history", "then", "turns", "retries", "calls")
_WITH_NAMES = ("policy", "one_shot", "approval", "expect", "withdrawn", "offered")
_WITH_CHOICES = ("tool_choice", "requests", "equals", "one_of", "none_of")


class _Fit(NamedTuple):
    """How calls to one tool of the case become calls to a fixed one."""

    name: str
    keys: dict[str, str]  # those that change
    filled: JSONObject

    def arguments(self, given: JSONObject) -> JSONObject:
        return self.filled | {self.keys.get(key, key): item for key, item in given.items()}


def bind(cassette: Cassette, fixed: Sequence[ToolSpec]) -> Cassette:
    """`cassette` with `fixed` as its tools. A `NotApplicableError` says why it cannot be."""
    own = {tool.name: tool for tool in tools_of(cassette)}
    calls = arguments_by_tool(cassette)
    tools = {tool.name: convert(tool, ToolDef, from_attributes=True) for tool in fixed}
    for name in tools:
        if name in calls and name not in own:
            raise _unbound(f"it needs {name} not to be on offer")
    offers = (each for t in cassette.tasks for each in (t.expect.withdrawn, t.expect.offered))
    lists = (names for offer in offers for names in offer.values())
    used = set(chain(calls, cassette.policy.one_shot, cassette.policy.approval, *lists))
    used.add(cassette.policy.tool_choice or "")
    possible = {n: _fits(cassette, own[n], calls.get(n, []), fixed) for n in own if n in used}
    if (chosen := _one_each(possible)) is None:
        raise _unbound("too few of them suit its calls")
    fits = {name: possible[name][new] for name, new in chosen.items()}
    for name, fit in fits.items():
        answers = (replace(a, when=a.when and fit.arguments(a.when)) for a in own[name].answers)
        tools[fit.name] = replace(tools[fit.name], answers=tuple(answers))
    renamed: Cassette = _renamed(cassette, fits)
    return replace(renamed, tools=tuple(tools.values()))


def _unbound(reason: str) -> NotApplicableError:
    return NotApplicableError(f"the case does not bind to the loop's tools: {reason}")


def _renamed(part: Any, fits: dict[str, _Fit]) -> Any:
    """A part of a cassette, with the fixed tools' names wherever it has its own."""
    match part:
        case str(name):
            return fits[name].name if name in fits else name
        case tuple():
            return tuple(_renamed(each, fits) for each in part)
        case dict():
            return {key: _renamed(each, fits) for key, each in part.items()}
        case CallDef() | HistoryCallDef() if fit := fits.get(part.name):
            if isinstance(part, CallDef):
                part = replace(part, or_arguments=tuple(map(fit.arguments, part.or_arguments)))
            return replace(part, name=fit.name, arguments=fit.arguments(part.arguments))
    leading = _WITH_CALLS + _WITH_NAMES + _WITH_CHOICES
    if not (fields := [name for name in getattr(part, "__struct_fields__", ()) if name in leading]):
        return part
    return replace(part, **{name: _renamed(getattr(part, name), fits) for name in fields})


def _fits(
    cassette: Cassette, tool: ToolDef, calls: list[JSONObject], fixed: Sequence[ToolSpec]
) -> dict[str, _Fit]:
    """The fixed tools that could take the place of `tool`, the best first."""
    if any(other.name == tool.name and _accepts(other, calls) for other in fixed):
        return {tool.name: _Fit(tool.name, {}, {})}
    if not all(map(_PLAIN_NAME.fullmatch, chain([tool.name], *calls))):
        raise _unbound("it is about an unusual name")
    if not _accepts(spec_of(tool), calls):
        raise _unbound("it is about arguments that break their schema")
    if cassette.messages is not None and tool.name in dumps(cassette.messages):
        raise _unbound("its history is literal")
    for attempt in cassette.attempts:
        if attempt.means and any(call.name == tool.name for call in attempt.means.calls):
            raise _unbound("its calls are literal, not scripted")
        if tool.name in "".join(attempt.say):
            raise _unbound("its text names a tool")
        if attempt.calls and (attempt.chunks or isinstance(attempt.truncate, int)):
            raise _unbound("it counts the bytes of its stream")
    if not (fits := [fit for other in fixed if (fit := _fit_to(other, calls))]):
        raise _unbound("no tool takes the values that it sends")
    raw = any(c.name == tool.name and c.raw is not None for a in cassette.attempts for c in a.calls)
    if raw and not (fits := [fit for fit in fits if not (fit.keys or fit.filled)]):
        raise _unbound("it spells out its arguments' text")
    fits.sort(key=lambda fit: (bool(fit.keys or fit.filled), len(fit.filled)))
    return {fit.name: fit for fit in fits}


def _fit_to(tool: ToolSpec, calls: list[JSONObject]) -> _Fit | None:
    """Where the values of `calls` go among the parameters of `tool`."""
    properties, optional = tool.properties, tool.defaults

    def homes(key: str) -> list[str]:
        values = [call[key] for call in calls if key in call]
        able = (n for n in properties if all(_holds(properties[n], value) for value in values))
        return sorted(able, key=lambda name: (name != key, name in optional))

    if (keys := _one_each({key: homes(key) for key in dict.fromkeys(chain(*calls))})) is None:
        return None
    lacking = [name for name in properties if name not in optional and name not in keys.values()]
    if lacking and {} in calls:  # a call with no arguments must stay one
        return None
    filled = {name: _plain_value(tool, properties[name]) for name in lacking}
    fit = _Fit(tool.name, {old: new for old, new in keys.items() if old != new}, filled)
    return fit if _accepts(tool, map(fit.arguments, calls)) else None


def _holds(schema: JSONObject, value: JSON) -> bool:
    """Whether a typed parameter takes `value`, and would hand it on unchanged."""
    if options := schema.get("anyOf"):
        return any(_holds(option, value) for option in options if isinstance(option, dict))
    if schema.get("type") == "number" and isinstance(value, int) and abs(value) > 2**53:
        return False
    is_converted = re.search(r'"(\$ref|format|properties)":', dumps(schema))
    return not is_converted and _is_valid(schema, value)


def _plain_value(tool: ToolSpec, schema: JSONObject) -> JSON:
    """None, which its tool will not take, where only the schema's author could know a value."""
    named = str(schema.get("$ref", "")).removeprefix("#/$defs/")
    schema = tool.parameters.get("$defs", {}).get(named, schema)
    if "const" in schema:
        return schema["const"]
    if listed := schema.get("enum") or schema.get("examples"):
        return listed[0]
    plain = _PLAIN.get(str(schema.get("type", "string")))
    return None if "format" in schema else schema.get("minimum", plain)


def _accepts(tool: ToolSpec, calls: Iterable[JSONObject]) -> bool:
    known = tool.properties.keys()
    return all(call.keys() <= known and _is_valid(tool.parameters, call) for call in calls)


def _is_valid(schema: JSONObject, value: JSON) -> bool:
    from referencing.exceptions import Unresolvable  # slow to import

    try:
        return validator_of(schema).is_valid(value)
    except Unresolvable:
        return False


def _one_each(wishes: Mapping[str, Iterable[str]]) -> dict[str, str] | None:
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
