"""The user's stop button."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress


class Cancel(threading.Event):
    """An event that can also be passed on, to a framework with a stop signal of its own."""

    def __init__(self) -> None:
        super().__init__()
        self._pressed = Future[None]()

    def set(self) -> None:
        super().set()
        with suppress(InvalidStateError):
            self._pressed.set_result(None)

    def add_callback(self, callback: Callable[[], object]) -> None:
        """It is called at once if the event is set, and otherwise on the thread that sets it.

        A thread that waits for the event may wake too late, after the loop has gone on.
        """
        self._pressed.add_done_callback(lambda _: callback())
