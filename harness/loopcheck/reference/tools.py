"""The tools of a run: which are on offer, whether a call may run, and how it is run."""

import asyncio
import contextvars
import inspect
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from loopcheck.data.conversation import Call
from loopcheck.data.jsontext import JSONObject, canonical, dumps
from loopcheck.data.results import Image
from loopcheck.data.schemas import misfit
from loopcheck.data.text import show
from loopcheck.reference import wording
from loopcheck.reference.settings import Options

_REPEATS_BEFORE_CLOSING = 2  # turns with a duplicate, since the last execution


@dataclass(frozen=True)
class Tool:
    name: str
    function: Callable[[JSONObject], Any]  # sync or async; gives a JSON value or an `Image`
    description: str = ""
    parameters: JSONObject = field(default_factory=lambda: {"type": "object", "properties": {}})
    _: KW_ONLY
    timeout: float | None = None  # seconds for one call
    one_shot: bool = False  # withdraw it once it has succeeded
    announce: bool = False  # emit `ToolPending` while its arguments are still arriving


class CallResult(NamedTuple):
    """What the model is told of a call."""

    text: str
    is_error: bool = True
    skipped: bool = False  # the call has no events, and `text` is a note in place of a result
    image: Image | None = None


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
        # Why all tools are withdrawn for good, once they are.
        self._closed = wording.BUDGET_SPENT if options.budget == 0 else None
        self.closed_turns = 0  # how many have begun since

    def begin_turn(self) -> dict[str, Tool]:
        """Gives the tools that `tool_choice` lets run."""
        if self._closed:
            self.tools, self.closed_turns = {}, self.closed_turns + 1
        return {name: tool for name, tool in self.tools.items() if self._chosen(name)}

    def refusal(self, call: Call) -> CallResult | None:
        """Why `call` may not run, if it may not."""
        name = show(call.name)
        if self._closed:
            return CallResult(self._closed, skipped=True)
        if call.name in self._used_up:
            return CallResult(wording.ALREADY_USED.format(name), skipped=True)
        # A server puts a function that is in no namespace in the default one, or one of its name.
        if call.namespace not in (None, "functions", call.name):
            return CallResult(wording.NOT_OFFERED.format(show(f"{call.namespace}.{call.name}")))
        if call.name not in self.tools or not self._chosen(call.name):
            return CallResult(wording.NOT_OFFERED.format(name), skipped=self._options.notes)
        if call.arguments is None:
            problem: str | None = call.problem or "they are not a JSON object"
        else:
            problem = misfit(call.arguments, self.tools[call.name].parameters)
        if problem:
            return CallResult(wording.BAD_ARGUMENTS.format(problem))
        if self._options.dedupe and (call.name, canonical(call.arguments)) in self._succeeded:
            self._repeated = True
            return CallResult(wording.DUPLICATE.format(name), skipped=True)
        return None

    async def run(self, call: Call) -> CallResult:
        """Any execution spends budget, but only a success makes a duplicate."""
        tool = self.tools[call.name]
        # Whatever the tool does to its arguments, the replay is the model's.
        result = await _run_tool(tool, deepcopy(call.arguments or {}))
        self._executions += 1
        self._repeating_turns = 0
        if tool.one_shot and not result.is_error:
            self._used_up.add(self.tools.pop(tool.name).name)
        if self._options.dedupe and not result.is_error:
            self._succeeded.add((call.name, canonical(call.arguments)))
        if self._executions == self._options.budget:
            self._closed = wording.BUDGET_SPENT
        return result

    def end_turn(self, calls: Sequence[Call]) -> str | None:
        """Take stock after a turn's calls. Gives a note where the turn closed the tools."""
        if any(self._chosen(call.name) for call in calls):
            self.choice = None  # a choice that stayed forced would never let the model answer
        self._repeating_turns += self._repeated
        self._repeated = False
        if not self._closed and self._repeating_turns >= _REPEATS_BEFORE_CLOSING:
            self._closed = wording.ANSWER_NOW
        return None if self.closed_turns else self._closed

    def _chosen(self, name: str) -> bool:
        if self.choice and self.choice.mode == "named":
            return self.choice.name == name
        return not self.choice or self.choice.mode != "none"


async def _run_tool(tool: Tool, arguments: JSONObject) -> CallResult:
    try:
        async with asyncio.timeout(tool.timeout) as timer:
            if inspect.iscoroutinefunction(tool.function):
                value = tool.function(arguments)
            else:
                value = await _in_thread(tool, arguments)
            if inspect.isawaitable(value):
                value = await value
        if isinstance(value, Image):
            return CallResult(wording.IMAGE, is_error=False, image=value)
        return CallResult(value if isinstance(value, str) else dumps(value), is_error=False)
    except (Exception, asyncio.CancelledError) as error:
        # A tool may cancel itself. That ends the run only if the run's own task was cancelled.
        if (
            not isinstance(error, Exception)
            and (task := asyncio.current_task())
            and task.cancelling()
        ):
            raise
        if timer.expired():
            return CallResult(wording.TIMED_OUT.format(tool.timeout))
        return CallResult(wording.FAILED.format(type(error).__name__, error))


async def _in_thread(tool: Tool, arguments: JSONObject) -> object:
    """Not `asyncio.to_thread`, which cannot abandon a hung tool: it would block the exit."""
    ended: Future[tuple[object, BaseException | None]] = Future()
    ended.set_running_or_notify_cancel()

    def work() -> None:
        try:
            ended.set_result((tool.function(arguments), None))
        except BaseException as error:  # as a value, since a future cannot carry StopIteration
            ended.set_result((None, error))

    context = contextvars.copy_context()
    thread = threading.Thread(target=context.run, args=(work,), name=tool.name, daemon=True)
    thread.start()
    value, error = await asyncio.wrap_future(ended)
    thread.join()
    if error is not None:
        raise error
    return value
