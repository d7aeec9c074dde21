"""OpenAI Responses lets a loop group its tools in namespaces. A call then names its namespace."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec import structs

from loopcheck.cassette.schema import Attempt
from loopcheck.data.conversation import Request, ToolSpec
from loopcheck.data.jsontext import JSON, dumps
from loopcheck.wire import Dialect, Script
from loopcheck.wire.requests import tool_spec
from loopcheck.wire.shapes import as_list, as_object, text_at


def flattened(request: Request) -> Request:
    """With the functions of its namespaces among its tools."""
    inner = [tool for _, tool in _grouped(request)]
    return replace(request, tools=(*request.tools, *inner)) if inner else request


def in_namespaces(request: Request, attempt: Attempt, dialect: Dialect) -> tuple[Attempt, Dialect]:
    """A literal attempt is changed itself, and a script as the dialect writes it."""
    if not (spaces := {tool.name: namespace for namespace, tool in _grouped(request)}):
        return attempt, dialect

    def script(plain: Script) -> Script:
        return replace(plain, calls=[replace(c, namespace=spaces.get(c.name)) for c in plain.calls])

    def literal(value: JSON) -> JSON:
        if isinstance(value, list):
            return list(map(literal, value))
        if not isinstance(value, dict):
            return value
        name = text_at(value, "name") if value.get("type") == "function_call" else ""
        added = {"namespace": spaces[name]} if name in spaces else {}
        return added | {key: literal(item) for key, item in value.items()}

    def in_field(found: re.Match[str]) -> str:
        return f'{found[0]},"namespace":{dumps(spaces[found[1]])}'

    def in_text(text: Any) -> Any:
        if not isinstance(text, str) or '"namespace"' in text:
            return literal(text)
        return re.sub(rf'"name": ?"({"|".join(map(re.escape, spaces))})"', in_field, text)

    events = attempt.events and tuple(
        structs.replace(each, data=in_text(each.data), raw=in_text(each.raw))
        for each in attempt.events
    )
    writer = replace(
        dialect,
        write_stream=lambda plain: dialect.write_stream(script(plain)),
        write_body=lambda plain: dialect.write_body(script(plain)),
    )
    return structs.replace(attempt, body=in_text(attempt.body), events=events), writer


def _grouped(request: Request) -> Iterator[tuple[str, ToolSpec]]:
    for group in map(as_object, as_list(request.extra.get("tools"))):
        for tool in as_list(group.get("tools")) if group.get("type") == "namespace" else ():
            if text_at(tool, "type") == "function":
                yield text_at(group, "name"), tool_spec(tool)
