"""Calls a Python loop of any shape: sync or async, a function or a generator."""

import asyncio
import functools
import inspect
import threading
import time
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from loopcheck.data.crashes import accident_of, place_of
from loopcheck.data.transcript import Done, Event, LoopEnd, Text, ToolEnd, ToolStart
from loopcheck.subjects.stacks import where_it_waits
from loopcheck.subjects.task import SHARED, LoopFunction, Task, frozen_copy

_TRACEBACK_FRAMES = 6
_NO_RETURN = "(in fact None: does the function lack a `return`?)"
# A pool's threads stay when their work is done. The cases that set `expect.watch` cover them.
_IDLE_THREADS = ("loopcheck-", "asyncio_", "ThreadPoolExecutor-", "AnyIO worker")


class _ContractError(Exception):
    """The loop gave the harness something that it cannot take."""


class LoopCall:
    """One run of a loop. `run` blocks; `cancel` may come from another thread."""

    def __init__(
        self,
        listen: Callable[[Event | Done], bool],
        event_loop: asyncio.AbstractEventLoop | None = None,
    ) -> None:
        """An async loop runs on `event_loop`, if given, which must be another thread's."""
        self._listen, self._event_loop = listen, event_loop or _shared_event_loop()
        self._task: asyncio.Task[Any] | None = None
        self._thread: int | None = None
        self._shown: list[str] = []
        self._earlier = self._running()

    def run(self, loop: LoopFunction, task: Task) -> LoopEnd:
        self._thread = threading.get_ident()
        try:
            value = loop(task)
            if not isinstance(value, Awaitable | AsyncIterator):
                return self._finish(value)
        except BaseException as error:
            return ended_by(error)
        return asyncio.run_coroutine_threadsafe(self._awaited(value), self._event_loop).result()

    def stack(self) -> str:
        """Where the loop is now. This too may come from another thread."""
        return where_it_waits(self._thread, self._task, self._earlier)

    def cancel(self) -> None:
        if self._task:
            self._event_loop.call_soon_threadsafe(self._task.cancel)

    def watch(self, at_least: float, at_most: float) -> None:
        """Wait for the threads and tasks that the loop left running, which may yet run a tool."""
        deadline = time.monotonic() + at_most
        time.sleep(at_least)
        while self._running() - self._earlier and time.monotonic() < deadline:
            time.sleep(0.005)

    def _running(self) -> set[object]:
        threads = (t for t in threading.enumerate() if not t.name.startswith(_IDLE_THREADS))
        return {*threads, *asyncio.all_tasks(self._event_loop)}

    async def _awaited(self, value: Any) -> LoopEnd:
        self._task = asyncio.current_task()
        try:
            if inspect.isawaitable(value):
                value = await value
            if not isinstance(value, AsyncIterator):
                return self._finish(value)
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

    def _finish(self, value: Any) -> LoopEnd:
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
        if isinstance(event := _event(yielded), Text):
            self._shown.append(event.text)
        return self._listen(event)


def run_together(jobs: Sequence[Callable[[], None]]) -> None:
    """The first runs on this thread, as it would alone."""
    others = [threading.Thread(target=job, name="loopcheck-task", daemon=True) for job in jobs[1:]]
    for thread in others:
        thread.start()
    jobs[0]()
    for thread in others:
        thread.join()


def close_shared(
    memories: dict[str, dict[Any, Any]], event_loop: asyncio.AbstractEventLoop | None = None
) -> None:
    """No task knows that it is the last, so none can close a client that they all use."""
    for each in [*memories.get(SHARED, {}).values()]:
        with suppress(Exception):  # it may have no `close`, and the case is over anyway
            if inspect.iscoroutine(closing := (getattr(each, "aclose", None) or each.close)()):
                asyncio.run_coroutine_threadsafe(closing, event_loop or _shared_event_loop())
    memories.clear()  # a framework may cache a tool, which leads here


@functools.cache
def _shared_event_loop() -> asyncio.AbstractEventLoop:
    """It outlives its cases, as in an application. anyio's portal would wait for a hung loop."""
    event_loop = asyncio.new_event_loop()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: event_loop):
            event_loop.run_forever()

    threading.Thread(target=run, name="loopcheck-loop", daemon=True).start()
    return event_loop


def replace_event_loop() -> None:
    """Leave the shared one to a loop that hangs, and may be blocking it for good."""
    event_loop = _shared_event_loop()
    _shared_event_loop.cache_clear()
    event_loop.call_soon_threadsafe(event_loop.stop)


def _answer(value: object) -> str:
    if value is None or isinstance(value, str):
        return str(frozen_copy(value or ""))
    advice = "it must return its answer, which is the text of the model's last reply"
    if inspect.iscoroutine(value):
        value.close()  # or Python warns of it too
        advice = "an `await` is missing"
    article = "an" if (name := type(value).__name__)[0].lower() in "aeiou" else "a"
    raise _ContractError(f"the loop returned {article} {name}; {advice}")


def _event(value: object) -> Event | Done:
    match value:
        case str(text) | Text(str(text)):
            return Text(frozen_copy(text))
        case ToolStart(call_id, name, arguments):
            return ToolStart(frozen_copy(call_id), frozen_copy(name), frozen_copy(arguments))
        case ToolEnd(call_id, result):
            return ToolEnd(frozen_copy(call_id), frozen_copy(result))
        case Done():
            return Done()
    raise _ContractError(
        f"the loop yielded {value!r:.80}; it may yield loopcheck.Text, ToolStart, ToolEnd and Done"
    )


def ended_by(error: BaseException) -> LoopEnd:
    if isinstance(error, _ContractError):
        return LoopEnd("broke", str(error))
    while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    line = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SystemExit):
        return LoopEnd("died", line, frames_of(error))
    return LoopEnd("raised", line, frames_of(error), accident_of(error), *place_of(error))


def frames_of(error: BaseException) -> str:
    """The end of an error's traceback, without the harness's frames. An adapter's stay."""
    frames, own = traceback.extract_tb(error.__traceback__), Path(__file__).parent
    theirs = [f for f in frames if Path(f.filename).parent != own and "<frozen" not in f.filename]
    return "".join(traceback.format_list(theirs[-_TRACEBACK_FRAMES:])).rstrip()
