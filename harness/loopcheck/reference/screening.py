"""Which tools are on offer, and whether a call may run: budget, duplicates, one-shot tools."""

from collections.abc import Sequence
from dataclasses import dataclass

from loopcheck.data.conversation import Call, ToolChoice
from loopcheck.data.jsontext import JSONObject, canonical
from loopcheck.data.schemas import misfit
from loopcheck.reference import wording
from loopcheck.reference.options import Options
from loopcheck.reference.tools import Tool

_REPEATS_BEFORE_CLOSING = 2  # turns with a duplicate, since the last execution
_TURNS_AFTER_CLOSING = 2  # one to answer in, and one more if the model calls a tool instead


@dataclass(frozen=True, slots=True)
class Admitted:
    tool: Tool
    arguments: JSONObject


@dataclass(frozen=True, slots=True)
class Rejected:
    """The call is shown, and gets an error result."""

    reason: str


@dataclass(frozen=True, slots=True)
class Skipped:
    """The call is invisible, and the model gets a note."""

    note: str


class Screen:
    def __init__(self, tools: Sequence[Tool], options: Options) -> None:
        self._options = options
        self._tools = {tool.name: tool for tool in tools}
        self._choice = options.tool_choice
        self._executions = 0
        self._succeeded: set[tuple[str, str]] = set()
        self._used_up: set[str] = set()
        self._repeated = False  # in this turn
        self._repeating_turns = 0
        # Why all tools are withdrawn for good, once they are.
        self._closed = wording.BUDGET_SPENT if options.budget == 0 else None
        self._closed_turns = 0

    @property
    def offered(self) -> list[Tool]:
        """The tools that the next request lists."""
        if self._closed:
            return []
        return [tool for tool in self._tools.values() if tool.name not in self._used_up]

    @property
    def runnable(self) -> dict[str, Tool]:
        """Those of them that `tool_choice` lets run."""
        return {tool.name: tool for tool in self.offered if self._chosen(tool.name)}

    @property
    def choice(self) -> ToolChoice | None:
        return self._choice if self.offered else None

    @property
    def out_of_patience(self) -> bool:
        """The model has had its chances to answer without tools."""
        return self._closed_turns >= _TURNS_AFTER_CLOSING

    def judge(self, call: Call) -> Admitted | Rejected | Skipped:
        if self._closed:
            return Skipped(self._closed)
        if call.name in self._used_up:
            return Skipped(wording.already_used(call.name))
        tool = self._tools.get(call.name)
        if tool is None or not self._chosen(call.name):
            reason = wording.not_offered(call.name)
            return Skipped(reason) if self._options.notes else Rejected(reason)
        if call.arguments is None:
            return Rejected(wording.bad_arguments(call.problem or "they are not a JSON object"))
        if problem := misfit(call.arguments, tool.parameters):
            return Rejected(wording.bad_arguments(problem))
        if self._options.dedupe and (call.name, canonical(call.arguments)) in self._succeeded:
            self._repeated = True
            return Skipped(wording.duplicate(call.name))
        return Admitted(tool, call.arguments)

    def ran(self, call: Admitted, *, succeeded: bool) -> None:
        """Any execution spends budget, but only a success makes a duplicate."""
        self._executions += 1
        self._repeating_turns = 0
        if self._executions == self._options.budget:
            self._closed = wording.BUDGET_SPENT
        if succeeded and call.tool.one_shot:
            self._used_up.add(call.tool.name)
        if succeeded and self._options.dedupe:
            self._succeeded.add((call.tool.name, canonical(call.arguments)))

    def begin_turn(self) -> None:
        if self._closed:
            self._closed_turns += 1

    def end_turn(self, calls: Sequence[Call]) -> str | None:
        """Take stock after a turn's calls. Gives a note where the turn closed the tools."""
        if any(self._chosen(call.name) for call in calls):
            self._choice = None  # a choice that stayed forced would never let the model answer
        self._repeating_turns += self._repeated
        self._repeated = False
        if not self._closed and self._repeating_turns >= _REPEATS_BEFORE_CLOSING:
            self._closed = wording.ANSWER_NOW
        return None if self._closed_turns else self._closed

    def _chosen(self, name: str) -> bool:
        if self._choice is None:
            return True
        if self._choice.mode == "named":
            return self._choice.name == name
        return self._choice.mode != "none"
