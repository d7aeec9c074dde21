"""Builds the `Task` that a Python loop gets, with tools that report to a host."""

import functools
import inspect
import operator
import threading
from collections.abc import Callable
from typing import Any

from loopcheck.data import limits
from loopcheck.data.arguments import defaults_of, properties_of
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.errors import ToolError
from loopcheck.data.jsontext import JSON, JSONObject, copied
from loopcheck.subjects.base import Assignment, Host
from loopcheck.subjects.fixed_tools.stand_ins import answer_with
from loopcheck.subjects.task import Task, Tool

# No `Any`: some frameworks pass annotations to isinstance().
_TYPES: dict[str, type] = {
    "string": str,
    "integer": int,
    "number": float,
    "boolean": bool,
    "array": list,
    "object": dict,
    "null": type(None),
}


def build_task(assignment: Assignment, host: Host) -> Task:
    cancel = threading.Event()
    if assignment.cancelled:
        cancel.set()

    def run(name: str, arguments: JSON) -> str:
        answer = host.run_tool(name, frozen_copy(arguments))
        if answer.cancel:
            cancel.set()
        if answer.failed:
            raise ToolError(answer.text)
        return answer.text

    def approve(name: str, arguments: JSON) -> bool | None:
        answer = host.approve(str(name), frozen_copy(arguments))
        if answer.cancel:
            cancel.set()
        return answer.allowed

    tools = [_tool(spec, functools.partial(run, spec.name), host) for spec in assignment.tools]
    answer_with({tool.name: tool for tool in tools})
    return Task(
        base_url=assignment.base_url,
        api_key=assignment.api_key,
        model=assignment.model,
        dialect=assignment.dialect,
        prompt=assignment.prompt,
        messages=copied(assignment.messages),
        system=assignment.system,
        max_turns=assignment.max_turns,
        timeout=assignment.timeout,
        tools=tools,
        profile=assignment.profile,
        policy=assignment.policy,
        cancel=cancel,
        approve=approve,
    )


def frozen_copy(value: Any, depth: int = 0) -> JSON:
    """`value` as plain data that the loop cannot change later, and that any process can load."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if depth > limits.NESTING:
        return "<nested too deeply>"
    if isinstance(value, dict):
        return {str(key): frozen_copy(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [frozen_copy(item, depth + 1) for item in value]
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    return f"<{value!r}>"


def _tool(spec: ToolSpec, run: Callable[[JSON], str], host: Host) -> Tool:
    def typed() -> Callable[..., str]:
        host.note_signature()
        return _typed_function(spec, run)

    return Tool(spec.name, spec.description, copied(spec.parameters), run, typed)


class _Parameter(inspect.Parameter):
    """A parameter under any name: JSON allows `from` and `user-id`, where Python would not."""

    def __init__(self, name: str, default: Any, annotation: Any) -> None:
        super().__init__("_", self.POSITIONAL_OR_KEYWORD, default=default, annotation=annotation)
        self._name = name


def _typed_function(spec: ToolSpec, run: Callable[[JSON], str]) -> Callable[..., str]:
    """A function whose signature says what the schema does, as far as Python can."""
    properties, defaults = properties_of(spec), defaults_of(spec)
    names = sorted(properties, key=lambda name: name in defaults)
    parameters = []
    for name in names:
        annotation = _annotation(properties[name])
        if name in defaults and annotation is not object:
            annotation |= None
        parameters.append(_Parameter(name, defaults.get(name, _Parameter.empty), annotation))

    def function(*positional: Any, **named: Any) -> str:
        return run({**dict(zip(names, positional, strict=False)), **named})

    function.__name__ = function.__qualname__ = spec.name
    function.__doc__ = spec.description
    function.__annotations__ = {p.name: p.annotation for p in parameters} | {"return": str}
    function.__signature__ = inspect.Signature(parameters, return_annotation=str)  # type: ignore[attr-defined]
    return function


def _annotation(schema: JSONObject) -> Any:
    kinds = schema.get("type")
    types = [
        _TYPES.get(str(kind), object) for kind in (kinds if isinstance(kinds, list) else [kinds])
    ]
    return object if object in types or not types else functools.reduce(operator.or_, types)
