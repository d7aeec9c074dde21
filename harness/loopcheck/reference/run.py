"""The loop itself: ask, read, run the calls, replay. Every other decision has its own module."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from loopcheck.data.conversation import Message, Request
from loopcheck.data.errors import LimitError
from loopcheck.data.reply import Usage
from loopcheck.profiles import get_profile
from loopcheck.reference import wording
from loopcheck.reference.approvals import Approvals
from loopcheck.reference.bounds import Bounds, RunCancelledError, Signal
from loopcheck.reference.channel import channel_to
from loopcheck.reference.dispatch import Dispatcher
from loopcheck.reference.errors import LoopError
from loopcheck.reference.events import Event, Outcome, Stop
from loopcheck.reference.history import map_ids
from loopcheck.reference.ids import Ids
from loopcheck.reference.options import Options
from loopcheck.reference.provider import Provider
from loopcheck.reference.replay import Replay
from loopcheck.reference.screening import Screen
from loopcheck.reference.sender import Sender
from loopcheck.reference.tools import Tool
from loopcheck.reference.turn import Turn
from loopcheck.wire import get_dialect


class Run:
    def __init__(
        self,
        provider: Provider,
        tools: Sequence[Tool],
        options: Options,
        system: str | None,
        history: Sequence[Message],
    ) -> None:
        self._provider, self._options, self._system = provider, options, system
        self._profile = profile = get_profile(provider.profile, get_dialect(provider.dialect).name)
        if options.id_mapping:
            history = map_ids(history, profile.accepts_id)
        self._replay = Replay(history, profile)
        self._ids = Ids(profile.accepts_id, (call.id for each in history for call in each.calls))
        self._screen = Screen(tools, options)
        self._turn = Turn({}, self._ids, options, reprompted=False)
        self._text = ""  # of the last earlier turn that was shown
        self._usage = Usage()
        self._turns = 0
        self._reprompts = 0
        self._reprompted = False  # the turn to come answers a re-prompt

    async def events(
        self, cancel: Signal | None, approvals: Approvals, conversation: str | None
    ) -> AsyncGenerator[Event, None]:
        bounds = Bounds(self._options.timeout, cancel)
        dispatcher = Dispatcher(self._screen, bounds, approvals, conversation)
        stop: Stop | None = None
        async with channel_to(self._provider) as channel:
            limit = self._options.max_response_bytes
            sender = Sender(self._provider, self._profile.style, channel, bounds, limit)
            try:
                if not approvals.enabled:  # the hook would act before anyone was asked
                    await self._fetch_context(bounds)
                while stop is None:
                    bounds.check()
                    turn = self._begin_turn()
                    async with aclosing(turn.play(sender, self._request())) as events:
                        async for event in events:
                            yield event
                    stop = self._stop_after(turn)
                    if stop is None:
                        async with aclosing(dispatcher.dispatch(turn)) as events:
                            async for event in events:
                                yield event
                    self._record(turn, stop)
                    for event in turn.pending.drop_rest():
                        yield event
            except (RunCancelledError, LoopError, LimitError) as error:
                for event in self._turn.pending.drop_rest():
                    yield event
                if not isinstance(error, RunCancelledError):
                    raise
                stop = "cancelled"
            finally:
                bounds.close()
        text = self._text if self._turn.hidden else self._turn.text
        yield Outcome(stop, text, tuple(self._replay.messages), self._usage, self._turns)

    async def _fetch_context(self, bounds: Bounds) -> None:
        if self._options.context is not None:
            with bounds:
                context = await self._options.context(tuple(self._replay.messages))
            self._system = "\n\n".join(filter(None, (self._system, context))) or None

    def _begin_turn(self) -> Turn:
        if not self._turn.hidden:
            self._text = self._turn.text
        self._turns += 1
        self._screen.begin_turn()
        tools = self._screen.runnable
        self._turn = Turn(tools, self._ids, self._options, reprompted=self._reprompted)
        return self._turn

    def _request(self) -> Request:
        provider, offered = self._provider, self._screen.offered
        previous_id, messages = None, tuple(self._replay.messages)
        if provider.stored:
            previous_id, messages = self._replay.continuation()
        return Request(
            model=provider.model,
            messages=messages,
            system=self._system,
            tools=tuple(tool.spec for tool in offered),
            tool_choice=self._screen.choice,
            parallel_calls=provider.parallel_calls if offered else None,
            max_tokens=provider.max_tokens,
            stream=provider.stream,
            previous_id=previous_id,
            extra=provider.extra,
        )

    def _stop_after(self, turn: Turn) -> Stop | None:
        """Why this turn is the last, if it is. Calls whose results could not be sent do not run."""
        last = self._turns == self._options.max_turns
        if turn.fault:
            return turn.fault
        if (turn.calls or turn.reply.paused) and last:
            return "max_turns"
        if turn.calls:
            return "kept_calling" if self._screen.out_of_patience else None
        if turn.reply.paused:
            return None
        if turn.reply.finish == "length":
            return "length"
        if not last and self._reprompts < self._options.reprompt and turn.only_announces:
            return None
        return "answer"

    def _record(self, turn: Turn, stop: Stop | None) -> None:
        self._usage += turn.reply.usage
        self._reprompted = stop is None and not (turn.calls or turn.reply.paused)
        self._reprompts += self._reprompted
        if self._reprompted:
            note: str | None = wording.REPROMPT
        else:
            note = None if stop else self._screen.end_turn(turn.calls)
        self._replay.add_turn(turn.reply, turn.parts, turn.answers, note)
