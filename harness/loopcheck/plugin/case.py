"""`loopcheck_case`: one case, and what its result means for a test."""

import asyncio
from dataclasses import replace
from functools import cached_property
from typing import NoReturn

import pytest

from loopcheck import api
from loopcheck.cassette.schema import Cassette
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import CaseResult
from loopcheck.plugin.collect import Choice
from loopcheck.plugin.project import Failed, plainly, project_of
from loopcheck.plugin.summary import record
from loopcheck.report.text import describe
from loopcheck.runner.outcome import Outcome, first_contact
from loopcheck.runner.play import PlayOptions
from loopcheck.subjects import DRIVERS, AnyLoop

_EventLoop = asyncio.AbstractEventLoop | None


class Case:
    def __init__(self, choice: Choice, test: pytest.Item) -> None:
        self.id = choice.entry.id
        self.tier = choice.entry.tier
        self.dialect = choice.dialect
        self._choice = choice
        self._test = test
        self._project = project_of(test.config)
        settings = self._project.settings
        self._options = PlayOptions(choice.profile, settings.time_scale, settings.reject)
        self._repeat = self._project.command(test, self.dialect)

    def __repr__(self) -> str:
        return f"<case {self._choice.test_id}>"

    @cached_property
    def cassette(self) -> Cassette:
        return self._choice.entry.load()

    def run(self, loop: AnyLoop) -> Outcome:
        """Play the case. Ends the test only if the case is skipped or the loop is broken."""
        __tracebackhide__ = True
        return self._noted(self._play(loop, None), checked=False)

    def check(self, loop: AnyLoop) -> Outcome:
        """`run`, and fail the test on a failure that the baseline does not know."""
        __tracebackhide__ = True
        return self._enforced(self._noted(self._play(loop, None), checked=True))

    async def arun(self, loop: AnyLoop) -> Outcome:
        """`run`, in this process and on the test's own event loop."""
        __tracebackhide__ = True
        outcome = await asyncio.to_thread(self._play, loop, asyncio.get_running_loop())
        return self._noted(outcome, checked=False)

    async def acheck(self, loop: AnyLoop) -> Outcome:
        """`check`, in this process and on the test's own event loop."""
        __tracebackhide__ = True
        outcome = await asyncio.to_thread(self._play, loop, asyncio.get_running_loop())
        return self._enforced(self._noted(outcome, checked=True))

    def _play(self, loop: AnyLoop, event_loop: _EventLoop) -> Outcome:
        __tracebackhide__ = True
        loop = self._project.placed(loop)
        if (repr(loop),) in self._project.explained:  # starting it again could take a minute
            self._give_up((repr(loop),), "loopcheck: the loop cannot be started")
        with plainly():
            cassette = self.cassette
        try:
            outcome = api.play(
                cassette, loop, self.dialect, self._options, self._repeat, event_loop
            )
            broken = self._diagnosis(loop, event_loop) if _is_suspect(outcome) else None
        except LoopcheckError as error:
            self._give_up((repr(loop),), f"loopcheck: {error}")
        if broken:
            record(self._test, replace(outcome, result=broken), False, None)
            self._give_up((outcome.subject, self.dialect), describe(broken))
        return outcome

    def _diagnosis(self, loop: AnyLoop, event_loop: _EventLoop) -> CaseResult | None:
        """The result that shows a loop to be of no use for any case, if it is."""
        with DRIVERS.lend(loop, event_loop) as driver:
            key = (driver.name, self.dialect)
            if key in self._project.working:
                return None
            result = first_contact(self.dialect, driver, self._options, self._repeat).result
        if result.verdict == "error":
            return result
        self._project.working.add(key)
        return None

    def _give_up(self, key: tuple[str, ...], description: str) -> NoReturn:
        """Fail one test for a broken loop, and skip the others, which would say the same."""
        __tracebackhide__ = True
        if self._project.explained.setdefault(key, self._test.nodeid) != self._test.nodeid:
            pytest.skip(f"the loop is broken; see {self._project.explained[key]}")
        raise Failed(description) from None

    def _noted(self, outcome: Outcome, *, checked: bool) -> Outcome:
        __tracebackhide__ = True
        record(self._test, outcome, checked, self._choice.baseline_file)
        if outcome.verdict == "skip":
            pytest.skip(outcome.result.reason)
        return outcome

    def _enforced(self, outcome: Outcome) -> Outcome:
        __tracebackhide__ = True
        strict = self._project.settings.strict
        self._project.enforce(outcome.result, self._choice.baseline_file, strict=strict)
        return outcome


def _is_suspect(outcome: Outcome) -> bool:
    raised = outcome.transcript is not None and outcome.transcript.end.kind == "raised"
    return raised or outcome.verdict == "error"
