"""What a run tells its consumer, here or in a browser: events, then an `Outcome` or an error."""

import json
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Literal

from msgspec import Struct, to_builtins

from loopcheck.data import transcript
from loopcheck.data.conversation import Junk, Message, Reply, Request, Thought, Usage
from loopcheck.data.errors import LimitError
from loopcheck.data.transcript import Text

Stop = Literal[
    "answer",
    "length",  # the provider's token limit ended the text
    "paused",  # a call waits for approval, and the next run on the same memory takes it up
    "empty",  # the response had no body
    "cancelled",
    "cut",  # the body stopped before the provider ended the turn
    "damaged",  # part of the turn was unreadable
    "filtered",  # the provider withheld or refused the rest
    "max_turns",
    "kept_calling",  # the model went on calling tools after they were withdrawn
]


class Status(Struct, frozen=True):
    """What the loop is waiting for or about to do, in words for the user."""

    text: str


class ToolPending(Struct, frozen=True):
    """A call's arguments are on their way. A `ToolStart` or a `ToolDropped` will follow."""

    id: str
    name: str


class ToolDropped(Struct, frozen=True):
    """The pending call with this id will never start."""

    id: str


class ToolStart(transcript.ToolStart, frozen=True):
    """The loop takes up a call. If `waiting`, it needs a decision on `approval_id` first."""

    approval_id: str | None = None
    waiting: bool = False


class ToolEnd(transcript.ToolEnd, frozen=True):
    """The call is over. `result` is what the model is told."""

    is_error: bool = False


class TurnEnd(Struct, frozen=True):
    """One request and its reply as it was read, before the loop acts on it."""

    request: Request
    reply: Reply


class Outcome(Struct, frozen=True):
    """How a run ended."""

    stop: Stop
    text: str  # the visible text of the last turn
    messages: tuple[Message, ...]  # the whole conversation, fit to be continued
    usage: Usage  # summed over the turns
    turns: int

    @property
    def failed(self) -> bool:
        """Whether `text` must not be presented as the model's answer."""
        return self.stop not in ("answer", "length", "cancelled")


ToolEvent = ToolPending | ToolDropped | ToolStart | ToolEnd
Event = Text | Thought | Junk | Status | ToolEvent | TurnEnd | Outcome


class LoopError(Exception):
    """The run could not go on."""


class ProviderError(LoopError):
    """The provider reported a failure: with an HTTP status, or inside a response of status 200."""

    def __init__(self, message: str, status: int = 200) -> None:
        super().__init__(message)
        self.status = status


class NetworkError(LoopError):
    """The connection could not be made, or broke. `__cause__` says how."""


class DeadlineError(LoopError):
    """The run took longer than `Options.timeout`."""


async def relay(events: AsyncGenerator[Event, None]) -> AsyncGenerator[bytes, None]:
    """One SSE event for each of `events`, then `[DONE]`. Closing this closes the run.

    What a provider sent stays inside JSON on one line, so it cannot forge an event or the end.
    """
    try:
        async with aclosing(events):
            async for event in events:
                if isinstance(event, Outcome):
                    ending = {"stop": event.stop, "failed": event.failed, "text": event.text}
                    yield _frame("outcome", {**ending, "usage": event.usage})
                elif not isinstance(event, TurnEnd):  # which holds the system prompt
                    snake_case = re.sub(r"\B(?=[A-Z])", "_", type(event).__name__).lower()
                    yield _frame(snake_case, event)
    except (LoopError, LimitError) as error:
        yield _frame("error", {"type": type(error).__name__, "message": str(error)})
    yield b"data: [DONE]\n\n"


def _frame(name: str, data: object) -> bytes:
    # ASCII only, since careless clients also split lines at U+2028 and U+0085.
    line = json.dumps(to_builtins(data), separators=(",", ":"))
    return f"event: {name}\ndata: {line}\n\n".encode()
