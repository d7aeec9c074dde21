"""What was observed: the exchanges on the provider's side, and the subject's conduct."""

from dataclasses import dataclass, field, replace
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

import msgspec

from loopcheck.data.conversation import Reply, Request, Turn
from loopcheck.data.jsontext import JSON, JSONObject, object_or_none
from loopcheck.data.names import DialectName, Ending
from loopcheck.data.policy import DeclaredPolicy
from loopcheck.data.results import Image

MOST_RETRIES = 30  # of one request, after which the player turns it down
_NO_REQUEST = Request("", ())


class ReadingDialect(Protocol):
    """As much of a dialect as an exchange needs."""

    @property
    def name(self) -> DialectName: ...

    def read_request(self, body: JSONObject, path: str = "") -> Request: ...

    def read_reply(self, body: bytes, status: int, request: Request | None) -> Reply: ...


class Failure(NamedTuple):
    """Why a response was not read to its end."""

    kind: Literal["unreachable", "dropped", "timeout", "too-long", "slow"]
    words: str


class HeldText(NamedTuple):
    """How a wait for the loop to show a reply's text ended. All are numbers of characters."""

    limit: int
    sent: int
    due: int  # this and `shown` leave white space out
    shown: int


@dataclass
class Exchange:
    """One HTTP request and its response. Header names are lower case; `body` is not compressed."""

    body: bytes
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    chunks: tuple[int, ...] = ()  # the length of each read of `body`, where known
    delays: tuple[float, ...] = ()  # seconds before each read, where known
    ending: Ending = "clean"
    method: str = "POST"
    url: str = ""
    request_headers: dict[str, str] = field(default_factory=dict)
    request_body: bytes | None = None
    overheard: bool = False  # from a capture of all that a browser did, as a HAR is
    unrecorded: bool = False  # the response had a body, which the recorder did not keep
    failure: Failure | None = None

    # Known where it asks a model for a turn
    dialect: ReadingDialect | None = None
    position: int = 0  # in its recording, or among its task's

    # Known where loopcheck played the provider
    meant: Turn = field(default_factory=Turn)
    task: int = 0  # which of the case's tasks it belongs to, from 0
    turn: int = 0  # which of that task's turns it asks for, from 0
    retry: int = 0  # how often this request was sent before
    missed: bool = False  # the case is about a stream, and the request asked for none
    unproven: str = ""  # why the case's fault was not sent, so that a pass would prove nothing
    at: float = 0.0  # when the request came
    held: HeldText | None = None  # where the response waited for the loop to show its text

    @cached_property
    def request(self) -> Request:
        """Empty where a recording does not hold it."""
        body = object_or_none(self.request_body or b"")
        return self.dialect.read_request(body, self.url) if self.dialect and body else _NO_REQUEST

    @cached_property
    def as_sent(self) -> Request:
        """Differs from `request` where the player has put back the case's names for its tools."""
        return self.request

    @cached_property
    def reply(self) -> Reply:
        """The response as a client reads it. What the model meant is never learnt from this."""
        if self.dialect is None:
            return Reply((), complete=False)
        if self.unrecorded:
            error = f"HTTP {self.status}" if self.status >= 400 else None
            return Reply((), "error" if error else None, complete=False, error=error)
        reply = self.dialect.read_reply(bytes(self.body), self.status, self.request)
        return replace(reply, request=self.request)

    @property
    def dialect_name(self) -> DialectName:
        assert self.dialect, "the exchange asks for no turn"
        return self.dialect.name

    @property
    def has_request(self) -> bool:
        return self.request is not _NO_REQUEST

    @property
    def failed(self) -> bool:
        """No client can take the reply at face value."""
        reply = self.reply
        reported = self.status >= 300 or reply.error is not None or reply.finish == "error"
        return reported or reply.damaged or not reply.complete

    @property
    def paused(self) -> bool:
        """The provider waits for the turn to be sent back, and for no result."""
        return self.reply.paused and not self.reply.calls

    @property
    def unsteady(self) -> bool:
        """Whether it is chance how much of the response arrives."""
        return self.meant.endless or self.ending == "reset"


def retry_after(value: str, now: float) -> float | None:
    """The seconds in a `Retry-After` header, which holds a number or a date."""
    try:
        seconds = float(value)
    except ValueError:
        try:
            date = parsedate_to_datetime(value)
        except (ValueError, OverflowError):
            return None
        return max(date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now, 0.0)
    return seconds if seconds >= 0 else None


class Text(msgspec.Struct, frozen=True, gc=False):
    """Text that the loop shows to its user."""

    text: str


class ToolStart(msgspec.Struct, frozen=True):
    """The loop takes up a call."""

    id: str
    name: str
    arguments: Any


class ToolEnd(msgspec.Struct, frozen=True):
    """The call with this id is over, whether it ran, failed or was declined."""

    id: str
    result: Any


