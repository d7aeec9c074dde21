"""A tool, and how one call to it is run."""

import asyncio
import contextvars
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from loopcheck.data.conversation import ToolSpec
from loopcheck.data.jsontext import JSONObject, copied, dumps
from loopcheck.reference import wording


@dataclass(frozen=True)
class Tool:
    name: str
    function: Callable[[JSONObject], Any]  # sync or async; gives a string or a JSON value
    description: str = ""
    parameters: JSONObject = field(default_factory=lambda: {"type": "object", "properties": {}})
    _: KW_ONLY
    timeout: float | None = None  # seconds for one call
    one_shot: bool = False  # withdraw it once it has succeeded
    announce: bool = False  # emit `ToolPending` while its arguments are still arriving

    @cached_property
    def spec(self) -> ToolSpec:
        return ToolSpec(self.name, self.description, self.parameters)


async def run_tool(tool: Tool, arguments: JSONObject) -> tuple[str, bool]:
    """What to tell the model, and whether that is an error."""
    arguments = copied(arguments)  # whatever the tool does to them, the replay is the model's
    try:
        async with asyncio.timeout(tool.timeout) as timer:
            if inspect.iscoroutinefunction(tool.function):
                value = tool.function(arguments)
            else:
                value = await _in_thread(tool, arguments)
            if inspect.isawaitable(value):
                value = await value
        return value if isinstance(value, str) else dumps(value), False
    except Exception as error:
        if tool.timeout is not None and timer.expired():
            return wording.timed_out(tool.timeout), True
        return wording.failed(error), True


async def _in_thread(tool: Tool, arguments: JSONObject) -> object:
    """Not `asyncio.to_thread`: its workers outlive the run, and a hung one blocks the exit."""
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
