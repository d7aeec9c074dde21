"""`loopcheck_case`: plays one case, and says what its result means for the test."""

import asyncio
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NoReturn

import msgspec
import pytest

from loopcheck.cassette.schema import Cassette
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import Diagnosis
from loopcheck.data.names import DialectName
from loopcheck.plugin.project import Failed, plainly, project_of
from loopcheck.report.diagnoses import describe_diagnosis
from loopcheck.report.text import case_name, describe
from loopcheck.runner.cases import Case, Selection
from loopcheck.runner.diagnosis import no_stream
from loopcheck.runner.first_contact import KEEPS_HANGING, Contact, first_contact
from loopcheck.runner.play import Outcome, PlayOptions, run_case
from loopcheck.runner.pool import AnyLoop, lend
from loopcheck.subjects.base import LoopSubject, Subject
from loopcheck.subjects.gateways.subject import GatewaySubject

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
    lacks_profile: bool = False  # only its own profile would make it wanted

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
        return _first_judged(await self._judge_on_event_loop(loop, checked=False))

    async def acheck(self, loop: AnyLoop) -> Outcome:
        """`check`, in this process and on the test's own event loop."""
        return _first_judged(await self._judge_on_event_loop(loop, checked=True))

    async def _judge_on_event_loop(self, loop: AnyLoop, *, checked: bool) -> list[Outcome]:
        try:
            event_loop = asyncio.get_running_loop()
        except RuntimeError:
            advice = "under trio, call `check` or `run` on a plain function that starts trio itself"
            raise Failed(f"loopcheck: `acheck` and `arun` need asyncio; {advice}") from None
        return await asyncio.to_thread(self._judge, loop, event_loop, checked=checked)

    def _judge(
        self, loop: AnyLoop, event_loop: asyncio.AbstractEventLoop | None, *, checked: bool
    ) -> list[Outcome]:
        loop = self._project.placed(loop)
        if repr(loop) in self._project.explained:  # starting it again could take a minute
            self._give_up(repr(loop), "loopcheck: the loop cannot be started")
        try:
            with lend(loop, event_loop, self.options.time_scale) as subject:
                outcomes, stop = self._play(subject, checked)
        except LoopcheckError as error:
            self._give_up(repr(loop), f"loopcheck: {error}")
        if stop:
            self._give_up(*stop)
        if checked:
            try:
                self._project.enforce([each.result for each in outcomes], self.baseline_file)
            except Failed as failure:
                raise Failed(self._diagnosed(outcomes, str(failure))) from None
        return outcomes

    def _play(
        self, subject: Subject, checked: bool
    ) -> tuple[list[Outcome], tuple[object, str] | None]:
        """An outcome for each dialect, or else a broken loop and what to say of it."""
        with plainly():
            cassette = self.cassette
        file = self.baseline_file if checked else None
        expected = self._project.files.expected(file)
        selection = Selection(dialects=self.dialects, every_server=True)
        spoken = subject.abilities.dialects
        dialects = [d for _, d in selection.cases([self.case], spoken, expected=expected)]
        repeat = self._project.command(self.test, self.dialect)
        outcomes = []
        for dialect in dialects if checked else dialects[:1]:
            loop, key = (subject.name, dialect), self._key(subject.name, dialect)
            if (contact := self._project.contacts.get(key)) and contact.keeps_hanging:
                return [], (loop, f"loopcheck: {KEEPS_HANGING}")
            outcome = run_case(cassette, dialect, subject, self.options, repeat)
            if isinstance(subject, GatewaySubject) and (problem := subject.problems.get(dialect)):
                self._project.record(self.test, outcome, None)
                raise LoopcheckError(problem)
            is_suspect = isinstance(subject, LoopSubject) and self._is_suspect(outcome, checked)
            if is_suspect and not contact:
                rewrites = self._project.rewrites
                contact = first_contact(dialect, subject, self.options, repeat, must_end=rewrites)
                self._project.contacts[key] = contact
            if is_suspect and contact and contact.blocker and (diagnosis := contact.diagnosis):
                broken = replace(outcome, result=contact.blocker)
                self._project.record(self.test, broken, None, diagnosis=diagnosis)
                opening = describe_diagnosis(diagnosis, with_detail=False)
                return [], (loop, f"{opening}\n\n{describe(contact.blocker)}")
            if contact:
                contact.note(outcome)
            if dialect != self.dialect and (outcome.result.since or 0) < _ALL_DIALECTS_SINCE:
                newer = msgspec.structs.replace(outcome.result, since=_ALL_DIALECTS_SINCE)
                outcome = replace(outcome, result=newer)
            diagnosis = _diagnosis(outcome, contact)
            self._project.record(self.test, outcome, file, diagnosis=diagnosis, checked=checked)
            outcomes.append(outcome)
        return outcomes, None

    def _key(self, loop: str, dialect: str) -> object:
        """Closures of one name may be different loops in other tests, or with other parameters."""
        given = getattr(getattr(self.test, "callspec", None), "params", {})
        others = (id(each) for each in given.values() if not isinstance(each, CaseFixture))
        return loop, dialect, self.test.nodeid.partition("[")[0], *others

    def _is_suspect(self, outcome: Outcome, checked: bool) -> bool:
        """Whether to try the simplest call. A test may count its loop's calls, so not always."""
        ending = outcome.transcript.conduct.end.kind if outcome.transcript else None
        if outcome.verdict == "error" or ending == "raised":
            return True
        if ending in ("hung", "died") and (self._project.rewrites or not self.cassette.timeout):
            return True
        gate = self._project.files.gate(self.baseline_file if checked else None)
        return checked and outcome.verdict == "fail" and gate.decide(outcome.result).fails

    def _diagnosed(self, outcomes: list[Outcome], failure: str) -> str:
        """The first failure that the simplest call explains opens with it; the rest are a line."""
        failed = [each for each in outcomes if each.result.is_failing]
        keys = [self._key(each.subject, each.result.dialect) for each in failed]
        contacts = [self._project.contacts.get(key) for key in keys]
        pairs = zip(contacts, failed, strict=True)
        diagnoses = [
            c.diagnosis for c, each in pairs if c and c.diagnosis and c.explains(each.result)
        ]
        if not failed or len(diagnoses) < len(failed):
            return failure
        first = self._project.explained.setdefault((keys[0], "fails"), self.test.nodeid)
        if first == self.test.nodeid:
            return f"{describe_diagnosis(diagnoses[0], with_detail=False)}\n\n{failure}"
        result = failed[0].result
        return f"FAIL {case_name(result)} {', '.join(result.broken_rules)}; see {first}"

    def _give_up(self, loop: object, description: str) -> NoReturn:
        """Fail one test for a broken loop, and skip the others, which would say the same."""
        first = self._project.explained.setdefault(loop, self.test.nodeid)
        if first != self.test.nodeid:
            pytest.skip(f"the loop is broken; see {first}")
        raise Failed(description) from None


def _diagnosis(outcome: Outcome, contact: Contact | None) -> Diagnosis | None:
    exchanges = outcome.transcript.provider.exchanges if outcome.transcript else []
    if any(each.missed for each in exchanges):
        streams = any(each.request.stream for each in exchanges)
        return None if streams else no_stream(outcome.subject, outcome.result.dialect)
    return contact.diagnosis if contact and outcome.result.is_failing else None


def _first_judged(outcomes: list[Outcome]) -> Outcome:
    judged = (outcome for outcome in outcomes if outcome.verdict != "skip")
    return next(judged, None) or pytest.skip(outcomes[0].result.reason)
