"""What a Python loop is given, and how it declares what it can do and which tools it has."""

import inspect
import operator
import threading
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce, wraps
from inspect import Parameter
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast, get_type_hints, overload

import msgspec

from loopcheck.cassette.schema import Policy
from loopcheck.data import limits
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.errors import LoopcheckError, ToolError, unknown
from loopcheck.data.jsontext import JSON, TYPE_NAMES, JSONObject
from loopcheck.data.names import CAPABILITIES, DIALECTS

if TYPE_CHECKING:  # a worker starts faster without it
    from loopcheck.subjects.host import Host

LoopFunction = Callable[["Task"], Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_TYPES = {name: kind for kind, name in TYPE_NAMES.items()} | {"null": type(None)}
# The tools of the latest case, for stand-ins. Frameworks call those on threads with no context.
_playing: Mapping[str, "Tool"] = {}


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
def loop(function: _Function, /) -> _Function: ...
@overload
def loop(
    *,
    dialects: Iterable[str] = ...,
    supports: Iterable[str] = ...,
    tools: Iterable[object] | None = ...,
) -> Callable[[_Function], _Function]: ...
def loop(
    function: _Function | None = None,
    /,
    *,
    dialects: Iterable[str] = ("openai-chat",),
    supports: Iterable[str] = (),
    tools: Iterable[object] | None = None,
) -> _Function | Callable[[_Function], _Function]:
    """Declare what a loop speaks, what it can do, and its tools if they are fixed."""
    abilities = Abilities.declared(dialects, supports, tools)

    def declare(function: _Function) -> _Function:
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
    global _playing

    def approve(name: str, arguments: Any) -> bool | None:
        return host.approve(str(name), frozen_copy(arguments))

    fields = host.task_fields
    tools = [_tool(spec, host) for spec in fields["tools"]]
    _playing = {tool.name: tool for tool in tools}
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
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    return str.__str__(value) if isinstance(value, str) else f"<{value!r}>"


def _tool(spec: ToolSpec, host: "Host") -> Tool:
    def run(arguments: Any) -> str:
        text, failed = host.run_tool(spec.name, frozen_copy(arguments))
        if failed:
            raise ToolError(text)
        return text

    def typed() -> Callable[..., str]:
        host.note_signature()
        parameters = _parameters_of(spec)
        names = [parameter.name for parameter in parameters]

        def function(*positional: Any, **named: Any) -> str:
            return run(dict(zip(names, positional, strict=False)) | named)

        function.__name__ = function.__qualname__ = spec.name
        function.__doc__ = spec.description
        function.__annotations__ = {p.name: p.annotation for p in parameters} | {"return": str}
        function.__signature__ = inspect.Signature(parameters, return_annotation=str)  # type: ignore[attr-defined]
        return function

    return Tool(spec.name, spec.description, deepcopy(spec.parameters), run, typed)


def _parameters_of(spec: ToolSpec) -> list[Parameter]:
    """What the schema says, as far as Python can. No `Any`: frameworks pass it to isinstance()."""
    parameters, defaults = [], spec.defaults
    for name, schema in sorted(spec.properties.items(), key=lambda item: item[0] in defaults):
        kinds = schema["type"] if isinstance(schema.get("type"), list) else [schema.get("type")]
        types = [_TYPES.get(str(kind), object) for kind in kinds] or [object]
        types += [type(None)] if name in defaults else []
        hint = object if object in types else reduce(operator.or_, types)
        default = defaults.get(name, Parameter.empty)
        new = Parameter("_", Parameter.POSITIONAL_OR_KEYWORD, default=default, annotation=hint)
        # JSON allows names such as `from` and `user-id`, which the constructor would refuse.
        new._name = name  # type: ignore[attr-defined]
        parameters.append(new)
    return parameters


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
        if spec.name not in _playing:
            advice = "list it in @loopcheck.loop(tools=[…])"
            raise LoopcheckError(f"{spec.name} was called outside a case that offers it; {advice}")
        given = {**dict(zip(signature.parameters, positional, strict=False)), **named}
        sent = {key: value for key, value in given.items() if key not in injected}
        # Undo what a typed tool made of its JSON: enums, dates, dataclasses, Pydantic models.
        return _playing[spec.name](msgspec.to_builtins(sent, enc_hook=_dumped))

    async def awaited(*positional: Any, **named: Any) -> str:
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


def _dumped(value: Any) -> JSON:
    dump = getattr(value, "model_dump", None)
    return dump(mode="json", exclude_unset=True) if dump else repr(value)
