"""`loopcheck_player`: a provider for a test that drives its own client."""

from contextlib import ExitStack

import pytest

from loopcheck.api import AnyCassette, as_cassette, chosen_dialect
from loopcheck.cassette.scenario import Scenario
from loopcheck.data import jsontext
from loopcheck.data.ending import LoopEnd
from loopcheck.data.jsontext import JSON
from loopcheck.data.names import DialectName
from loopcheck.drivers import real_keys
from loopcheck.drivers.environment import guarded
from loopcheck.drivers.host import CaseHost
from loopcheck.drivers.perform import ended_by
from loopcheck.drivers.tasks import build_task
from loopcheck.player.core import Player
from loopcheck.player.server import shared_server
from loopcheck.player.transport import PlayerTransport
from loopcheck.plugin.project import Failed
from loopcheck.report.text import describe
from loopcheck.runner.outcome import Outcome, outcome_of
from loopcheck.runner.play import assignment_of, timeout_of, veto
from loopcheck.transcript import Execution


class Playback:
    """One cassette, served on loopback and through `transport` until the test ends."""

    def __init__(
        self,
        cassette: AnyCassette,
        monkeypatch: pytest.MonkeyPatch,
        *,
        dialect: DialectName | None = None,
        profile: str | None = None,
        reject: bool = False,
    ) -> None:
        case = as_cassette(cassette)
        scenario = Scenario(case, chosen_dialect(case, dialect), profile)
        player = Player(scenario, veto=veto if reject else None, enforce_turns=True)
        self._transcript = player.transcript
        self._transcript.timeout = timeout_of(scenario)
        self._host = CaseHost(self._transcript)
        self._url = shared_server().mount(player.answer)
        self._while_open = ExitStack()
        self._refusals = self._while_open.enter_context(real_keys.withheld())
        for name, value in guarded(self._url).items():
            monkeypatch.setenv(name, value)
        assignment = assignment_of(scenario, self._url, self._transcript.timeout)
        self.task = build_task(assignment, self._host)
        self.base_url = self.task.base_url
        self.tools = {tool.name: tool for tool in self.task.tools}
        self.transport = PlayerTransport(player.answer)

    @property
    def requests(self) -> list[JSON]:
        """The body of each request so far."""
        return [jsontext.loads(exchange.body) for exchange in self._transcript.exchanges]

    @property
    def executions(self) -> list[Execution]:
        return list(self._transcript.executions)

    def judge(self, ending: str | BaseException) -> Outcome:
        """The verdict on all that happened, given the client's answer or the error it raised."""
        transcript = self._transcript
        if self._refusals:
            transcript.end = LoopEnd("broke", self._refusals[0])
        elif isinstance(ending, BaseException):
            transcript.end = ended_by(ending)
        else:
            transcript.end = LoopEnd("returned", ending or "")
        return outcome_of(transcript)

    def check(self, ending: str | BaseException) -> Outcome:
        """`judge`, and fail the test on a `fail`, an `error` or a `skip`."""
        __tracebackhide__ = True
        outcome = self.judge(ending)
        if outcome.verdict == "skip":
            raise Failed(f"{outcome.result.id} was not judged: {outcome.result.reason}")
        if outcome.result.is_failing:
            raise Failed(describe(outcome.result))
        return outcome

    def close(self) -> None:
        self._while_open.close()
        self._host.finish()
        shared_server().unmount(self._url)
