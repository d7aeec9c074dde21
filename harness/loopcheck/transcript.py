"""All that was observed while one case played. The rules see nothing else."""

import threading
import time
from dataclasses import dataclass, field
from typing import Literal

from loopcheck.cassette.intent import Intent
from loopcheck.cassette.scenario import Scenario
from loopcheck.cassette.schema import Attempt
from loopcheck.data.conversation import Request
from loopcheck.data.ending import LoopEnd
from loopcheck.data.events import Event
from loopcheck.data.jsontext import JSON
from loopcheck.data.reply import Reply
from loopcheck.wire import Dialect, read_response

MOST_RETRIES = 30  # of one request, after which the player turns it down


@dataclass(slots=True)
class Exchange:
    turn: int  # from 0
    retry: int  # how often this request was sent before
    body: bytes
    request: Request  # with a conversation that the server stores filled in
    attempt: Attempt
    intent: Intent
    status: int = 200
    sent: bytearray = field(default_factory=bytearray)  # the start of the response, if it is long
    missed: bool = False  # the case is about a stream, and the request asked for none
    at: float = field(default_factory=time.time)  # when the request came
    closed: threading.Event = field(default_factory=threading.Event)
    _reply: Reply | None = None

    def reply(self, dialect: Dialect) -> Reply:
        """What was sent, as a client reads it. A source of ids and signatures, never of intent."""
        if self._reply is None:
            self._reply = read_response(dialect, bytes(self.sent), self.status)
        return self._reply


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
class Transcript:
    scenario: Scenario
    supports: tuple[str, ...] = ()
    fixed_tools: bool = False  # the loop has tools of its own, and the case was fitted to them
    read_signatures: bool = False  # the loop took a `tool.function`, which says less than a schema
    timeout: float = 0.0
    seconds: float = 0.0  # how long the loop took
    exchanges: list[Exchange] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)  # why a request was not taken as a turn
    executions: list[Execution] = field(default_factory=list)
    late: list[Execution] = field(default_factory=list)  # those well after the loop had ended
    approvals: list[Approval] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    stop: Stop | None = None
    end: LoopEnd = field(default_factory=lambda: LoopEnd("returned"))
    left_open: list[int] = field(default_factory=list)  # exchanges

    @property
    def turns(self) -> list[list[Exchange]]:
        """The exchanges of each turn: its request, then that request's retries."""
        turns: list[list[Exchange]] = []
        for exchange in self.exchanges:
            if not exchange.retry:
                turns.append([])
            turns[-1].append(exchange)
        return turns
