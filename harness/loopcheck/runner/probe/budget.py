"""What a probe may spend. A request is paid for in full before it is sent."""

import time
from collections.abc import Callable
from dataclasses import dataclass, fields

from loopcheck.data.display import count
from loopcheck.data.errors import LoopcheckError


class StoppedError(Exception):
    """The probe must not send this request. The message says why."""


@dataclass(frozen=True)
class Caps:
    requests: int = 150
    tokens: int = 200_000  # in and out together
    seconds: float = 600.0
    reply_tokens: int = 1024  # the token limit that each request sets
    reply_seconds: float = 60.0

    def __post_init__(self) -> None:
        for cap in fields(self):
            if not 0 < getattr(self, cap.name) < float("inf"):
                raise LoopcheckError(f"the cap on {cap.name} must be a number above 0")

    def __str__(self) -> str:
        return (
            f"{count(self.requests, 'request')}, {count(self.tokens, 'token')} and "
            f"{self.seconds:g} s in all; {count(self.reply_tokens, 'token')} and "
            f"{self.reply_seconds:g} s a reply"
        )


class Budget:
    def __init__(self, caps: Caps, clock: Callable[[], float] = time.monotonic) -> None:
        self.caps = caps
        self.requests = 0
        self.tokens = 0
        self._clock = clock
        self._started = clock()
        self._quiet_until = self._started

    @property
    def seconds_left(self) -> float:
        return self.caps.seconds - (self._clock() - self._started)

    @property
    def pause(self) -> float:
        """How much longer the server wants to be left alone."""
        return max(0.0, self._quiet_until - self._clock())

    def back_off(self, seconds: float) -> None:
        self._quiet_until = max(self._quiet_until, self._clock() + seconds)

    def reserve(self, tokens: int, requests: int = 1) -> None:
        """Raises `StoppedError` where that would pass a cap."""
        if (left := self.seconds_left) <= 0:
            raise self.out_of_time()
        if self.pause >= left:
            raise StoppedError("the server asks for a pause that ends after the cap on time")
        if self.requests + requests > self.caps.requests:
            raise StoppedError(f"the cap of {count(self.caps.requests, 'request')} is reached")
        if self.tokens + tokens > self.caps.tokens:
            raise StoppedError(f"the cap of {count(self.caps.tokens, 'token')} leaves no room")
        self.requests += requests
        self.tokens += tokens

    def settle(self, reserved: int, used: int) -> None:
        self.tokens += used - reserved

    def out_of_time(self) -> StoppedError:
        return StoppedError(f"the cap of {self.caps.seconds:g} s is reached")

    def __str__(self) -> str:
        seconds = self.caps.seconds - self.seconds_left
        return (
            f"{count(self.requests, 'request')}, about {count(self.tokens, 'token')} "
            f"and {seconds:.0f} s"
        )
