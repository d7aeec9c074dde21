"""One endpoint of a probe, with all that it has shown so far."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from loopcheck.data.conversation import Request
from loopcheck.data.findings import CaseResult
from loopcheck.runner.probe.own_requests import OwnRequests
from loopcheck.runner.probe.request_file import WrittenRequest
from loopcheck.runner.probe.scenarios import Scenario, ScenarioTry, may_refuse
from loopcheck.runner.probe.session import Probe
from loopcheck.runner.probe.tally import CallTally, answer_of


@dataclass
class ProbedSide:
    probe: Probe
    results: list[CaseResult] = field(default_factory=list)
    tally: CallTally = field(default_factory=CallTally)
    own: OwnRequests | None = None
    _counted: list[Request] = field(default_factory=list)

    def run(self, scenario: Scenario) -> CaseResult:
        """Also counts the scenario's first reply, unless an earlier one asked the same."""
        trials: list[ScenarioTry] = []

        def play(trial: ScenarioTry, request: Request) -> None:
            trials.append(trial)
            scenario.play(trial, request)

        self.results.append(self.probe.run(scenario._replace(play=play)))
        request = scenario.request
        asks = request.tools and scenario.play is not may_refuse  # not with a broken history
        if asks and trials and trials[0].exchanges and request not in self._counted:
            self._counted.append(request)
            self.tally.answers[scenario.id] = answer_of(trials[0].exchanges[0])
        return self.results[-1]


def send_in_turn(
    sides: Sequence[ProbedSide], file: Path, requests: Mapping[int, WrittenRequest]
) -> Iterator[int]:
    """Each line goes to every side before the next does, so that a cap leaves them in step."""
    runs = [OwnRequests(side.probe, file, requests) for side in sides]
    for side, run in zip(sides, runs, strict=True):
        side.own, side.tally = run, run.tally
    for done, line in enumerate(requests, 1):
        for run in runs:
            run.send(line)
        if all(run.stopped for run in runs):
            return
        yield done
