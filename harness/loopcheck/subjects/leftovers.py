"""Waits for the threads and tasks that a loop left running, since they may yet run a tool."""

import asyncio
import threading
import time

OWN_TASK = "loopcheck-case"

_POLL = 0.005
# A pool's threads stay when their work is done. The cases that set `expect.watch` cover them.
_NO_LEFTOVERS = ("loopcheck-", "asyncio_", "ThreadPoolExecutor-", "AnyIO worker")


class Leftovers:
    def __init__(self, event_loop: asyncio.AbstractEventLoop) -> None:
        """Whatever is running already is not the loop's."""
        self._event_loop = event_loop
        self._earlier = self._running()

    def wait(self, at_least: float, at_most: float) -> None:
        deadline = time.monotonic() + at_most
        if at_least:
            time.sleep(at_least)
        while self._running() - self._earlier and time.monotonic() < deadline:
            time.sleep(_POLL)

    def _running(self) -> set[object]:
        threads = (t for t in threading.enumerate() if not t.name.startswith(_NO_LEFTOVERS))
        tasks = (t for t in asyncio.all_tasks(self._event_loop) if t.get_name() != OWN_TASK)
        return {*threads, *tasks}
