"""`loopcheck_case`: one case, and what its result means for a test."""

import asyncio
from dataclasses import replace
from functools import cached_property
from typing import NoReturn

import msgspec
import pytest

from loopcheck.cassette.schema import Cassette
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import DialectName
from loopcheck.data.results import CaseResult
from loopcheck.plugin.collect import Choice
from loopcheck.plugin.project import Failed, plainly, project_of
from loopcheck.plugin.summary import record
from loopcheck.report.text import describe
from loopcheck.runner.outcome import Outcome, first_contact, run_case
from loopcheck.runner.play import PlayOptions
from loopcheck.runner.pool import AnyLoop, lend
from loopcheck.runner.selection import dialects_to_play, dropped_dialects

_EventLoop = asyncio.AbstractEventLoop | None
_FOLLOWS_DIALECTS_SINCE = 3  # a catalogue version


class CaseFixture:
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
        """Play the case once. Ends the test only if the case is skipped or the loop is broken."""
        __tracebackhide__ = True
        return _first_judged(self._play(loop, None, checked=False))

    def check(self, loop: AnyLoop) -> Outcome:
        """Play it in each of the loop's dialects, and fail on what the baseline does not know."""
        __tracebackhide__ = True
        return self._enforced(self._play(loop, None, checked=True))

    async def arun(self, loop: AnyLoop) -> Outcome:
        """`run`, in this process and on the test's own event loop."""
        __tracebackhide__ = True
        here = _running_event_loop()
        return _first_judged(await asyncio.to_thread(self._play, loop, here, checked=False))

    async def acheck(self, loop: AnyLoop) -> Outcome:
        """`check`, in this process and on the test's own event loop."""
        __tracebackhide__ = True
        here = _running_event_loop()
        return self._enforced(await asyncio.to_thread(self._play, loop, here, checked=True))

    def _play(self, loop: AnyLoop, event_loop: _EventLoop, *, checked: bool) -> list[Outcome]:
        __tracebackhide__ = True
        loop = self._project.placed(loop)
        if (repr(loop),) in self._project.explained:  # starting it again could take a minute
            self._give_up((repr(loop),), "loopcheck: the loop cannot be started")
        with plainly():
            cassette = self.cassette
        outcomes = []
        try:
            for dialect in self._dialects(loop, event_loop, checked=checked):
                with lend(loop, event_loop) as subject:
                    outcome = run_case(cassette, dialect, subject, self._options, self._repeat)
                if broken := self._diagnosis(outcome, loop, event_loop):
                    record(self._test, replace(outcome, result=broken), None)
                    self._give_up((outcome.subject, dialect), describe(broken))
                if dialect != self.dialect:
                    outcome = _in_a_further_dialect(outcome)
                record(self._test, outcome, self._choice.baseline_file if checked else None)
                outcomes.append(outcome)
        except LoopcheckError as error:
            self._give_up((repr(loop),), f"loopcheck: {error}")
        return outcomes

    def _dialects(
        self, loop: AnyLoop, event_loop: _EventLoop, *, checked: bool
    ) -> list[DialectName]:
        """As `loopcheck run` has them: the loop's own, and any that only its baseline recalls."""
        offered, file = self._choice.dialects, self._choice.baseline_file
        with lend(loop, event_loop) as subject:
            played = dialects_to_play(offered, subject.abilities.dialects)
        if not checked:
            return played[:1]
        baseline = self._project.files.gate(file).baseline
        expected = baseline.expected if baseline else ()
        return played + dropped_dialects(self.id, offered, played, expected)

    def _diagnosis(
        self, outcome: Outcome, loop: AnyLoop, event_loop: _EventLoop
    ) -> CaseResult | None:
        """The result that shows a loop to be of no use for any case, if it is."""
        key = (outcome.subject, outcome.result.dialect)
        rewrites = self._project.rewrites
        ending = outcome.transcript.conduct.end.kind if outcome.transcript else None
        suspect = ending in (("raised", "hung", "died") if rewrites else ("raised",))
        if key in self._project.working or not (suspect or outcome.verdict == "error"):
            return None
        with lend(loop, event_loop) as subject:
            contact = first_contact(key[1], subject, self._options, self._repeat, must_end=rewrites)
        if contact.verdict == "error":
            return contact.result
        self._project.working.add(key)
        return None

    def _give_up(self, key: tuple[str, ...], description: str) -> NoReturn:
        """Fail one test for a broken loop, and skip the others, which would say the same."""
        __tracebackhide__ = True
        if self._project.explained.setdefault(key, self._test.nodeid) != self._test.nodeid:
            pytest.skip(f"the loop is broken; see {self._project.explained[key]}")
        raise Failed(description) from None

    def _enforced(self, outcomes: list[Outcome]) -> Outcome:
        __tracebackhide__ = True
        self._project.enforce([each.result for each in outcomes], self._choice.baseline_file)
        return _first_judged(outcomes)


def _first_judged(outcomes: list[Outcome]) -> Outcome:
    __tracebackhide__ = True
    for outcome in outcomes:
        if outcome.verdict != "skip":
            return outcome
    pytest.skip(outcomes[0].result.reason)


def _in_a_further_dialect(outcome: Outcome) -> Outcome:
    """To a baseline from before tests followed their loop's dialects, this is a new case."""
    since = max(outcome.result.since or 0, _FOLLOWS_DIALECTS_SINCE)
    return replace(outcome, result=msgspec.structs.replace(outcome.result, since=since))


def _running_event_loop() -> asyncio.AbstractEventLoop:
    __tracebackhide__ = True
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        advice = "under trio, call `check` or `run` on a plain function that starts trio itself"
        raise Failed(f"loopcheck: `acheck` and `arun` need asyncio; {advice}") from None
