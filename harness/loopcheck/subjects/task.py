"""What a loop under test is given, and how it says what it can do."""

import functools
import inspect
import operator
import threading
import typing
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast, overload

import msgspec

from loopcheck.cassette.schema import Policy
from loopcheck.data import limits
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.errors import LoopcheckError, ToolError, unknown
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.names import CAPABILITIES, DIALECTS

if TYPE_CHECKING:  # a worker starts faster without it
    from loopcheck.subjects.host import Host

LoopFunction = Callable[["Task"], Any]
_Loop = TypeVar("_Loop", bound=Callable[..., Any])

# No `Any`: some frameworks pass annotations to isinstance().
_TYPES = {
    "string": str,
    "integer": int,
    "number": float,
    "boolean": bool,
    "array": list,
    "object": dict,
    "null": type(None),
}


@dataclass(frozen=True)
class Tool:
    """A tool of the case. Both ways of calling it record exactly what they were given."""

    name: str
    description: str
    parameters: dict[str, Any]
    _run: Callable[[Any], str] = field(repr=False)
    _typed: Callable[[], Callable[..., str]] = field(repr=False)

    @cached_property
    def function(self) -> Callable[..., str]:
        """The tool as a typed function, for frameworks that read signatures."""
        return self._typed()

    def __call__(self, arguments: Any) -> str:
        """Run on a parsed value. Raises `ToolError` where the case says that the tool fails."""
        return self._run(arguments)


@dataclass(frozen=True)
class Task:
    base_url: str
    api_key: str
    model: str
    dialect: str
    prompt: str
    messages: list[Any]
    system: str | None
    max_turns: int
    timeout: float
    tools: list[Tool]
    profile: str  # the server whose rules the replay is held to
    policy: Policy
    cancel: threading.Event
    # Takes a tool's name and arguments. True allows, False denies, None means nobody answered.
    approve: Callable[[str, Any], bool | None] = field(repr=False)


@dataclass(frozen=True)
class Abilities:
    dialects: tuple[str, ...] = ("openai-chat",)
    supports: tuple[str, ...] = ()
    tools: tuple[ToolSpec, ...] | None = None  # where the loop has its own, and can take no others

    @classmethod
    def declared(
        cls, dialects: Iterable[str], supports: Iterable[str], tools: Iterable[object] | None
    ) -> Self:
        if not (dialects := _known("dialect", dialects, DIALECTS)):
            raise LoopcheckError("a loop needs at least one dialect")
        fixed = None if tools is None else tuple(map(spec_of, tools))
        return cls(dialects, _known("capability", supports, CAPABILITIES), fixed)


@overload
def loop(function: _Loop, /) -> _Loop: ...
@overload
def loop(
    *,
    dialects: Iterable[str] = ...,
    supports: Iterable[str] = ...,
    tools: Iterable[object] | None = ...,
) -> Callable[[_Loop], _Loop]: ...
def loop(
    function: _Loop | None = None,
    /,
    *,
    dialects: Iterable[str] = ("openai-chat",),
    supports: Iterable[str] = (),
    tools: Iterable[object] | None = None,
) -> _Loop | Callable[[_Loop], _Loop]:
    """Declare what a loop speaks, what it can do, and its tools if they are fixed."""
    abilities = Abilities.declared(dialects, supports, tools)

    def declare(function: _Loop) -> _Loop:
        function.__loopcheck__ = abilities  # type: ignore[attr-defined]
        return function

    return declare if function is None else declare(function)


def abilities_of(function: LoopFunction) -> Abilities:
    inherited = abilities_of(function.func) if isinstance(function, partial) else Abilities()
    return getattr(function, "__loopcheck__", inherited)


def _known(kind: str, names: Iterable[str], known: tuple[str, ...]) -> tuple[str, ...]:
    names = (names,) if isinstance(names, str) else tuple(names)
    for name in names:
        if name not in known:
            raise LoopcheckError(unknown(kind, str(name), known))
    return names


def build_task(host: "Host") -> Task:
    """The task of a Python loop, with tools and a user that report to `host`."""

    global playing

    def approve(name: str, arguments: Any) -> bool | None:
        return host.approve(str(name), frozen_copy(arguments))

    fields = host.task_fields
    tools = [_tool(spec, host) for spec in fields["tools"]]
    playing = {tool.name: tool for tool in tools}
    fields = fields | {"tools": tools, "messages": deepcopy(fields["messages"])}
    return Task(**fields, cancel=host.cancel, approve=approve)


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


