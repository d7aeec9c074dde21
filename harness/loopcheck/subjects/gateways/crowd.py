"""Lets cases play side by side, or one of them alone."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Crowd:
    def __init__(self) -> None:
        self._door, self._changed, self._playing = threading.Lock(), threading.Condition(), 0

    @contextmanager
    def joined(self) -> Iterator[None]:
        with self._door, self._changed:
            self._playing += 1
        try:
            yield
        finally:
            with self._changed:
                self._playing -= 1
                self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Once the others have ended. No further one starts in the meantime."""
        with self._door:
            with self._changed:
                self._changed.wait_for(lambda: not self._playing)
            yield
