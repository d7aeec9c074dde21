"""The public face of the loop: its settings, and the three ways to run it."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import KW_ONLY, dataclass, field

from loopcheck.data.conversation import Message, TextPart
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import unknown
from loopcheck.reference.approvals import Approvals
from loopcheck.reference.bounds import Signal
from loopcheck.reference.events import Event, Outcome
from loopcheck.reference.options import Options
from loopcheck.reference.provider import Provider
from loopcheck.reference.run import Run
from loopcheck.reference.tools import Tool

Prompt = str | Sequence[Message]


@dataclass(frozen=True)
class Loop:
    """Keeps nothing between runs, so one `Loop` can serve many at once."""

    provider: Provider
    tools: Sequence[Tool] = ()
    options: Options = field(default_factory=Options)
    _: KW_ONLY
    system: str | None = None
    approvals: Approvals = field(default_factory=lambda: Approvals(gate=False))

    def __post_init__(self) -> None:
        names, choice = [tool.name for tool in self.tools], self.options.tool_choice
        if len(set(names)) < len(names):
            raise LoopcheckError(f"two tools are named {max(names, key=names.count)!r}")
        if choice is not None and choice.mode == "named" and choice.name not in names:
            raise LoopcheckError(f"tool_choice: {unknown('tool', str(choice.name), names)}")

    def stream(
        self, prompt: Prompt, *, cancel: Signal | None = None, conversation: str | None = None
    ) -> AsyncGenerator[Event, None]:
        """The run's events, ending with its `Outcome`. To leave early, `aclose()` them.

        `conversation` names whose approvals these are; "always allow" needs it.
        """
        history = [Message("user", (TextPart(prompt),))] if isinstance(prompt, str) else prompt
        if not history:
            raise LoopcheckError("a run needs at least one message")
        run = Run(self.provider, self.tools, self.options, self.system, history)
        return run.events(cancel, self.approvals, conversation)

    async def run(
        self,
        prompt: Prompt,
        *,
        cancel: Signal | None = None,
        conversation: str | None = None,
        on_event: Callable[[Event], object] = lambda event: None,
    ) -> Outcome:
        """Run to the end. Look at `Outcome.failed` before using the text."""
        events = self.stream(prompt, cancel=cancel, conversation=conversation)
        async with aclosing(events):
            async for event in events:
                on_event(event)
        assert isinstance(event, Outcome)
        return event

    def run_sync(
        self,
        prompt: Prompt,
        *,
        cancel: Signal | None = None,
        conversation: str | None = None,
        on_event: Callable[[Event], object] = lambda event: None,
    ) -> Outcome:
        """`run`, for code that has no event loop."""
        return asyncio.run(
            self.run(prompt, cancel=cancel, conversation=conversation, on_event=on_event)
        )
