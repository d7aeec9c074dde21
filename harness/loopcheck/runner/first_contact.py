"""Plays the simplest call, to learn whether an adapter works before its cases are believed."""

from dataclasses import dataclass, replace

from msgspec import structs

from loopcheck.cassette.schema import Attempt, CallDef, Cassette, ToolDef
from loopcheck.data.findings import CaseResult, Diagnosis
from loopcheck.data.text import printable
from loopcheck.profiles import dialects_of, server_in
from loopcheck.runner.diagnosis import awaits_its_user, diagnose
from loopcheck.runner.play import Outcome, PlayOptions, run_case
from loopcheck.subjects.base import Subject

_SECONDS_OF_HANGS = 45.0  # which is three cases
KEEPS_HANGING = "not played, since the loop hangs on the simplest call and on the cases before"

FIRST_CONTACT = Cassette(
    id="first-contact",
    title="The loop gets a plain answer",
    why="No other case is played until this one works, since all would fail for the same reason.",
    tools=(ToolDef(name="get_weather", takes={"city": "string"}),),
    turns=(Attempt(say="Hello there."),),
)
_ONE_CALL = structs.replace(
    FIRST_CONTACT,
    title="The loop runs one tool",
    turns=(
        Attempt(calls=(CallDef(name="get_weather", arguments={"city": "Paris"}),)),
        Attempt(say="It is sunny in Paris."),
    ),
)


@dataclass
class Contact:
    """What the simplest call showed of a loop in one dialect."""

    streams: bool
    diagnosis: Diagnosis | None = None
    rules: frozenset[str] = frozenset()  # that it broke
    blocker: CaseResult | None = None  # an `error`, where no other case is worth playing
    patience: float | None = None  # for a loop that hung: the seconds left for further hangs

    def note(self, outcome: Outcome) -> None:
        """Learn from a later case whether the hang was more than a slow start."""
        if self.patience is not None and outcome.transcript:
            conduct = outcome.transcript.conduct
            if conduct.end.kind == "hung":
                self.patience -= conduct.seconds
            elif (
                outcome.verdict == "pass" and conduct.end.kind == "returned" and conduct.executions
            ):
                self.patience = None

    @property
    def keeps_hanging(self) -> bool:
        return self.patience is not None and self.patience <= 0

    def explains(self, result: CaseResult) -> bool:
        """Whether `result` fails as the simplest call does. All `ending` rules count as one."""
        kinds = [
            {"ending" if rule.startswith("ending.") else rule for rule in rules}
            for rules in (self.rules, result.broken_rules)
        ]
        return not kinds[0].isdisjoint(kinds[1])


def first_contact(
    dialect: str,
    subject: Subject,
    options: PlayOptions,
    repeat: str,
    *,
    must_end: bool = False,
    stop_at_hang: bool = False,
) -> Contact:
    """A loop that works is called once. One that gets no plain answer either is blocked.

    `must_end` is for a run whose results replace stored ones: a hang or a death blocks it too.
    """
    fatal = ("raised", "hung", "died") if must_end else ("raised",)
    if dialect not in dialects_of(server_in(options.profile) or "default"):
        # Only cases with a profile of their own play in it.
        options = replace(options, profile=None)
    outcome = run_case(_ONE_CALL, dialect, subject, options, repeat)
    is_blocked = stop_at_hang and _ending(outcome) == "hung"
    if outcome.result.is_failing and awaits_its_user(outcome):
        why = "the program does not run the tool; it seems to wait for its user's approval"
        blocker = structs.replace(outcome.result, verdict="error", findings=(), harm={}, reason=why)
        return Contact(True, diagnose(outcome), blocker=blocker)
    # It is skipped where none of a loop's fixed tools takes the call.
    if outcome.verdict in ("skip", "error") or _ending(outcome) in fatal:
        plain = run_case(FIRST_CONTACT, dialect, subject, options, repeat)
        is_blocked = plain.verdict == "error" or _ending(plain) in fatal
        is_blocked |= stop_at_hang and _ending(plain) == "hung"
        outcome = plain if is_blocked or outcome.verdict == "skip" else outcome
    exchanges = outcome.transcript.provider.exchanges if outcome.transcript else []
    contact = Contact(streams=all(exchange.request.stream for exchange in exchanges[:1]))
    if outcome.result.is_failing:
        contact.diagnosis, contact.rules = diagnose(outcome), frozenset(outcome.result.broken_rules)
    if is_blocked:
        contact.blocker = _as_error(outcome)
    if _ending(outcome) == "hung":
        contact.patience = 0 if is_blocked else _SECONDS_OF_HANGS * options.time_scale
    return contact


def _ending(outcome: Outcome) -> str:
    return outcome.transcript.conduct.end.kind if outcome.transcript else ""


def _as_error(outcome: Outcome) -> CaseResult:
    if outcome.verdict == "error" or not outcome.transcript:
        return outcome.result
    end = outcome.transcript.conduct.end
    what = "call" if outcome.result.title == _ONE_CALL.title else "answer"
    why = printable(f"the loop {end.kind} on a plain, valid {what}: {end.text}".removesuffix(": "))
    why += f"; {outcome.result.reason}" if outcome.verdict == "skip" else ""
    return structs.replace(outcome.result, verdict="error", findings=(), harm={}, reason=why)
