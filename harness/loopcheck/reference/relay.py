"""Encodes a run's events as SSE, for relaying to a browser.

The loop names every event, and all that came from the provider sits inside a JSON string or value
on one line. So a provider can neither forge an event nor end the stream.
"""

import json
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing

from msgspec import to_builtins

from loopcheck.data.errors import LimitError
from loopcheck.reference.events import Event, LoopError, Outcome, TurnEnd


async def relay(events: AsyncGenerator[Event, None]) -> AsyncGenerator[bytes, None]:
    """One SSE event for each of `events`, then `[DONE]`. Closing this closes the run."""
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
