"""Stand-ins for an application's own tools: the same to look at, but the case answers them."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar, cast, get_type_hints

import msgspec

from loopcheck.data.conversation import ToolSpec
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.subjects.signatures import binder

# The tools of the latest case. Frameworks call stand-ins on threads with no context.
playing: Mapping[str, Callable[[JSON], Any]] = {}
_Function = TypeVar("_Function", bound=Callable[..., Any])


def stand_in(
    function: _Function,
    *,
    name: str | None = None,
    description: str | None = None,
    parameters: JSONObject | None = None,
) -> _Function:
    """`function`'s name, signature and docstring on a tool that records its calls.

    `function` itself never runs. `parameters` is the JSON Schema, by default the signature's.
    """
    signature = inspect.signature(function)
    spec = ToolSpec(
        name or function.__name__,
        description or inspect.getdoc(function) or "",
        _schema_of(function) if parameters is None else parameters,
    )
    # Such as a framework's context, which the model does not send.
    injected = signature.parameters.keys() - spec.parameters.get("properties", {}).keys()
    taken = list(signature.parameters.values())
    if hasattr(function, "__wrapped__"):  # a decorator may inject them, and callers then do not
        first = next((n for n, each in enumerate(taken) if each.name in injected), len(taken))
        taken[first:] = [_optional(p) for p in taken[first:]]
    bind = binder(getattr(function, "__qualname__", spec.name), taken)

    def call(*positional: Any, **named: Any) -> Any:
        if spec.name not in playing:
            advice = "list it in @loopcheck.loop(tools=[…])"
            raise LoopcheckError(f"{spec.name} was called outside a case that offers it; {advice}")
        given = bind(*positional, **named)
        sent = {key: value for key, value in given.items() if key not in injected}
        # Undo what a typed tool made of its JSON: enums, dates, dataclasses, Pydantic models.
        return playing[spec.name](msgspec.to_builtins(sent, enc_hook=_dumped))

    async def awaited(*positional: Any, **named: Any) -> Any:
        return call(*positional, **named)

    wrapper = wraps(function)(awaited if inspect.iscoroutinefunction(function) else call)
    wrapper.__loopcheck_tool__ = spec  # type: ignore[attr-defined]
    return cast(_Function, wrapper)


def spec_of(tool: Any) -> ToolSpec:
    """Of a stand-in, or of `{"name": …, "parameters": …}`."""
    if isinstance(spec := getattr(tool, "__loopcheck_tool__", None), ToolSpec):
        return spec
    try:
        return msgspec.convert({"description": "", **tool}, ToolSpec)
    except (TypeError, msgspec.ValidationError) as error:
        raise LoopcheckError(
            f"{tool!r:.80} is no fixed tool ({error}); wrap the function in loopcheck.stand_in, "
            "or give a dict with `name` and `parameters`"
        ) from None


def _schema_of(function: Callable[..., Any]) -> JSONObject:
    try:
        hints = get_type_hints(function, include_extras=True)
        fields: list[Any] = [
            (p.name, hints.get(p.name, Any), *([] if p.default is p.empty else [p.default]))
            for p in inspect.signature(function).parameters.values()
            if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        ]
        schema = msgspec.json.schema(msgspec.defstruct("_Arguments", fields, kw_only=True))
    except (TypeError, NameError) as error:
        problem = f"cannot make a schema from the signature of {function.__name__} ({error})"
        raise LoopcheckError(f"{problem}; give `parameters`") from None
    arguments: JSONObject = schema["$defs"].pop("_Arguments")
    del arguments["title"]
    return arguments | ({"$defs": schema["$defs"]} if schema["$defs"] else {})


def _optional(parameter: inspect.Parameter) -> inspect.Parameter:
    is_starred = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter if is_starred else parameter.replace(default=None)


def _dumped(value: Any) -> JSON:
    dump = getattr(value, "model_dump", None)
    return dump(mode="json", exclude_unset=True) if dump else repr(value)
