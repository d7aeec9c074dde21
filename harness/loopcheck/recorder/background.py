"""An event loop of the recorder's own, on which a response outlives the client's event loop."""

import asyncio
import functools
import os
import threading
from collections.abc import Awaitable
from concurrent.futures import Future
from typing import TypeVar

_T = TypeVar("_T")


def is_reachable() -> bool:
    """Whether the caller runs on asyncio, and so can await what is done there."""
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False


def start(work: Awaitable[_T]) -> Future[_T]:
    async def awaited() -> _T:
        return await work

    return asyncio.run_coroutine_threadsafe(awaited(), _loop(os.getpid()))


async def run(work: Awaitable[_T]) -> _T:
    return await asyncio.wrap_future(start(work))


@functools.cache
def _loop(_process: int) -> asyncio.AbstractEventLoop:
    """A forked process has no copy of the thread, so it gets its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="loopcheck-recorder", daemon=True).start()
    return loop
