"""Takes one turn's calls, in order, through screening, approval and execution.

Every `ToolStart` gets its `ToolEnd`, also when the run is cancelled or times out in between.
"""

from collections.abc import AsyncGenerator
from contextlib import suppress

from loopcheck.reference import wording
from loopcheck.reference.approvals import Approval, Approvals
from loopcheck.reference.bounds import Bounds, RunCancelledError
from loopcheck.reference.errors import DeadlineError
from loopcheck.reference.events import Event, Status, ToolEnd, ToolStart
from loopcheck.reference.screening import Admitted, Rejected, Screen, Skipped
from loopcheck.reference.tools import run_tool
from loopcheck.reference.turn import Turn


class Dispatcher:
    def __init__(
        self, screen: Screen, bounds: Bounds, approvals: Approvals, conversation: str | None
    ) -> None:
        self._screen = screen
        self._bounds = bounds
        self._approvals = approvals
        self._conversation = conversation

    async def dispatch(self, turn: Turn) -> AsyncGenerator[Event, None]:
        """Fills `turn.answers`. Once the run has to stop, it leaves the remaining calls alone."""
        for call in turn.calls:
            if self._bounds.reached:
                return
            assert call.id is not None
            verdict = self._screen.judge(call)
            if isinstance(verdict, Skipped):
                turn.answers[call.id] = verdict
                continue
            turn.pending.started(call.id)
            if isinstance(verdict, Rejected):
                yield ToolStart(call.id, call.name, call.arguments or {})
                end = ToolEnd(call.id, verdict.reason, is_error=True)
            elif approval := self._approvals.ask(self._conversation, call.name, verdict.arguments):
                try:
                    yield Status(f"Waiting for approval to run {call.name}")
                    yield ToolStart(call.id, call.name, verdict.arguments, approval.id, True)
                    end = await self._execute(call.id, verdict, approval)
                finally:
                    self._approvals.withdraw(approval)
            else:
                yield ToolStart(call.id, call.name, verdict.arguments)
                end = await self._execute(call.id, verdict, None)
            turn.answers[call.id] = end
            yield end

    async def _execute(self, call_id: str, call: Admitted, approval: Approval | None) -> ToolEnd:
        result, is_error = wording.NOT_RUN, True
        # The run stops at its next check, once this call's end is out and on record.
        with suppress(RunCancelledError, DeadlineError), self._bounds:
            if approval is not None and not await self._approvals.wait(approval):
                return ToolEnd(call_id, wording.DECLINED, is_error=True)
            self._bounds.check()
            result = wording.INTERRUPTED
            result, is_error = await run_tool(call.tool, call.arguments)
            self._screen.ran(call, succeeded=not is_error)
        return ToolEnd(call_id, result, is_error)
