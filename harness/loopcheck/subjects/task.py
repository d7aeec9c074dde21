"""What a loop under test is given, and how it says what it can do."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar, overload

from loopcheck.data.conversation import ToolSpec
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import CAPABILITIES, DIALECTS, unknown
from loopcheck.data.policy import Policy
from loopcheck.subjects.fixed_tools.stand_ins import spec_of

LoopFunction = Callable[["Task"], Any]
_Loop = TypeVar("_Loop", bound=Callable[..., Any])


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

    def __post_init__(self) -> None:
        if not self.dialects:
            raise LoopcheckError("a loop needs at least one dialect")
        for kind, names, known in (
            ("dialect", self.dialects, DIALECTS),
            ("capability", self.supports, CAPABILITIES),
        ):
            for name in names:
                if name not in known:
                    raise LoopcheckError(unknown(kind, str(name), known))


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
    fixed = None if tools is None else tuple(map(spec_of, tools))
    abilities = Abilities(_names(dialects), _names(supports), fixed)

    def declare(function: _Loop) -> _Loop:
        function.__loopcheck__ = abilities  # type: ignore[attr-defined]
        return function

    return declare if function is None else declare(function)


def abilities_of(function: LoopFunction) -> Abilities:
    inherited = abilities_of(function.func) if isinstance(function, partial) else Abilities()
    return getattr(function, "__loopcheck__", inherited)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
