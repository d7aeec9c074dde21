"""These releases have no way to stop a run but asyncio's own."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import loopcheck


async def unless_cancelled(task: loopcheck.Task, run: Coroutine[Any, Any, Any]) -> Any:
    running = asyncio.create_task(run)
    task.cancel.add_callback(lambda: running.get_loop().call_soon_threadsafe(running.cancel))
    await asyncio.wait([running])
    if running.cancelled():
        raise RuntimeError("the run was cancelled")
    return running.result()
