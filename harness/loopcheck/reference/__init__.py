"""The reference tool loop, as docs/reference/reference-loop.md describes. Start at `loop.py`."""

from loopcheck.data.conversation import Junk, Thought
from loopcheck.data.errors import LimitError, ToolError
from loopcheck.data.transcript import Text
from loopcheck.reference.approvals import Approvals
from loopcheck.reference.events import (
    DeadlineError,
    Event,
    LoopError,
    NetworkError,
    Outcome,
    ProviderError,
    Status,
    ToolDropped,
    ToolEnd,
    ToolPending,
    ToolStart,
    TurnEnd,
    relay,
)
from loopcheck.reference.loop import Loop
from loopcheck.reference.settings import Options, Provider, Retries
from loopcheck.reference.tools import Tool

__all__ = [
    "Approvals",
    "DeadlineError",
    "Event",
    "Junk",
    "LimitError",
    "Loop",
    "LoopError",
    "NetworkError",
    "Options",
    "Outcome",
    "Provider",
    "ProviderError",
    "Retries",
    "Status",
    "Text",
    "Thought",
    "Tool",
    "ToolDropped",
    "ToolEnd",
    "ToolError",
    "ToolPending",
    "ToolStart",
    "TurnEnd",
    "relay",
]
