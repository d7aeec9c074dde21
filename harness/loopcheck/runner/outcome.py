"""Plays and judges one case."""

import dataclasses
from dataclasses import dataclass, field
from traceback import format_exc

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
    subject: str = ""  # the loop's name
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
    setup = Setup(cassette, dialect, options.profile)

    def unplayed(verdict: Verdict, reason: str) -> Outcome:
        result = _result_of(setup, Judgement(verdict, reason=reason), repeat)
        return Outcome(result, subject=subject.name, versions=subject.versions)

    abilities = subject.abilities
    if setup.dialect.name not in abilities.dialects:
        return unplayed("skip", f"the loop does not speak {setup.dialect.name}")
    if missing := [need for need in cassette.needs if need not in abilities.supports]:
        return unplayed("skip", f"the loop does not declare {', '.join(missing)}")
    if abilities.tools is not None:
        try:
            setup = Setup(bind(cassette, abilities.tools), dialect, options.profile)
        except NotApplicableError as error:
            return unplayed("skip", str(error))
    try:
        outcome = outcome_of(setup, play(setup, subject, options), repeat)
    except LoopcheckError as error:
        return unplayed("error", str(error))
    except Exception:
        return unplayed("error", f"loopcheck itself broke; please report this\n{format_exc()}")
    return dataclasses.replace(outcome, subject=subject.name, versions=subject.versions)


def outcome_of(setup: Setup, transcript: Transcript, repeat: str = "") -> Outcome:
    judgement = judge(setup, transcript)
    result = _result_of(setup, judgement, repeat)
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
        return dataclasses.replace(outcome, result=broken)
    return outcome


def streams(outcome: Outcome) -> bool:
    exchanges = outcome.transcript.provider.exchanges if outcome.transcript else []
    return all(exchange.request.stream for exchange in exchanges[:1])


def _result_of(setup: Setup, judgement: Judgement, repeat: str = "") -> CaseResult:
    described = ("id", "tier", "title", "why", "source", "since")
    return CaseResult(
        **{name: getattr(setup.cassette, name) for name in described},
        dialect=setup.dialect.name,
        profile=setup.profile.name,
        verdict=judgement.verdict,
        findings=judgement.findings,
        reason=printable(judgement.reason),
        repeat=repeat,
    )
