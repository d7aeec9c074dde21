"""Searches generated requests for a new fault, and shrinks it for as long as the budget lasts."""

from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import replace
from functools import partial

import hypothesis

from loopcheck.data.conversation import Request
from loopcheck.runner.probe.budget import StoppedError
from loopcheck.runner.probe.client import Client
from loopcheck.runner.probe.requests import requests
from loopcheck.runner.probe.trial import Trial

_SHRINK_REQUESTS = 40


class _FoundError(Exception):
    """Tells Hypothesis that this request shows the fault."""


class _Halt(BaseException):
    """Not an `Exception`, which Hypothesis would take for a failure to shrink."""


class Search:
    def __init__(self, client: Client, known: Set[str], spare_requests: int) -> None:
        """`known` rules are passed over. Shrinking leaves `spare_requests` for repeats."""
        self.smallest: tuple[Callable[[Trial], object], Trial] | None = None
        self.tried = 0
        self.unclear = 0  # requests that were turned down, or broke a known rule
        self.stopped = ""
        self._client = client
        self._known = known
        self._spare = spare_requests
        self._rule: str | None = None  # the one being shrunk
        self._last_request = 0  # the budget's count at which shrinking ends
        # Each request is sent once, which also hides the provider's randomness from Hypothesis.
        self._shows: dict[str, bool] = {}

    def run(self, examples: int, seed: int) -> None:
        target = self._client.target

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=examples,
            database=None,
            deadline=None,
            derandomize=False,
            phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(requests(target.profile))
        def search(request: Request) -> None:
            if not target.expresses(request):
                request = replace(request, parallel_calls=None)
            if (key := repr(request)) not in self._shows:
                self._shows[key] = self._try(request)
            if self._shows[key]:
                raise _FoundError

        with suppress(_FoundError, _Halt):
            search()

    def _try(self, request: Request) -> bool:
        budget = self._client.budget
        if self._rule and budget.requests >= self._last_request:
            raise _Halt
        # Servers take different parts of JSON Schema, and may say so.
        play = partial(Trial.ask, request=request, refusal=None)
        try:
            exchange = play(trial := Trial(self._client))
        except StoppedError as stop:
            self.stopped = str(stop)
            raise _Halt from None
        self.tried += 1
        self.unclear += bool(trial.errors or exchange.failed)
        if self._rule is None and (new := trial.rules - self._known):
            self._rule = min(new & trial.errors or new)
            last = budget.caps.requests - self._spare
            self._last_request = min(budget.requests + _SHRINK_REQUESTS, last)
        if self._rule not in trial.rules:
            return False
        if self.smallest is None or _size(trial) <= _size(self.smallest[1]):
            self.smallest = play, trial
        return True


def _size(trial: Trial) -> int:
    return len(trial.exchanges[0].request_body or b"")
