"""Calls a Python loop of any shape: sync or async, a function or a generator."""

import asyncio
import inspect
import threading
import traceback
from collections.abc import AsyncIterator, Awaitable, Iterator
from pathlib import Path
from typing import Any

from loopcheck.data.conduct import LoopEnd
from loopcheck.data.crashes import accident_of
from loopcheck.data.events import Event, Text, ToolEnd, ToolStart
from loopcheck.subjects.base import Assignment, Host
from loopcheck.subjects.leftovers import OWN_TASK, Leftovers
from loopcheck.subjects.task import LoopFunction
from loopcheck.subjects.tasks import build_task, frozen_copy

_TRACEBACK_FRAMES = 6
_NO_RETURN = "(in fact None: does the function lack a `return`?)"


class EventLoopThread:
    """An event loop that outlives its cases, as it would in an application."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self._run, name="loopcheck-loop", daemon=True).start()

    def close(self) -> None:
        self.loop.call_soon_threadsafe(self.loop.stop)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop):
            self.loop.run_forever()


class _ContractError(Exception):
    """The loop gave the harness something that it cannot take."""


class Performance:
    """One run of a loop. `run` blocks; `cancel` may come from another thread."""

    def __init__(
        self,
        function: LoopFunction,
        assignment: Assignment,
        host: Host,
        event_loop: asyncio.AbstractEventLoop,
    ) -> None:
        self._function = function
        self._assignment = assignment
        self._host = host
        self._event_loop = event_loop
        self._task: asyncio.Task[Any] | None = None
        self._shown: list[str] = []
        self._leftovers = Leftovers(event_loop)

    def run(self) -> LoopEnd:
        try:
            value = self._function(build_task(self._assignment, self._host))
            if not isinstance(value, Awaitable | AsyncIterator):
                return self._settled(value)
        except BaseException as error:
            return ended_by(error)
        return asyncio.run_coroutine_threadsafe(self._awaited(value), self._event_loop).result()

    def watch(self) -> None:
        """Once the loop has ended, give what it left behind the time to show itself."""
        self._leftovers.wait(self._assignment.watch, self._assignment.longest_watch)

    def cancel(self) -> None:
        if self._task:
            self._event_loop.call_soon_threadsafe(self._task.cancel)

    async def _awaited(self, value: Any) -> LoopEnd:
        self._task = asyncio.current_task()
        if self._task:
            self._task.set_name(OWN_TASK)
        try:
            if inspect.isawaitable(value):
                value = await value
            if not isinstance(value, AsyncIterator):
                return self._settled(value)
            try:
                async for event in value:
                    if self._closes_at(event):
                        return LoopEnd("closed", "".join(self._shown))
            finally:
                if close := getattr(value, "aclose", None):
                    await close()
            return LoopEnd("returned", "".join(self._shown))
        except BaseException as error:
            return ended_by(error)

    def _settled(self, value: Any) -> LoopEnd:
        if not isinstance(value, Iterator):
            return LoopEnd("returned", _answer(value), _NO_RETURN if value is None else "")
        try:
            while not self._closes_at(next(value)):
                pass
            return LoopEnd("closed", "".join(self._shown))
        except StopIteration as stop:
            return LoopEnd("returned", "".join(self._shown) or _answer(stop.value))
        finally:
            if close := getattr(value, "close", None):
                close()

    def _closes_at(self, yielded: object) -> bool:
        """Pass an event on, and say whether the user closes the events here."""
        event = _event(yielded)
        if isinstance(event, Text):
            self._shown.append(event.text)
        self._host.listen(event)
        close_at = self._assignment.close_at
        return close_at == "first-event" or (close_at is not None and isinstance(event, ToolStart))


def _answer(value: object) -> str:
    if value is None or isinstance(value, str):
        return str(frozen_copy(value or ""))
    raise _ContractError(f"the loop returned a {type(value).__name__}; it must return its answer")


def _event(value: object) -> Event:
    match value:
        case str(text) | Text(str(text)):
            return Text(frozen_copy(text))
        case ToolStart(call_id, name, arguments):
            return ToolStart(frozen_copy(call_id), frozen_copy(name), frozen_copy(arguments))
        case ToolEnd(call_id, result):
            return ToolEnd(frozen_copy(call_id), frozen_copy(result))
    raise _ContractError(
        f"the loop yielded {value!r:.80}; it may yield loopcheck.Text, ToolStart and ToolEnd"
    )


def ended_by(error: BaseException) -> LoopEnd:
    if isinstance(error, _ContractError):
        return LoopEnd("broke", str(error))
    while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    line = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SystemExit):
        return LoopEnd("died", line, frames_of(error))
    return LoopEnd("raised", line, frames_of(error), accident_of(error))


def frames_of(error: BaseException) -> str:
    """The end of an error's traceback, without the subjects' own frames."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent != Path(__file__).parent and "<frozen" not in frame.filename
    ]
    return "".join(traceback.format_list(frames[-_TRACEBACK_FRAMES:])).rstrip()
