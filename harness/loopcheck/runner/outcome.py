"""Plays and judges one case."""

import dataclasses
import traceback
from dataclasses import dataclass, field

from msgspec.structs import replace

from loopcheck.cassette.schema import Attempt, Cassette, ToolDef
from loopcheck.cassette.setup import Setup
from loopcheck.data.display import printable
from loopcheck.data.errors import LoopcheckError, NotApplicableError
from loopcheck.data.findings import Finding
from loopcheck.data.names import Verdict
from loopcheck.data.results import CaseResult
from loopcheck.data.transcript import Transcript
from loopcheck.rules.verdict import Judgement, judge
from loopcheck.runner.evidence import evidence_of
from loopcheck.runner.play import PlayOptions, play
from loopcheck.subjects.base import Subject
from loopcheck.subjects.fixed_tools.binding import bind

FIRST_CONTACT = Cassette(
    id="first-contact",
    title="The loop gets a plain answer",
    why="No other case is played until this one works, since all would fail for the same reason.",
    tools=(ToolDef(name="get_weather", takes={"city": "string"}),),
    turns=(Attempt(say="Hello there."),),
)


@dataclass(frozen=True)
class Outcome:
    """A judged case. There is no transcript where the case was not played."""

    result: CaseResult
    transcript: Transcript | None = field(default=None, repr=False)
    subject: str = ""  # the loop's name, where the caller fills it in
    setup: Setup | None = field(default=None, repr=False)
    versions: dict[str, str] = field(default_factory=dict, repr=False)  # of the loop's packages

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.result.findings


def run_case(
    cassette: Cassette, dialect: str, subject: Subject, options: PlayOptions, repeat: str = ""
) -> Outcome:
    """`repeat` is the command that would play this case again."""
    outcome = _played(cassette, dialect, subject, options, repeat)
    return dataclasses.replace(outcome, subject=subject.name, versions=subject.versions)


def _played(
    cassette: Cassette, dialect: str, subject: Subject, options: PlayOptions, repeat: str
) -> Outcome:
    setup = Setup(cassette, dialect, options.profile)
    if reason := _reason_to_skip(setup, subject):
        return Outcome(result_of(setup, Judgement("skip", reason=reason), repeat))
    if subject.abilities.tools is not None:
        try:
            setup = Setup(bind(cassette, subject.abilities.tools), dialect, options.profile)
        except NotApplicableError as error:
            return Outcome(result_of(setup, Judgement("skip", reason=str(error)), repeat))
    try:
        return outcome_of(setup, play(setup, subject, options), repeat)
    except LoopcheckError as error:
        return Outcome(result_of(setup, Judgement("error", reason=str(error)), repeat))
    except Exception:
        reason = f"loopcheck itself broke; please report this\n{traceback.format_exc()}"
        return Outcome(result_of(setup, Judgement("error", reason=reason), repeat))


def outcome_of(setup: Setup, transcript: Transcript, repeat: str = "") -> Outcome:
    judgement = judge(setup, transcript)
    result = result_of(setup, judgement, repeat)
    result = replace(result, seconds=round(transcript.conduct.seconds, 4))
    if judgement.verdict != "skip":
        evidence = evidence_of(transcript, judgement.findings)
        result = replace(result, evidence=evidence, harm=judgement.harm)
    return Outcome(result, transcript, setup=setup)


def first_contact(
    dialect: str,
    subject: Subject,
    options: PlayOptions,
    repeat: str = "",
    *,
    must_end: bool = False,
) -> Outcome:
    """The cleanest case there is. Its verdict is `error` where no other is worth playing.

    `must_end` is for a run whose results replace stored ones: a hang or a death is an error too.
    """
    outcome = run_case(FIRST_CONTACT, dialect, subject, options, repeat)
    if outcome.transcript is None or outcome.verdict == "error":
        return outcome
    end = outcome.transcript.conduct.end
    if end.kind == "raised" or (must_end and end.kind in ("hung", "died")):
        reason = f"the loop {end.kind} on a plain, valid answer: {end.text}".removesuffix(": ")
        broken = replace(
            outcome.result, verdict="error", findings=(), harm={}, reason=printable(reason)
        )
        return Outcome(broken, outcome.transcript, setup=outcome.setup)
    return outcome


def streams(outcome: Outcome) -> bool:
    exchanges = outcome.transcript.provider.exchanges if outcome.transcript else []
    return all(exchange.request.stream for exchange in exchanges[:1])


def result_of(setup: Setup, judgement: Judgement, repeat: str = "") -> CaseResult:
    cassette = setup.cassette
    return CaseResult(
        id=cassette.id,
        dialect=setup.dialect.name,
        profile=setup.profile.name,
        tier=cassette.tier,
        verdict=judgement.verdict,
        findings=judgement.findings,
        reason=printable(judgement.reason),
        title=cassette.title,
        why=cassette.why,
        source=cassette.source,
        since=cassette.since,
        repeat=repeat,
    )


def _reason_to_skip(setup: Setup, subject: Subject) -> str | None:
    if setup.dialect.name not in subject.abilities.dialects:
        return f"the loop does not speak {setup.dialect.name}"
    if missing := [n for n in setup.cassette.needs if n not in subject.abilities.supports]:
        return f"the loop does not declare {', '.join(missing)}"
    return None
