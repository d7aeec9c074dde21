"""Which tools are on offer, and whether a call may run: budget, duplicates, one-shot tools."""

from collections.abc import Sequence
from typing import NamedTuple

from loopcheck.data.conversation import Call
from loopcheck.data.jsontext import canonical
from loopcheck.data.schemas import misfit
from loopcheck.data.text import show
from loopcheck.reference import wording
from loopcheck.reference.settings import Options
from loopcheck.reference.tools import Tool

_REPEATS_BEFORE_CLOSING = 2  # turns with a duplicate, since the last execution
_TURNS_AFTER_CLOSING = 2  # one to answer in, and one more if the model calls a tool instead


class CallResult(NamedTuple):
    """What the model is told of a call."""

    text: str
    is_error: bool = True
    skipped: bool = False  # the call has no events, and `text` is a note in place of a result


class ToolOffer:
    """The tools of one run, as they are used up and withdrawn."""

    def __init__(self, tools: Sequence[Tool], options: Options) -> None:
        self.tools = {tool.name: tool for tool in tools}  # those that the next request lists
        self.choice = options.tool_choice
        self._options = options
        self._executions = 0
        self._succeeded: set[tuple[str, str]] = set()
        self._used_up: set[str] = set()
        self._repeated = False  # in this turn
        self._repeating_turns = 0
        self._closed: str | None = None  # why all tools are withdrawn for good, once they are
        self._closed_turns = 0
        if options.budget == 0:
            self._close(wording.BUDGET_SPENT)

    @property
    def is_last_chance(self) -> bool:
        """The model has had its turns to answer without tools."""
        return self._closed_turns >= _TURNS_AFTER_CLOSING

    def begin_turn(self) -> dict[str, Tool]:
        """Gives the tools that `tool_choice` lets run."""
        self._closed_turns += bool(self._closed)
        return {name: tool for name, tool in self.tools.items() if self._chosen(name)}

    def refusal(self, call: Call) -> CallResult | None:
        """Why `call` may not run, if it may not."""
        name = show(call.name)
        if self._closed:
            return CallResult(self._closed, skipped=True)
        if call.name in self._used_up:
            return CallResult(wording.ALREADY_USED.format(name), skipped=True)
        if call.name not in self.tools or not self._chosen(call.name):
            return CallResult(wording.NOT_OFFERED.format(name), skipped=self._options.notes)
        if call.arguments is None:
            return CallResult(
                wording.BAD_ARGUMENTS.format(call.problem or "they are not a JSON object")
            )
        if problem := misfit(call.arguments, self.tools[call.name].parameters):
            return CallResult(wording.BAD_ARGUMENTS.format(problem))
        if self._options.dedupe and (call.name, canonical(call.arguments)) in self._succeeded:
            self._repeated = True
            return CallResult(wording.DUPLICATE.format(name), skipped=True)
        return None

    def ran(self, call: Call, *, succeeded: bool) -> None:
        """Any execution spends budget, but only a success makes a duplicate."""
        self._executions += 1
        self._repeating_turns = 0
        if succeeded and self.tools[call.name].one_shot:
            self._used_up.add(self.tools.pop(call.name).name)
        if succeeded and self._options.dedupe:
            self._succeeded.add((call.name, canonical(call.arguments)))
        if self._executions == self._options.budget:
            self._close(wording.BUDGET_SPENT)

    def end_turn(self, calls: Sequence[Call]) -> str | None:
        """Take stock after a turn's calls. Gives a note where the turn closed the tools."""
        if any(self._chosen(call.name) for call in calls):
            self.choice = None  # a choice that stayed forced would never let the model answer
        self._repeating_turns += self._repeated
        self._repeated = False
        if not self._closed and self._repeating_turns >= _REPEATS_BEFORE_CLOSING:
            self._close(wording.ANSWER_NOW)
        return None if self._closed_turns else self._closed

    def _close(self, note: str) -> None:
        self._closed, self.tools = note, {}

    def _chosen(self, name: str) -> bool:
        if self.choice and self.choice.mode == "named":
            return self.choice.name == name
        return not self.choice or self.choice.mode != "none"
