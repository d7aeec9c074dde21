"""`loopcheck_case`: one case, and what its result means for a test."""

import asyncio
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NoReturn

import msgspec
import pytest

from loopcheck.cassette.schema import Cassette
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult
from loopcheck.data.names import DialectName
from loopcheck.plugin.project import Failed, plainly, project_of
from loopcheck.plugin.summary import record
from loopcheck.report.text import describe
from loopcheck.runner.cases import Case, Selection
from loopcheck.runner.play import Outcome, PlayOptions, first_contact, run_case
from loopcheck.runner.pool import AnyLoop, lend
from loopcheck.subjects.base import Subject

__tracebackhide__ = True  # so that pytest gives the test's own line for a skip
# To a baseline of an earlier catalogue, a case in any but its test's first dialect is a new case.
_ALL_DIALECTS_SINCE = 3


@dataclass(eq=False)
class CaseFixture:
    case: Case
    dialects: tuple[DialectName, ...]  # those that the test may play it in
    options: PlayOptions
    baseline_file: Path | None
    wanted: bool  # False where this run's options leave it out
    test: pytest.Item

    def __post_init__(self) -> None:
        self.id, self.tier, self.dialect = self.case.id, self.case.tier, self.dialects[0]
        self.test_id = self.id if self.dialect == "openai-chat" else f"{self.id}:{self.dialect}"
        self._project = project_of(self.test.config)

    def __repr__(self) -> str:
        return f"<case {self.test_id}>"

    @cached_property
    def cassette(self) -> Cassette:
        return self.case.load()

    def run(self, loop: AnyLoop) -> Outcome:
        """Play the case once. Ends the test only if the case is skipped or the loop is broken."""
        return _first_judged(self._judge(loop, None, checked=False))

    def check(self, loop: AnyLoop) -> Outcome:
        """Play it in each of the loop's dialects, and fail on what the baseline does not know."""
        return _first_judged(self._judge(loop, None, checked=True))

    async def arun(self, loop: AnyLoop) -> Outcome:
        """`run`, in this process and on the test's own event loop."""
        here = _running_event_loop()
        return _first_judged(await asyncio.to_thread(self._judge, loop, here, checked=False))

    async def acheck(self, loop: AnyLoop) -> Outcome:
        """`check`, in this process and on the test's own event loop."""
        here = _running_event_loop()
        return _first_judged(await asyncio.to_thread(self._judge, loop, here, checked=True))

    def _judge(
        self, loop: AnyLoop, event_loop: asyncio.AbstractEventLoop | None, *, checked: bool
    ) -> list[Outcome]:
        loop = self._project.placed(loop)
        if repr(loop) in self._project.explained:  # starting it again could take a minute
            self._give_up(repr(loop), "loopcheck: the loop cannot be started")
        with plainly():
            cassette = self.cassette
        try:
            with lend(loop, event_loop) as subject:
                outcomes, broken = self._play(cassette, subject, checked)
        except LoopcheckError as error:
            self._give_up(repr(loop), f"loopcheck: {error}")
        if broken:
            self._give_up((subject.name, broken.dialect), describe(broken))
        if checked:
            self._project.enforce([each.result for each in outcomes], self.baseline_file)
        return outcomes

    def _play(
        self, cassette: Cassette, subject: Subject, checked: bool
    ) -> tuple[list[Outcome], CaseResult | None]:
        """An outcome for each dialect, or else the result that shows the loop to be broken."""
        file = self.baseline_file if checked else None
        expected = self._project.files.expected(file)
        selection, spoken = Selection(dialects=self.dialects), subject.abilities.dialects
        dialects = [d for _, d in selection.cases([self.case], spoken, expected=expected)]
        repeat = self._project.command(self.test, self.dialect)
        outcomes = []
        for dialect in dialects if checked else dialects[:1]:
            outcome = run_case(cassette, dialect, subject, self.options, repeat)
            if broken := self._diagnosis(outcome, subject):
                record(self.test, replace(outcome, result=broken), None)
                return [], broken
            if dialect != self.dialect and (outcome.result.since or 0) < _ALL_DIALECTS_SINCE:
                newer = msgspec.structs.replace(outcome.result, since=_ALL_DIALECTS_SINCE)
                outcome = replace(outcome, result=newer)
            record(self.test, outcome, file)
            outcomes.append(outcome)
        return outcomes, None

    def _diagnosis(self, outcome: Outcome, subject: Subject) -> CaseResult | None:
        """After a bad ending, find out once whether the loop can get even a plain answer."""
        dialect, repeat = outcome.result.dialect, outcome.result.repeat
        rewrites, working = self._project.rewrites, self._project.working
        ending = outcome.transcript.conduct.end.kind if outcome.transcript else None
        suspect = ending in (("raised", "hung", "died") if rewrites else ("raised",))
        if (suspect or outcome.verdict == "error") and (subject.name, dialect) not in working:
            contact = first_contact(dialect, subject, self.options, repeat, must_end=rewrites)
            if contact.verdict == "error":
                return contact.result
            working.add((subject.name, dialect))
        return None

    def _give_up(self, loop: object, description: str) -> NoReturn:
        """Fail one test for a broken loop, and skip the others, which would say the same."""
        first = self._project.explained.setdefault(loop, self.test.nodeid)
        if first != self.test.nodeid:
            pytest.skip(f"the loop is broken; see {first}")
        raise Failed(description) from None


def _first_judged(outcomes: list[Outcome]) -> Outcome:
    judged = (outcome for outcome in outcomes if outcome.verdict != "skip")
    return next(judged, None) or pytest.skip(outcomes[0].result.reason)


def _running_event_loop() -> asyncio.AbstractEventLoop:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        advice = "under trio, call `check` or `run` on a plain function that starts trio itself"
        raise Failed(f"loopcheck: `acheck` and `arun` need asyncio; {advice}") from None
