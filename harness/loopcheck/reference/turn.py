"""One turn: what is shown while the reply arrives, and what the model is taken to have said."""

import re
from collections.abc import AsyncGenerator, Iterable, Mapping
from contextlib import aclosing
from dataclasses import replace
from io import StringIO

from loopcheck.data.conversation import Call, Part, Reply, calls_in
from loopcheck.data.errors import LimitError
from loopcheck.data.transcript import Text
from loopcheck.reference.client import ReplyStream
from loopcheck.reference.events import Event, LoopError, Stop, ToolDropped, ToolPending, TurnEnd
from loopcheck.reference.history import Ids
from loopcheck.reference.settings import Options
from loopcheck.reference.textcalls import TextCallParser
from loopcheck.reference.tools import CallResult, Tool

_LONGEST_ANNOUNCEMENT = 300  # characters; anything longer has said more than what is to come
_RUNS = ("function", "legacy")  # the kinds of call
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|\n+")
_INTENT = re.compile(
    r"\b(?:I will|I['’]ll|I(?: am|['’]m) (?:now )?(?:going|about) to|let me|let['’]s)\b", re.I
)
# An offer, a refusal or a plan for another day.
_HEDGE = re.compile(
    r"\?|n['’]t\b|\b(?:not|never|no|if|unless|once|when|whenever|know|later|next time)\b", re.I
)


class TurnReader:
    def __init__(
        self, tools: Mapping[str, Tool], ids: Ids, options: Options, reprompted: bool
    ) -> None:
        self.reply = Reply(())
        self.parts: list[Part] = []  # with the calls from its text, and with final ids
        self.calls: list[Call] = []  # those among `parts`
        self.results: dict[str | None, CallResult] = {}
        self.shown = StringIO()
        self.unusable: Stop | None = None  # why the turn cannot be acted on
        self.only_announces = False  # it says that a call is coming, and makes none
        self.hidden = False  # it did so once more, and was not shown
        self._tools, self._ids = tools, ids
        self._pending: dict[str, tuple[int, str]] = {}  # by tool: its first call's position and id
        schemas = {name: tool.parameters for name, tool in tools.items() if options.healing}
        self._parser = TextCallParser(
            schemas, fenced_calls=options.fenced_calls, hold_limit=options.hold_limit
        )
        # After a re-prompt, text is held for as long as it could be the same announcement.
        self._held: str | None = "" if reprompted else None

    async def read(self, stream: ReplyStream) -> AsyncGenerator[Event, None]:
        try:
            async with aclosing(stream.deltas()) as reads:
                while stream.reply is None:
                    with stream.deadline:
                        deltas = await anext(reads)
                    for delta in deltas:
                        if isinstance(delta, str):
                            if text := self._show(self._parser.feed(delta)):
                                yield Text(text)
                        elif not isinstance(delta, Call):
                            yield delta
                        elif pending := self._announce(delta):
                            yield pending
            failure: Exception | None = stream.error
        except (LoopError, LimitError) as error:
            failure = error  # raised once the connection is closed and held text is out

        rest = (self._held or "") + self._parser.close()
        if stream.reply and not failure:
            self.reply = stream.reply
            self.unusable = _why_unusable(stream.reply) if stream.size else "empty"
            if other := next((c for c in stream.reply.calls if c.kind not in _RUNS), None):
                # Its result would have a shape of its own, so the model cannot even be told.
                failure = LoopError(f"the model called a {other.kind} tool, which is no function")
            elif not self.unusable:
                self._settle(stream.reply)
                said = self.shown.getvalue() + rest
                self.only_announces = not self.calls and announces(said, self._tools)
                self.hidden = self.only_announces and self._held is not None
        if rest and not self.hidden:
            self.shown.write(rest)
            yield Text(rest)
        if stream.reply:
            yield TurnEnd(stream.request, stream.reply)
        if failure:
            raise failure

    def drop_pending(self) -> list[ToolDropped]:
        """Close the announced calls that never started."""
        pending, self._pending = self._pending.values(), {}
        started = {id for id, result in self.results.items() if not result.skipped}
        return [ToolDropped(id) for _, id in pending if id not in started]

    def _show(self, text: str) -> str:
        if self._held is not None:
            self._held += text
            if len(self._held) <= min(_LONGEST_ANNOUNCEMENT, self._parser.room):
                return ""
            text, self._held = self._held, None
        self.shown.write(text)
        return text

    def _announce(self, call: Call) -> ToolPending | None:
        tool = self._tools.get(call.name)
        if tool is None or not tool.announce or call.name in self._pending:
            return None
        [id] = self._ids.claim([call.id])
        self._pending[call.name] = call.position, id
        return ToolPending(id, call.name)

    def _settle(self, reply: Reply) -> None:
        """An announced id is final, and the other calls claim theirs."""
        parts = self._parser.merged_into(reply.parts)
        announced = {(position, name): id for name, (position, id) in self._pending.items()}
        known = [(announced.get((n, call.name)), call) for n, call in enumerate(calls_in(parts))]
        claimed = iter(self._ids.claim([call.id for id, call in known if not id]))
        self.calls = [replace(call, id=id or next(claimed)) for id, call in known]
        calls = iter(self.calls)
        self.parts = [next(calls) if isinstance(part, Call) else part for part in parts]


def _why_unusable(reply: Reply) -> Stop | None:
    if not reply.complete:
        return "cut"
    if reply.damaged:
        return "damaged"
    return "filtered" if reply.finish == "filtered" else None


def announces(text: str, tools: Iterable[str]) -> bool:
    """Whether `text` is short, and ends by saying that one of `tools` is about to be used."""
    if len(text) > _LONGEST_ANNOUNCEMENT:
        return False
    sentence = _SENTENCE_END.split(text.strip())[-1]
    intent = _INTENT.search(sentence)
    if intent is None or _HEDGE.search(sentence):
        return False
    plan = sentence[intent.end() :]
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", plan, re.I) for name in tools)
