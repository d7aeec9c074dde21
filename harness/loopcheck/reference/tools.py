"""A tool, and how one call to it is run."""

import asyncio
import contextvars
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from loopcheck.data.jsontext import JSONObject, dumps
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


async def run_tool(tool: Tool, arguments: JSONObject) -> tuple[str, bool]:
    """What to tell the model, and whether that is an error."""
    arguments = deepcopy(arguments)  # whatever the tool does to them, the replay is the model's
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
        if timer.expired():
            return wording.TIMED_OUT.format(tool.timeout), True
        return wording.FAILED.format(type(error).__name__, error), True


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
