"""Encodes a run's events as SSE, for relaying to a browser.

The loop names every event, and all that came from the provider sits inside a JSON string or value
on one line. So a provider can neither forge an event nor end the stream.
"""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import asdict

from msgspec import structs

from loopcheck.data.errors import LimitError
from loopcheck.data.events import Text
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.reply import Junk, Thought
from loopcheck.reference.errors import LoopError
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

_NAMES = {
    Text: "text",
    Thought: "thought",
    Junk: "junk",
    Status: "status",
    ToolPending: "tool_pending",
    ToolDropped: "tool_dropped",
    ToolStart: "tool_start",
    ToolEnd: "tool_end",
}


async def relay(events: AsyncGenerator[Event, None]) -> AsyncGenerator[bytes, None]:
    """One SSE event for each of `events`, then `[DONE]`. Closing this closes the run."""
    try:
        async with aclosing(events):
            async for event in events:
                if isinstance(event, Outcome):
                    ending = {"stop": event.stop, "failed": event.failed, "text": event.text}
                    yield _frame("outcome", {**ending, "usage": asdict(event.usage)})
                elif isinstance(event, Thought | Junk):
                    yield _frame(_NAMES[type(event)], asdict(event))
                elif not isinstance(event, TurnEnd):  # which holds the system prompt
                    yield _frame(_NAMES[type(event)], structs.asdict(event))
    except (LoopError, LimitError) as error:
        yield _frame("error", {"type": type(error).__name__, "message": str(error)})
    yield b"data: [DONE]\n\n"


def _frame(name: str, data: JSONObject) -> bytes:
    # ASCII only, since careless clients also split lines at U+2028 and U+0085.
    return f"event: {name}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()
