"""The loop's policy. What changes the calls that a model asked for is off by default."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from loopcheck.data.conversation import Message, ToolChoice
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.limits import EXPANDED_BYTES

ContextHook = Callable[[Sequence[Message]], Awaitable[str | None]]


@dataclass(frozen=True, kw_only=True)
class Options:
    max_turns: int = 20
    timeout: float = 600.0  # seconds for the whole run
    max_response_bytes: int = EXPANDED_BYTES  # after gunzip
    budget: int | None = None  # most tool executions
    tool_choice: ToolChoice | None = None
    id_mapping: bool = True  # rewrite the history's ids to what the server takes
    healing: bool = False  # run calls that the model wrote as text
    fenced_calls: bool = True  # False takes such a call inside a code fence as prose
    dedupe: bool = False  # skip a repeat of a call that succeeded
    notes: bool = False  # skip a call to a tool not on offer, rather than give an error result
    reprompt: int = 0  # how often to ask again when the model only announces a call
    context: ContextHook | None = None  # fetches text for the system prompt before the first turn

    def __post_init__(self) -> None:
        for name in ("max_turns", "timeout", "max_response_bytes"):
            if not getattr(self, name) > 0:
                raise LoopcheckError(f"{name} must be more than 0")
        for name in ("budget", "reprompt"):
            if (getattr(self, name) or 0) < 0:
                raise LoopcheckError(f"{name} must not be negative")