def _tool(spec: ToolSpec, host: "Host") -> Tool:
    def run(arguments: Any) -> str:
        text, failed = host.run_tool(spec.name, frozen_copy(arguments))
        if failed:
            raise ToolError(text)
        return text

    def typed() -> Callable[..., str]:
        host.note_signature()
        return _typed_function(spec, run)

    return Tool(spec.name, spec.description, deepcopy(spec.parameters), run, typed)


class _Parameter(inspect.Parameter):
    """A parameter under any name: JSON allows `from` and `user-id`, where Python would not."""

    def __init__(self, name: str, default: Any, annotation: Any) -> None:
        super().__init__("_", self.POSITIONAL_OR_KEYWORD, default=default, annotation=annotation)
        self._name = name


def _typed_function(spec: ToolSpec, run: Callable[[JSON], str]) -> Callable[..., str]:
    """A function whose signature says what the schema does, as far as Python can."""
    properties, defaults = spec.properties, spec.defaults
    names = sorted(properties, key=lambda name: name in defaults)
    parameters = []
    for name in names:
        annotation = _annotation(properties[name].get("type"))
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


def _annotation(kinds: JSON) -> Any:
    kinds = kinds if isinstance(kinds, list) else [kinds]
    types = [_TYPES.get(str(kind), object) for kind in kinds]
    return object if object in types or not types else reduce(operator.or_, types)


_Function = TypeVar("_Function", bound=Callable[..., Any])

# The tools of the latest case. Frameworks call tools from threads that carry no context.
playing: Mapping[str, Callable[[JSON], str]] = {}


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

    def call(*positional: Any, **named: Any) -> str:
        if spec.name not in playing:
            raise LoopcheckError(
                f"{spec.name} was called outside a case that offers it; "
                "list it in @loopcheck.loop(tools=[…])"
            )
        given = {**dict(zip(signature.parameters, positional, strict=False)), **named}
        sent = {key: value for key, value in given.items() if key not in injected}
        # Undo what a typed tool made of its JSON: enums, dates, dataclasses, Pydantic models.
        return playing[spec.name](msgspec.to_builtins(sent, enc_hook=_dumped))

    async def awaited(*positional: Any, **named: Any) -> str:
        return call(*positional, **named)

    wrapper = functools.wraps(function)(awaited if inspect.iscoroutinefunction(function) else call)
    wrapper.__loopcheck_tool__ = spec  # type: ignore[attr-defined]
    return cast(_Function, wrapper)


def spec_of(tool: object) -> ToolSpec:
    """Of a stand-in, or of `{"name": …, "parameters": …}`."""
    if isinstance(spec := getattr(tool, "__loopcheck_tool__", None), ToolSpec):
        return spec
    if not isinstance(tool, Mapping):
        raise LoopcheckError(
            f"{tool!r:.80} is no fixed tool; wrap the function in loopcheck.stand_in, "
            "or give a dict with `name` and `parameters`"
        )
    try:
        return msgspec.convert({"description": "", **tool}, ToolSpec)
    except msgspec.ValidationError as error:
        raise LoopcheckError(f"the fixed tool {tool!r:.80}: {error}") from None


def _schema_of(function: Callable[..., Any]) -> JSONObject:
    try:
        hints = typing.get_type_hints(function, include_extras=True)
        fields: list[Any] = [
            (p.name, hints.get(p.name, Any), *([] if p.default is p.empty else [p.default]))
            for p in inspect.signature(function).parameters.values()
            if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        ]
        schema = msgspec.json.schema(msgspec.defstruct("_Arguments", fields, kw_only=True))
    except (TypeError, NameError) as error:
        raise LoopcheckError(
            f"cannot make a schema from the signature of {function.__name__} ({error}); "
            "give `parameters`"
        ) from None
    arguments: JSONObject = schema["$defs"].pop("_Arguments")
    del arguments["title"]
    return arguments | ({"$defs": schema["$defs"]} if schema["$defs"] else {})


def _dumped(value: Any) -> JSON:
    dump = getattr(value, "model_dump", None)
    return dump(mode="json", exclude_unset=True) if dump else repr(value)
