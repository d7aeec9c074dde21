"""The tools that a cassette offers, as JSON Schemas."""

from msgspec.structs import replace

from loopcheck.cassette.schema import Cassette, ToolDef
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.schemas import TYPE_NAMES


def tools_of(cassette: Cassette) -> tuple[ToolDef, ...]:
    """The listed tools, or else one for each name that is called, typed by its arguments."""
    seen = arguments_by_tool(cassette)
    if cassette.tools is not None:
        return tuple(_with_known_names(tool, seen.get(tool.name, [])) for tool in cassette.tools)
    return tuple(ToolDef(name=name, takes=_takes(samples)) for name, samples in seen.items())


def spec_of(tool: ToolDef) -> ToolSpec:
    description = tool.description or f"The {tool.name} tool."
    if tool.parameters is not None:
        return ToolSpec(tool.name, description, tool.parameters)
    takes = tool.takes or {}
    schema: JSONObject = {
        "type": "object",
        "properties": {name: _schema(kind.removesuffix("?")) for name, kind in takes.items()},
    }
    if required := [name for name, kind in takes.items() if not kind.endswith("?")]:
        schema["required"] = required
    return ToolSpec(tool.name, description, schema)


def _with_known_names(tool: ToolDef, samples: list[JSONObject]) -> ToolDef:
    """Name an open tool's parameters, or a framework that reads signatures would drop them."""
    if tool.parameters is None and tool.takes is None:
        return replace(tool, takes=_takes(samples))
    if tool.parameters is None or "properties" in tool.parameters:
        return tool
    names: JSONObject = {name: {} for sample in samples for name in sample}
    return replace(tool, parameters={**tool.parameters, "properties": names})


def arguments_by_tool(cassette: Cassette) -> dict[str, list[JSONObject]]:
    """Every set of arguments that the cassette means, under its tool's name."""
    seen: dict[str, list[JSONObject]] = {}
    for step in cassette.history:
        for earlier in step.calls:
            seen.setdefault(earlier.name, []).append(earlier.arguments)
    for call in (call for each in cassette.attempts for call in (each.means or each).calls):
        seen.setdefault(call.name, []).extend([call.arguments, *call.or_arguments])
    return seen


def _takes(samples: list[JSONObject]) -> dict[str, str]:
    values: dict[str, list[JSON]] = {}
    for sample in samples:
        for name, value in sample.items():
            values.setdefault(name, []).append(value)
    return {
        name: _kind(found) + ("" if len(found) == len(samples) else "?")
        for name, found in values.items()
    }


def _kind(values: list[JSON]) -> str:
    kinds = {TYPE_NAMES.get(type(value), "any") for value in values}
    if kinds == {"integer", "number"}:
        return "number"
    return kinds.pop() if len(kinds) == 1 else "any"


def _schema(kind: str) -> JSONObject:
    if kind == "array":
        return {"type": "array", "items": {}}
    return {} if kind == "any" else {"type": kind}
