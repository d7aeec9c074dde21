"""Takes the calls of one turn in order: refuses, asks about or runs each."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from loopcheck.data.conversation import Call
from loopcheck.reference import wording
from loopcheck.reference.approvals import Approvals, PendingApproval
from loopcheck.reference.deadline import Deadline
from loopcheck.reference.events import Event, LoopError, Status, ToolEnd, ToolStart
from loopcheck.reference.tools import CallResult, ToolOffer

WAITING = CallResult(wording.WAITING)


@dataclass
class Batch:
    offer: ToolOffer
    approvals: Approvals
    conversation: str | None
    deadline: Deadline
    results: dict[str | None, CallResult]  # by id; it is true at every moment

    @property
    def is_paused(self) -> bool:
        return WAITING in self.results.values()

    async def events(self, calls: Sequence[Call]) -> AsyncGenerator[Event, None]:
        """Every `ToolStart` gets its `ToolEnd`, also when the run has to stop in between."""
        result = None
        for call in calls:
            if self.deadline.is_reached():
                return
            id, name, arguments = str(call.id), call.name, call.arguments or {}
            if result is WAITING:  # the calls behind it may depend on it
                self.results[id] = WAITING
                continue
            result = self.offer.refusal(call)
            approval = None if result else self.approvals.ask(self.conversation, name, arguments)
            if approval:
                try:
                    yield Status(f"Waiting for approval to run {name}")
                    yield ToolStart(id, name, arguments, approval.id, waiting=True)
                    result = await self._execute(call, approval)
                finally:
                    self.approvals.withdraw(approval)
            elif not (result and result.skipped):
                yield ToolStart(id, name, arguments)
            self.results[id] = result = result or await self._execute(call, None)
            if not result.skipped:
                yield ToolEnd(id, result.text, result.is_error)

    async def _execute(self, call: Call, approval: PendingApproval | None) -> CallResult:
        # The run stops at its next check, once this call's end is out and on record.
        with suppress(LoopError), self.deadline:
            allowed = await self.approvals.wait(approval) if approval else True
            if allowed is None and self.approvals.pause and not self.deadline.is_reached():
                return WAITING
            if not allowed:
                return CallResult(wording.DECLINED)
            self.deadline.check()
            self.results[call.id] = CallResult(wording.INTERRUPTED)  # unless it returns
            return await self.offer.run(call)
        return self.results.get(call.id) or CallResult(wording.NOT_RUN)
