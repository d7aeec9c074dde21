"""The reference tool loop. docs/reference-loop.md is its manual; start reading at `run.py`."""

from loopcheck.data.errors import LimitError, ToolError
from loopcheck.data.events import Text
from loopcheck.data.reply import Junk, Thought
from loopcheck.reference.approvals import Approvals
from loopcheck.reference.errors import DeadlineError, LoopError, NetworkError, ProviderError
from loopcheck.reference.events import (
    Event,
    Outcome,
    Status,
    ToolDropped,
    ToolEnd,
    ToolPending,
    ToolStart,
    TurnEnd,
)
from loopcheck.reference.loop import Loop
from loopcheck.reference.options import Options
from loopcheck.reference.provider import Provider
from loopcheck.reference.relay import relay
from loopcheck.reference.retries import Retries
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
