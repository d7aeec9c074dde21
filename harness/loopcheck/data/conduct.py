"""What a subject did while one case played: its executions, its events and its ending."""

from dataclasses import dataclass, field
from typing import Literal

from loopcheck.data.events import Event
from loopcheck.data.jsontext import JSON

# An exception that nobody meant: a bug such as a KeyError, or a parser's error that escaped.
Accident = Literal["bug", "parser"]


@dataclass(frozen=True, slots=True)
class LoopEnd:
    """`closed`: the harness closed its events. `broke`: the adapter did not keep the contract."""

    kind: Literal["returned", "raised", "closed", "hung", "died", "broke"]
    text: str = ""  # the answer, or what went wrong in one line
    detail: str = ""  # a traceback, the process's last output, or a hint
    accident: Accident | None = None


@dataclass(frozen=True, slots=True)
class Execution:
    name: str
    arguments: JSON
    result: str  # or the error's message
    failed: bool
    exchange: int  # the latest one when the tool ran; -1 before the first


@dataclass(frozen=True, slots=True)
class Approval:
    name: str
    arguments: JSON
    answer: Literal["allow", "deny", "never"]
    executions: int  # how many had happened when the user was asked


@dataclass(frozen=True, slots=True)
class Stop:
    """The user cancelled the run or closed its events, after so many exchanges and executions."""

    exchanges: int
    executions: int


@dataclass(slots=True)
class Conduct:
    # What the subject declared, and the time that it was given
    supports: tuple[str, ...] = ()
    fixed_tools: bool = False  # it has tools of its own, and the case was fitted to them
    timeout: float = 0.0

    executions: list[Execution] = field(default_factory=list)
    late: list[Execution] = field(default_factory=list)  # those well after it had ended
    approvals: list[Approval] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    read_signatures: bool = False  # it took a `tool.function`, which says less than a schema
    stop: Stop | None = None
    end: LoopEnd = field(default_factory=lambda: LoopEnd("returned"))
    seconds: float = 0.0  # how long it took
