"""The loop itself: ask, read, run the calls, replay. Every other decision has its own module."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import KW_ONLY, dataclass, field

from loopcheck.data.conversation import Message, Request, TextPart, ToolSpec, Usage
from loopcheck.data.errors import LimitError, LoopcheckError, unknown
from loopcheck.profiles import get_profile
from loopcheck.reference import wording
from loopcheck.reference.approvals import Approvals
from loopcheck.reference.batch import Batch
from loopcheck.reference.client import ReplyStream, http_client
from loopcheck.reference.deadline import CancelSignal, Deadline, RunCancelledError
from loopcheck.reference.events import Event, LoopError, Outcome, Stop
from loopcheck.reference.history import History, Ids, map_ids
from loopcheck.reference.settings import Options, Provider
from loopcheck.reference.tools import CallResult, Tool, ToolOffer
from loopcheck.reference.trimming import trimmed
from loopcheck.reference.turn import TurnReader
from loopcheck.wire import get_dialect

Prompt = str | Sequence[Message]
_TURNS_WITHOUT_TOOLS = 2  # one to answer in, and one more if the model calls a tool instead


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
        self,
        prompt: Prompt,
        *,
        cancel: CancelSignal | None = None,
        conversation: str | None = None,
        memory: list[Message] | None = None,
    ) -> AsyncGenerator[Event, None]:
        """The run's events, ending with its `Outcome`. To leave early, `aclose()` them.

        `conversation` names whose approvals these are; "always allow" needs it. The run goes on
        from the messages in `memory`, and keeps that list fit to be continued however it ends.
        """
        history = [Message("user", (TextPart(prompt),))] if isinstance(prompt, str) else prompt
        if not history:
            raise LoopcheckError("a run needs at least one message")
        return _Run(self, history, conversation, [] if memory is None else memory).events(cancel)

    async def run(
        self,
        prompt: Prompt,
        *,
        cancel: CancelSignal | None = None,
        conversation: str | None = None,
        memory: list[Message] | None = None,
        on_event: Callable[[Event], object] = lambda event: None,
    ) -> Outcome:
        """Run to the end. Look at `Outcome.failed` before using the text."""
        async with aclosing(
            self.stream(prompt, cancel=cancel, conversation=conversation, memory=memory)
        ) as run:
            async for event in run:
                on_event(event)
        assert isinstance(event, Outcome)
        return event

    def run_sync(
        self,
        prompt: Prompt,
        *,
        cancel: CancelSignal | None = None,
        conversation: str | None = None,
        memory: list[Message] | None = None,
        on_event: Callable[[Event], object] = lambda event: None,
    ) -> Outcome:
        """`run`, for code that has no event loop."""
        run = self.run(
            prompt, cancel=cancel, conversation=conversation, memory=memory, on_event=on_event
        )
        return asyncio.run(run)


class _Run:
    def __init__(
        self,
        loop: Loop,
        messages: Sequence[Message],
        conversation: str | None,
        memory: list[Message],
    ) -> None:
        self._provider, self._options, self._system = loop.provider, loop.options, loop.system
        self._approvals, self._conversation = loop.approvals, conversation
        dialect = get_dialect(loop.provider.dialect)
        profile = get_profile(loop.provider.profile, dialect.name)
        self._storage = dialect.storage if loop.provider.stored else None
        self._offered: list[str] = []  # by the last request
        self._write, self._style = dialect.write_messages, profile.style
        self._history = History(memory, profile)
        self._history.add_prompt(messages)
        if loop.options.id_mapping:
            memory[:] = map_ids(memory, profile.accepts_id)
        self._ids = Ids(profile.accepts_id, (call.id for each in memory for call in each.calls))
        self._offer = ToolOffer(loop.tools, loop.options)
        self._turns: list[TurnReader] = []
        self._reprompts = 0
        self._stored: tuple[str | None, int] = None, 0  # a response, and the messages that it holds

    async def events(self, cancel: CancelSignal | None) -> AsyncGenerator[Event, None]:
        options, turns = self._options, self._turns
        self._deadline = deadline = Deadline(options.timeout, cancel)
        stop: Stop | None = None
        reprompted = False
        async with http_client(self._provider) as http:
            try:
                # With approvals on, the hook would act before anyone was asked.
                if options.context and not self._approvals.enabled:
                    deadline.check()
                    with deadline:
                        context = await options.context(tuple(self._history.messages))
                    self._system = "\n\n".join(filter(None, (self._system, context))) or None
                if waiting := self._history.waiting_calls():
                    batch = self._batch({})
                    try:
                        async with aclosing(batch.events(waiting)) as events:
                            async for event in events:
                                yield event
                    finally:
                        self._history.end_waiting(batch.results)
                    stop = "paused" if batch.is_paused else None
                while stop is None:
                    deadline.check()
                    tools, limit = self._offer.begin_turn(), options.max_response_bytes
                    turns.append(turn := TurnReader(tools, self._ids, options, reprompted))
                    stream = ReplyStream(self._provider, http, self._request(), deadline, limit)
                    async with aclosing(turn.read(stream)) as events:
                        async for event in events:
                            yield event
                    if (stop := self._stop_after(turn)) is None:
                        batch = self._batch(turn.results)
                        try:
                            async with aclosing(batch.events(turn.calls)) as events:
                                async for event in events:
                                    yield event
                        except BaseException:  # closed or cancelled, perhaps after a tool had run
                            self._remember(turn, None)
                            raise
                        stop = "paused" if batch.is_paused else None
                    note = None if stop else self._offer.end_turn(turn.calls)
                    if reprompted := not (stop or turn.calls or turn.reply.paused):
                        self._reprompts += 1
                        note = wording.REPROMPT
                    self._remember(turn, note)
                    for event in turn.drop_pending():
                        yield event
            except (LoopError, LimitError) as error:
                for event in turns[-1].drop_pending() if turns else ():
                    yield event
                if not isinstance(error, RunCancelledError):
                    raise
                stop = "cancelled"
        text = next((turn.shown.getvalue() for turn in reversed(turns) if not turn.hidden), "")
        usage = sum((turn.reply.usage for turn in turns), Usage())
        yield Outcome(stop, text, tuple(self._history.messages), usage, len(turns))

    def _request(self) -> Request:
        provider, tools = self._provider, self._offer.tools.values()
        storage, offered, self._offered = self._storage, self._offered, list(self._offer.tools)
        outdated = storage and storage.keeps_offer and offered != self._offered
        messages = whole = self._history.messages
        if limit := self._options.max_messages:
            room = limit - bool(self._system)
            messages = trimmed(self._history, lambda m: len(self._write(m, self._style)) <= room)
        previous_id, stored = (None, 0) if outdated or len(messages) < len(whole) else self._stored
        return Request(
            model=provider.model,
            messages=tuple(messages[stored:]),
            system=self._system,
            tools=tuple(ToolSpec(tool.name, tool.description, tool.parameters) for tool in tools),
            tool_choice=self._offer.choice if tools else None,
            parallel_calls=provider.parallel_calls if tools else None,
            max_tokens=provider.max_tokens,
            stream=provider.stream,
            previous_id=previous_id,
            extra=(storage.fields if storage else {}) | provider.extra,
        )

    def _remember(self, turn: TurnReader, note: str | None) -> None:
        messages, count = self._history.messages, len(self._history.messages) + 1
        self._history.add_turn(turn.parts, turn.results, note)
        # The server's copy will only do if it is the turn that the results answer.
        same = Message("assistant", turn.reply.parts) in messages[count - 1 : count]
        continues = self._storage and turn.reply.id and same
        self._stored = (turn.reply.id, count) if continues else (None, 0)

    def _stop_after(self, turn: TurnReader) -> Stop | None:
        """Why this turn is the last, if it is. Calls whose results could not be sent do not run."""
        last = len(self._turns) == self._options.max_turns
        if turn.unusable:
            return turn.unusable
        if turn.calls or turn.reply.paused:
            if last:
                return "max_turns"
            is_last_chance = self._offer.closed_turns >= _TURNS_WITHOUT_TOOLS
            return "kept_calling" if turn.calls and is_last_chance else None
        if turn.reply.finish == "length":
            return "length"
        asks_again = not last and self._reprompts < self._options.reprompt and turn.only_announces
        return None if asks_again else "answer"

    def _batch(self, results: dict[str | None, CallResult]) -> Batch:
        return Batch(self._offer, self._approvals, self._conversation, self._deadline, results)
