"""Says where a loop that hangs is waiting: in its own thread, its tasks and its other threads."""

import asyncio
import gc
import inspect
import sys
import sysconfig
import threading
import traceback
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import dropwhile, groupby
from pathlib import Path
from types import FrameType

_PACKAGE = Path(__file__).parents[1]
_LOOPS = (_PACKAGE / "subjects" / "adapters", _PACKAGE / "reference")  # ours, but under test
_STANDARD = sysconfig.get_path("stdlib")
_POOLS = ("asyncio_", "ThreadPoolExecutor-", "AnyIO worker")
_MOST_FRAMES = 10
_MOST_STACKS = 3


def where_it_waits(
    thread: int | None, task: "asyncio.Task[object] | None", earlier: Collection[object]
) -> str:
    """`thread` called the loop and `task` awaits it. `earlier` tasks and threads are not its."""
    tops = sys._current_frames()
    threads = {each.ident: _calls(tops.get(each.ident or 0)) for each in threading.enumerate()}
    stacks = [("the loop waits at", _awaits(task, threads) if task else threads.get(thread, []))]
    for other in threading.enumerate():
        is_pooled, calls = other.name.startswith(_POOLS), threads.get(other.ident, [])
        is_new = other not in earlier and not other.name.startswith("loopcheck-")
        is_busy = any(_library(frame) not in ("", "anyio") for frame in calls)
        if other.ident != thread and (is_busy if is_pooled else is_new):
            stacks.append(("a thread of the loop waits at", calls))
    # A sync loop may run an event loop of its own.
    running = (frame for _, calls in stacks for frame in calls)
    owners = [each.f_locals.get("self") for each in running if each.f_code.co_name == "run_forever"]
    for owner in dict.fromkeys([task and task.get_loop(), *owners]):
        if isinstance(owner, asyncio.AbstractEventLoop):
            tasks = (t for t in asyncio.all_tasks(owner) if t is not task and t not in earlier)
            in_order = sorted(tasks, key=lambda each: (len(each.get_name()), each.get_name()))
            stacks += [("a task of the loop waits at", _awaits(t, threads)) for t in in_order]
    # A framework may keep many tasks of its own, and the user's code is the likelier place.
    stacks[1:] = sorted(stacks[1:], key=lambda each: not any(map(_is_the_users, each[1])))
    shown = Counter((title, text) for title, frames in stacks if (text := _shown(frames)))
    parts = [
        f"{title}{f' ({times} times)' if times > 1 else ''}:\n{text}"
        for (title, text), times in shown.items()
    ]
    more = [f"and {len(parts) - _MOST_STACKS} more"] if parts[_MOST_STACKS:] else []
    return "\n".join(parts[:_MOST_STACKS] + more)


def _calls(top: FrameType | None) -> list[FrameType]:
    return [frame for frame, _ in traceback.walk_stack(top)][::-1] if top else []


def _awaits(
    task: "asyncio.Task[object]", threads: dict[int | None, list[FrameType]]
) -> list[FrameType]:
    chain = list(_suspended(task.get_coro()))
    # One that blocks its event loop is not suspended, and is on that thread's stack.
    for calls in threads.values():
        if chain and chain[0] in calls:
            return calls[calls.index(chain[0]) :]
    return chain


def _suspended(awaited: object) -> Iterator[FrameType]:
    for kind, link in ("cr", "cr_await"), ("ag", "ag_await"), ("gi", "gi_yieldfrom"):
        if frame := getattr(awaited, f"{kind}_frame", None):
            yield frame
            yield from _suspended(getattr(awaited, link))
            return
    # What `async for` and `__await__` wait on has no attribute that leads to its generator.
    for inner in [] if asyncio.isfuture(awaited) else gc.get_referents(awaited)[:1]:
        if inspect.isasyncgen(inner) or inspect.iscoroutine(inner):
            yield from _suspended(inner)


def _library(frame: FrameType) -> str | None:
    """The installed package that a frame is in: empty for Python's own, None for the user's."""
    file = frame.f_code.co_filename
    if "site-packages" in file or "dist-packages" in file:
        return str(frame.f_globals.get("__name__")).partition(".")[0]
    return "" if file.startswith((_STANDARD, "<frozen")) else None


def _is_harness(frame: FrameType) -> bool:
    file = Path(frame.f_code.co_filename)
    return file.is_relative_to(_PACKAGE) and not any(map(file.is_relative_to, _LOOPS))


def _is_the_users(frame: FrameType) -> bool:
    return _library(frame) is None and not _is_harness(frame)


def _shown(frames: list[FrameType]) -> str:
    """The user's frames, and the last of each stretch in a library."""
    theirs = (frame for frame in frames if not _is_harness(frame))
    kept: list[FrameType] = []
    for library, stretch in groupby(dropwhile(lambda each: _library(each) == "", theirs), _library):
        kept += list(stretch)[0 if library is None else -1 :]
    if len(kept) > _MOST_FRAMES:
        kept[3 : 3 - _MOST_FRAMES] = []
    summary = traceback.StackSummary.extract((frame, frame.f_lineno) for frame in kept)
    return "".join(summary.format()).rstrip()
