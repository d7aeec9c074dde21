"""A probe of one provider: first contact, then scenarios, each tried again where it finds fault."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from loopcheck.data.display import count
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.results import CaseResult
from loopcheck.runner.probe.budget import Budget, Caps, StoppedError
from loopcheck.runner.probe.client import Client
from loopcheck.runner.probe.contact import first_contact
from loopcheck.runner.probe.faults import Reporter
from loopcheck.runner.probe.target import Target
from loopcheck.runner.probe.trial import Scenario, Trial
from loopcheck.traffic.redaction.redactor import Redactor

DEFAULT_OUT = "loopcheck-faults"
EXAMPLES = 20
TRIES = 3
GENERATED = "generated/requests"
_GENERATED_TITLE = "Generated tools, prompts, histories and options"


class Probe:
    def __init__(
        self,
        target: Target,
        caps: Caps | None = None,
        *,
        out: Path | None = None,
        tries: int = TRIES,
        patterns: Iterable[str] = (),
    ) -> None:
        """Faults are saved in `out`, without whatever `patterns` match."""
        self.target = target
        self.budget = Budget(caps or Caps())
        self._client = Client(target, self.budget)
        self._reporter = Reporter(target, Redactor(patterns), out)
        self._tries = tries
        self._reported: set[str] = set()

    @property
    def plan(self) -> str:
        """What to show before anything is sent."""
        return f"Probing {self.target}, in {self.target.dialect.name}.\nCaps: {self.budget.caps}."

    def contact(self) -> CaseResult | None:
        """An `error` that says why the provider cannot be probed, or else None."""
        try:
            obstacle = first_contact(self._client)
        except StoppedError as stop:
            obstacle = f"no reply came: {stop}"
        title = "A plain request, with no tools"
        return self._reporter.plain("contact", title, "error", obstacle) if obstacle else None

    def run(self, scenario: Scenario) -> CaseResult:
        started = time.monotonic()
        trial = Trial(self._client)
        try:
            scenario.play(trial)
        except (StoppedError, NotApplicableError) as stop:
            if not trial.findings:
                return self._reporter.plain(scenario.id, scenario.title, "skip", str(stop))
            trial.doubts.append(str(stop))
        return self._conclude(scenario, trial, started)

    def generate(self, examples: int, seed: int = 0) -> CaseResult:
        """Look for a fault that no scenario has shown so far, and shrink it."""
        if examples < 1:
            return self._reporter.plain(GENERATED, _GENERATED_TITLE, "skip", "none was asked for")
        from loopcheck.runner.probe.generated import Search  # Hypothesis is slow to import

        started = time.monotonic()
        search = Search(self._client, self._reported, spare_requests=self._tries - 1)
        search.run(examples, seed)
        if search.smallest:
            play, trial = search.smallest
            return self._conclude(Scenario(GENERATED, _GENERATED_TITLE, play), trial, started)
        if not search.tried:
            return self._reporter.plain(GENERATED, _GENERATED_TITLE, "skip", search.stopped)
        parts = [f"no new fault in {count(search.tried, 'request')}"]
        if search.unclear:
            parts.append(f"{search.unclear} got no answer, or showed a fault listed above")
        reason = "; ".join(filter(None, [*parts, search.stopped]))
        settled = search.unclear < search.tried and not search.stopped
        result = self._reporter.plain(
            GENERATED, _GENERATED_TITLE, "pass" if settled else "inconclusive", reason
        )
        return replace(result, seconds=time.monotonic() - started)

    def no_call_seen(self) -> CaseResult | None:
        """A result that says so, where not one reply has held a call."""
        if self._client.saw_call:
            return None
        reason = (
            "the probe saw no tool call at all, so it does not pass. Check that the model can "
            "call tools, that the server parses them, and that the caps leave room"
        )
        return self._reporter.plain("calls/seen", "Any call at all", "inconclusive", reason)

    def _conclude(self, scenario: Scenario, first: Trial, started: float) -> CaseResult:
        trials = [first]
        # A warning that every reply earns is worth paying for only once.
        if first.errors or first.rules - self._reported:
            with suppress(StoppedError):
                while len(trials) < self._tries:
                    scenario.play(trial := Trial(self._client))
                    trials.append(trial)
        self._reported.update(*(trial.rules for trial in trials))
        result = self._reporter.result(scenario, trials)
        return replace(result, seconds=time.monotonic() - started)