class Done(msgspec.Struct, frozen=True):
    """The loop tells its own client that the run is over, as with a `[DONE]` of its own."""


Event = Text | ToolStart | ToolEnd  # what a loop under test may yield, besides `Done`


class DoneAt(NamedTuple):
    """The loop yielded `Done` after so many of each."""

    exchanges: int
    events: int


# An exception that nobody meant: a bug such as a KeyError, or a parser's error that escaped.
Accident = Literal["bug", "parser"]


@dataclass(frozen=True, slots=True)
class LoopEnd:
    """`closed`: the harness closed its events. `broke`: the adapter did not keep the contract."""

    kind: Literal["returned", "raised", "closed", "hung", "died", "broke"]
    text: str = ""  # the answer, or what went wrong in one line
    detail: str = ""  # a traceback, the process's last output, or a hint
    accident: Accident | None = None
    place: str = ""  # the file and line where an exception began
    code: str = ""  # that line


@dataclass(frozen=True, slots=True)
class Execution:
    name: str
    arguments: JSON
    result: str  # or the error's message; JSON text for a value that is no string
    failed: bool
    exchange: int  # its task's latest when the tool ran; -1 before the first
    value: JSON | Image = None  # as the loop got it
    hung: bool = False
    cancelled_itself: bool = False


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


class Printed(NamedTuple):
    """What a program's output holds, beside the answer."""

    notices: tuple[str, ...] = ()  # the lines by which it tells its user of a failure
    has_answer: bool = False


@dataclass(slots=True)
class Conduct:
    """What a subject did with one task."""

    # What the subject declared, and the time that it was given
    supports: tuple[str, ...] = ()
    policy: DeclaredPolicy = field(default_factory=DeclaredPolicy)
    fixed_tools: bool = False  # it has tools of its own, and the case was fitted to them
    timeout: float = 0.0
    command: str = ""  # the shell command that it is, if it is one
    own_limits: tuple[str, ...] = ()  # of `max_turns` and `timeout`, those that it was not told

    executions: list[Execution] = field(default_factory=list)
    late: list[Execution] = field(default_factory=list)  # those well after it had ended
    overdue: list[Execution] = field(default_factory=list)  # waited for past `tool_timeout`
    approvals: list[Approval] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    dones: list[DoneAt] = field(default_factory=list)
    read_signatures: bool = False  # it took a `tool.function`, which says less than a schema
    printed: Printed | None = None  # for a program
    stop: Stop | None = None
    end: LoopEnd = field(default_factory=lambda: LoopEnd("returned"))
    seconds: float = 0.0  # how long it took


class SideKind(NamedTuple):
    """What a request that seems to be no turn is known by when its case is played again."""

    is_sure: bool  # it says what it is for, and cannot be the conversation going on
    opening: str  # of its own words


@dataclass(slots=True)
class ProviderSide:
    exchanges: list[Exchange] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)  # why a request was not taken as a turn
    side_requests: list[SideKind] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)  # what the loop has renamed each tool to
    withheld: str = ""  # why a reply was not sent: it could have run a program's own tool
    left_open: list[int] = field(default_factory=list)  # the positions of exchanges
    earlier: list["ProviderSide"] = field(default_factory=list)  # of the conversation's tasks

    @property
    def turns(self) -> list[list[Exchange]]:
        """The exchanges of each turn: its request, then that request's retries."""
        turns: list[list[Exchange]] = []
        for exchange in self.exchanges:
            if not exchange.retry:
                turns.append([])
            turns[-1].append(exchange)
        return turns


class Crossing(NamedTuple):
    """The way of one request through a gateway, and of its response."""

    client: Exchange  # its status is 0 where no response came
    provider: list[Exchange]  # several where the gateway tried again
    seconds: float
    left_open: bool  # the provider's last response, well after the client had left

    @property
    def is_refused(self) -> bool:
        """By the gateway itself, as a request that it does not take."""
        return not self.provider and 400 <= self.client.status < 500


@dataclass(slots=True)
class Transcript:
    """Of a case's first task. `later` has one for each further task that was started."""

    provider: ProviderSide = field(default_factory=ProviderSide)
    conduct: Conduct = field(default_factory=Conduct)
    later: list["Transcript"] = field(default_factory=list)
    crossings: list[Crossing] = field(default_factory=list)  # for a gateway

    @property
    def tasks(self) -> list["Transcript"]:
        return [self, *self.later]

    @property
    def exchanges(self) -> list[Exchange]:
        """Those of all tasks. A finding's `exchange` counts in these."""
        return [exchange for task in self.tasks for exchange in task.provider.exchanges]

    @property
    def executions(self) -> list[Execution]:
        """Those of all tasks."""
        return [run for task in self.tasks for run in task.conduct.executions]
