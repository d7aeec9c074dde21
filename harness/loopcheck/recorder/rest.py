"""How long to go on reading a response whose client has gone.

A loop that crashes on one event hangs up. Once it is fixed, it needs the rest of that response.
"""

import time
from collections.abc import Iterator

from loopcheck.recorder.capture import Capture

SECONDS = 30.0
SILENCE = 10.0
_AFTER_LAST_EVENT = 0.25


def is_wanted(capture: Capture) -> bool:
    return not capture.overflowed and capture.ending_if_left() != "clean"


def waits(capture: Capture) -> Iterator[float]:
    """How long to wait for each further read, until the time or the room is used up."""
    end = time.monotonic() + SECONDS
    while not capture.overflowed and (left := end - time.monotonic()) > 0:
        yield min(left, _AFTER_LAST_EVENT if capture.said_all else SILENCE)
