"""What a probe may spend. A request is paid for in full before it is sent."""

from dataclasses import asdict, dataclass
from time import monotonic

from loopcheck.data.display import count
from loopcheck.data.errors import LoopcheckError


class StoppedError(Exception):
    """The probe must not send this request. The message says why."""


@dataclass
class Budget:
    max_requests: int = 150
    max_tokens: int = 200_000  # in and out together
    max_seconds: float = 600.0
    reply_tokens: int = 1024  # the token limit that each request sets
    reply_seconds: float = 60.0

    def __post_init__(self) -> None:
        for name, cap in asdict(self).items():
            if not 0 < cap < float("inf"):
                raise LoopcheckError(f"the cap {name} must be a number above 0")
        self.requests = self.tokens = 0
        self._started = self._quiet_until = monotonic()

    def caps(self) -> str:
        return (
            f"{count(self.max_requests, 'request')}, {count(self.max_tokens, 'token')} and "
            f"{self.max_seconds:g} s in all; {count(self.reply_tokens, 'token')} and "
            f"{self.reply_seconds:g} s a reply"
        )

    def spent(self) -> str:
        requests, tokens = count(self.requests, "request"), count(self.tokens, "token")
        return f"{requests}, about {tokens} and {monotonic() - self._started:.0f} s"

    def seconds_left(self) -> float:
        return self.max_seconds - (monotonic() - self._started)

    def back_off(self, seconds: float) -> None:
        self._quiet_until = max(self._quiet_until, monotonic() + seconds)

    def reserve(self, tokens: int, requests: int) -> float:
        """Gives the seconds to pause first. Raises `StoppedError` where it would pass a cap."""
        pause = max(0.0, self._quiet_until - monotonic())
        if self.seconds_left() <= 0:
            raise self.out_of_time()
        if pause >= self.seconds_left():
            raise StoppedError("the server asks for a pause that ends after the cap on time")
        if self.requests + requests > self.max_requests:
            raise StoppedError(f"the cap of {count(self.max_requests, 'request')} is reached")
        if self.tokens + tokens > self.max_tokens:
            raise StoppedError(f"the cap of {count(self.max_tokens, 'token')} leaves no room")
        self.requests += requests
        self.tokens += tokens
        return pause

    def out_of_time(self) -> StoppedError:
        return StoppedError(f"the cap of {self.max_seconds:g} s is reached")
