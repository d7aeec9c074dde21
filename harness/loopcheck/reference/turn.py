"""One turn: what is shown while the reply arrives, and what the model is taken to have said."""

from collections.abc import AsyncGenerator, Mapping
from dataclasses import replace
from io import StringIO

from loopcheck.data.conversation import Call, Part, Request, calls_in
from loopcheck.data.errors import LimitError
from loopcheck.data.events import Text
from loopcheck.data.reply import Reply
from loopcheck.reference import reprompt
from loopcheck.reference.bounds import RunCancelledError
from loopcheck.reference.errors import LoopError
from loopcheck.reference.events import Event, Stop, TurnEnd
from loopcheck.reference.ids import Ids
from loopcheck.reference.options import Options
from loopcheck.reference.pending import Pending
from loopcheck.reference.replay import Answers
from loopcheck.reference.sender import Sender
from loopcheck.reference.textcalls import Recovery, merge
from loopcheck.reference.tools import Tool


class Turn:
    def __init__(
        self, tools: Mapping[str, Tool], ids: Ids, options: Options, *, reprompted: bool
    ) -> None:
        self.pending = Pending(ids, tools)
        self.reply = Reply(())
        self.parts: tuple[Part, ...] = ()  # with recovered calls and final ids
        self.answers: Answers = {}
        self.fault: Stop | None = None  # why the turn cannot be acted on
        self.hidden = False  # it only announced a call once more, and was not shown
        self._tools = tools
        self._recovery = None
        if options.healing and tools:
            schemas = {name: tool.parameters for name, tool in tools.items()}
            self._recovery = Recovery(schemas, fenced_calls=options.fenced_calls)
        self._shown = StringIO()
        # After a re-prompt, text is held for as long as it could be the same announcement.
        self._held: str | None = "" if reprompted else None

    @property
    def text(self) -> str:
        return self._shown.getvalue()

    @property
    def calls(self) -> list[Call]:
        return calls_in(self.parts)

    @property
    def only_announces(self) -> bool:
        return self.hidden or reprompt.announces(self.text, self._tools)

    async def play(self, sender: Sender, request: Request) -> AsyncGenerator[Event, None]:
        body = await sender.send(request)
        filtered = self._recovery is not None or self._held is not None
        failure: Exception | None = None
        try:
            while body.reply is None:
                for delta in await body.read():
                    if isinstance(delta, str):
                        if text := self._filter(delta) if filtered else delta:
                            self._shown.write(text)
                            yield Text(text)
                    elif not isinstance(delta, Call):
                        yield delta
                    elif announcement := self.pending.announce(delta):
                        yield announcement
        except (LoopError, LimitError, RunCancelledError) as error:
            failure = error  # raised once the connection is closed and held text is out
        finally:
            await body.aclose()

        failure = failure or body.failure()
        rest = (self._held or "") + (self._recovery.close() if self._recovery else "")
        if body.reply is not None and failure is None:
            self._settle(body.reply, empty=body.size == 0)
            if self._held is not None and not self.calls and not self.fault:
                self.hidden = reprompt.announces(rest, self._tools)
        if rest and not self.hidden:
            self._shown.write(rest)
            yield Text(rest)
        if body.reply is not None:
            yield TurnEnd(request, body.reply)
        if failure is not None:
            raise failure

    def _filter(self, text: str) -> str:
        if self._recovery is not None:
            text = self._recovery.feed(text)
        if self._held is None:
            return text
        self._held += text
        if len(self._held) <= reprompt.LONGEST:
            return ""
        text, self._held = self._held, None
        return text

    def _settle(self, reply: Reply, *, empty: bool) -> None:
        self.reply = reply
        self.fault = "empty" if empty else _fault(reply)
        if self.fault:
            return
        parts = reply.parts
        if self._recovery is not None and self._recovery.calls:
            parts = merge(parts, self._recovery.text, self._recovery.calls)
        ids = iter(self.pending.ids_for(calls_in(parts)))
        self.parts = tuple(_under(next(ids), p) if isinstance(p, Call) else p for p in parts)


def _under(call_id: str, call: Call) -> Call:
    return call if call.id == call_id else replace(call, id=call_id)


def _fault(reply: Reply) -> Stop | None:
    if not reply.complete:
        return "cut"
    if reply.damaged:
        return "damaged"
    return "filtered" if reply.finish == "filtered" else None
