"""Plays generated cases into a loop, and keeps each distinct failure at its smallest."""

import fnmatch
import itertools
import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import hypothesis
from hypothesis.stateful import run_state_machine_as_test
from hypothesis.strategies import SearchStrategy
from msgspec import structs

from loopcheck.cassette.schema import Cassette, ToolDef
from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.findings import CaseResult
from loopcheck.data.names import JUDGED, TIERS, VERDICTS, Verdict
from loopcheck.data.text import count
from loopcheck.rules import rules_of
from loopcheck.rules.causes.suspects import RAISING_RULES
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.strategies import sessions
from loopcheck.strategies.intent import intents
from loopcheck.strategies.machine import STEPS, session_machine
from loopcheck.strategies.mixes import GENERATED_TIERS, Mix, mixes, shrunk
from loopcheck.strategies.quirks import QUIRKS, Quirk, quirks_named
from loopcheck.strategies.results import with_rich_results
from loopcheck.strategies.sessions import TIER_OF, Session
from loopcheck.strategies.trimming import with_limits
from loopcheck.subjects.base import Subject
from loopcheck.subjects.binding import bind
from loopcheck.subjects.binding.parameters import with_known_values

_ADAPTER_ERROR = "error"  # in place of a rule, where the verdict is `error`

# After ten examples Hypothesis turns to mutating them, and plays the same few quirks many times.
_BATCH = 10
_SESSIONS_A_BATCH = 4
# The search waits less than `loopcheck run` would. What it finds is confirmed at full length.
_SEARCH_TIMEOUT, _SHRINK_TIMEOUT, _SHORT_GRACE = 5.0, 1.0, 0.5
_WAITING_RULES = {"bounds.timeout", "bounds.left-open", "gateway.stalled", "gateway.left-open"}

_Generated = Mix | Session


@dataclass
class DistinctFailure:
    """One rule, broken in one dialect under the fewest quirks that it takes."""

    rule: str
    quirks: tuple[str, ...]
    result: CaseResult
    cassette: Cassette
    repeatable: bool
    cases: int = 1


@dataclass
class Plan:
    dialects: Sequence[str]
    seed: int = 0
    examples: int | None = None
    seconds: float = math.inf
    shrink_seconds: float = 20.0  # for each distinct failure
    tiers: Sequence[str] = GENERATED_TIERS
    quirks: Sequence[str] = ()  # by default all; as in `without`, a fault's name will do
    without: Sequence[str] = ()
    ignore: Sequence[str] = ()  # rules, or globs over them
    streams: bool = True  # whether the loop does
    sessions: bool = False  # only those; by default they come between the other cases

    def __post_init__(self) -> None:
        rules = [*rules_of("loop", "request", "gateway"), _ADAPTER_ERROR]
        self.ignored_rules: set[str] = set()
        for pattern in self.ignore:
            if not (matches := fnmatch.filter(rules, pattern)):
                raise LoopcheckError(unknown("rule", pattern, rules))
            self.ignored_rules.update(matches)
        self.asked = quirks_named(self.quirks)
        self._kept = quirks_named(self.quirks or QUIRKS, self.without)
        self.usable = [quirk for quirk in self._kept if not self._obstacle(quirk)]
        unusable = (quirk for quirk in self.asked if quirk not in self.usable)
        self.notes = [
            f"No case can have the quirk {q.name}: {self._obstacle(q)}." for q in unusable
        ]

    def _obstacle(self, quirk: Quirk) -> str:
        """Why no case can have `quirk`; empty where one can."""
        if quirk not in self._kept:
            return "it is also left out"
        if set(quirk.dialects).isdisjoint(self.dialects):
            return f"it exists only in {', '.join(quirk.dialects)}"
        if quirk.streamed and not self.streams:
            return "it reaches only a loop that streams"
        is_too_harsh = TIERS.index(quirk.tier) > max(map(TIERS.index, self.tiers))
        return f"its tier is {quirk.tier}" if is_too_harsh else ""


class Campaign:
    def __init__(self, plan: Plan, subject: Subject, options: PlayOptions) -> None:
        self.plan, self.subject, self.options = plan, subject, options
        self.failures: list[DistinctFailure] = []
        self.verdicts: Counter[Verdict] = Counter()
        self.by_quirk: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
        self.ignored = 0  # cases that broke only rules that the plan ignores
        self.retired: list[str] = []  # quirks that were dropped because the loop hangs on them
        self._patience = 3  # how many more hangs it takes for which no quirk is to blame
        self._intents = _intents_for(subject)
        if "system" in subject.cannot_be_told:
            self._intents = self._intents.map(lambda case: structs.replace(case, system=None))
        if "rich-results" in subject.abilities.supports:
            self._intents = with_rich_results(self._intents)
        if "trimming" in subject.abilities.supports:
            self._intents = with_limits(self._intents)
        self._opened: Counter[str] = Counter()  # how many mixes each quirk was the first of
        self._strategy()  # a plan that allows no case is a mistake
        self._has_sessions = "session" in subject.abilities.supports and not plan.quirks
        if plan.sessions and not self._has_sessions:
            raise LoopcheckError("--sessions takes a loop that declares `session`, and no --quirk")

    def run(self) -> Iterator[DistinctFailure | None]:
        """Play the plan's cases. After each, yield the new failure that it showed, or None."""
        stop = time.monotonic() + self.plan.seconds
        for played, mix in enumerate(self._generated(), 1):
            failure = self._play(mix, stop)
            yield failure if failure and failure.cases == 1 else None
            if played == self.plan.examples or time.monotonic() >= stop or not self._patience:
                return

    def closing_lines(self) -> Iterator[str]:
        """How the cases with each quirk went, then each distinct failure, then the totals."""
        plan, failures, totals = self.plan, self.failures, self.verdicts
        rows = [["quirk", "tier", "cases", *JUDGED, "distinct"]]
        tiers = {quirk.name: quirk.tier for quirk in plan.usable} | TIER_OF
        for quirk, tier in tiers.items():
            if verdicts := self.by_quirk.get(quirk):
                needed = sum(quirk in failure.quirks for failure in failures)
                numbers = [verdicts.total(), *(verdicts[name] for name in JUDGED), needed]
                rows.append([quirk, tier, *(f"{n:,}" if n else "-" for n in numbers)])
        if self.by_quirk:
            yield from aligned(rows, numbers_from=2)
        missed = [q.name for q in plan.asked or plan.usable if q.name not in self.by_quirk]
        if missed and not plan.sessions:
            yield f"Not reached: {', '.join(missed)}"
        yield ""
        if self.retired:
            yield f"No longer generated once the loop hung on it: {', '.join(self.retired)}"
        if not self._patience:
            yield "Stopped early: the loop keeps hanging, whatever the quirks."
        for each in failures:
            causes, cases = ", ".join(each.quirks) or "no quirk", count(each.cases, "case")
            yield f"  {each.rule} with {causes} [{each.result.dialect}]: {cases}"
        counts = ", ".join(f"{totals[name]:,} {name}" for name in VERDICTS if totals[name])
        ignored = f" ({self.ignored:,} ignored)" if self.ignored else ""
        yield (
            f"{count(totals.total(), 'case')} from seed {plan.seed}: "
            f"{counts or 'none played'}{ignored}; {count(len(failures), 'distinct failure')}"
        )

    def _strategy(self) -> SearchStrategy[Mix]:
        """It favours the quirks that have had least of their share, so that none is missed."""
        quirks = [quirk for quirk in self.plan.usable if quirk.name not in self.retired]
        behind = sorted(quirks, key=lambda quirk: self._opened[quirk.name] / quirk.weight)
        favoured = behind[: len(behind) // 4]
        return mixes(self._intents, self.plan.dialects, self.plan.tiers, quirks, favoured)

    def _generated(self) -> Iterator[_Generated]:
        for batch in itertools.count():
            if self.plan.sessions:
                yield from self._sessions(batch)
                continue
            try:
                strategy = self._strategy()
            except LoopcheckError:  # the last quirk of the plan's tiers was retired
                return
            drawn = sample(strategy, _BATCH, f"{self.plan.seed}/{batch}")
            # Every batch opens with the same, simplest example.
            for mix in drawn[1:] if batch else drawn:
                if set(self.retired).isdisjoint(mix.quirks):
                    self._opened.update(use.name for use in mix.uses[:1])
                    yield mix
            yield from self._sessions(batch) if self._has_sessions else ()

    def _sessions(self, batch: int) -> list[Session]:
        plan, drawn = self.plan, list[Session]()
        without = [*self.retired, *plan.without]
        supports = self.subject.abilities.supports
        machine = session_machine(drawn.append, plan.dialects, supports, plan.tiers, without)
        settings = hypothesis.settings(_quiet(_SESSIONS_A_BATCH), stateful_step_count=STEPS)
        seeded = hypothesis.seed(f"{plan.seed}/{batch}")(machine)
        run_state_machine_as_test(seeded, settings=settings)
        return drawn[1:] if batch else drawn

    def _play(self, mix: _Generated, stop: float) -> DistinctFailure | None:
        result = self._hurried(mix)
        verdict, failure = result.verdict, None
        if rules := [rule for rule in _rules_broken(result) if rule not in self.plan.ignored_rules]:
            stop = min(stop, time.monotonic() + self.plan.shrink_seconds)
            failure = self._add(mix, result, rules[0], stop)
            verdict = verdict if failure else "inconclusive"
        elif result.is_failing:
            self.ignored += 1
        self.verdicts[verdict] += 1
        for name in mix.quirks:
            self.by_quirk[name][verdict] += 1
        if verdict == "fail" and self._is_slow(result):
            # An ignored failure is not shrunk, so only a case about waiting shows its cause.
            suspects = mix.quirks if mix.cassette.timeout else ()
            causes = failure.quirks if failure else suspects
            self.retired += causes[-1:]
            self._patience -= not causes
        return failure

    def _hurried(self, mix: _Generated, timeout: float = _SEARCH_TIMEOUT) -> CaseResult:
        hurried = mix.cassette
        if "timeout" not in self.subject.cannot_be_told:  # or else it would skip every case
            hurried = structs.replace(hurried, timeout=hurried.timeout or timeout)
        options = replace(self.options, grace=_SHORT_GRACE)
        return run_case(hurried, mix.dialect, self.subject, options).result

    def _is_slow(self, result: CaseResult) -> bool:
        waited = result.seconds >= _SEARCH_TIMEOUT * self.options.time_scale
        return waited or not _WAITING_RULES.isdisjoint(result.broken_rules)

    def _add(
        self, mix: _Generated, result: CaseResult, rule: str, stop: float
    ) -> DistinctFailure | None:
        """The failure that `result` shows, shrunk until `stop`; None if it was only the hurry."""
        timeout = _SHRINK_TIMEOUT if self._is_slow(result) else _SEARCH_TIMEOUT

        def fails(each: _Generated) -> bool:
            return time.monotonic() < stop and bool(_shown(self._hurried(each, timeout), rule))

        small = mix
        for only_quirks in (True, False):
            if not self._known(rule, small):
                shrink = sessions.shrunk if isinstance(small, Session) else shrunk
                small = shrink(small, fails, only_quirks=only_quirks)  # type: ignore[arg-type]
        if known := self._known(rule, small):
            known.cases += 1
            return known
        for each in (small,) if small is mix else (small, mix):
            again = run_case(each.cassette, mix.dialect, self.subject, self.options).result
            if shown := _shown(again, rule):
                return self._keep(each, again, shown, repeatable=True)
        return None if self._is_slow(result) else self._keep(mix, result, rule, repeatable=False)

    def _known(self, rule: str, mix: _Generated) -> DistinctFailure | None:
        for failure in self.failures:
            # One that needs no quirk would fit any case, so it takes a case with none to be sure.
            fits = set(failure.quirks) <= set(mix.quirks) and (failure.quirks or not mix.quirks)
            # What goes wrong in a session's only message is no matter of sessions.
            fits = fits or (isinstance(mix, Session) and not mix.cassette.then)
            if fits and failure.result.dialect == mix.dialect and _shown(failure.result, rule):
                return failure
        return None

    def _keep(
        self, mix: _Generated, result: CaseResult, rule: str, repeatable: bool
    ) -> DistinctFailure:
        name = "-".join([rule.replace(".", "-"), *mix.quirks, mix.dialect])
        why = mix.cassette.why or " ".join(QUIRKS[quirk].description for quirk in mix.quirks)
        cassette = structs.replace(mix.cassette, id=f"fuzz/{name}", why=why)
        if (fixed := self.subject.abilities.tools) is not None:
            cassette = bind(cassette, fixed)  # as it was played
        self.failures.append(DistinctFailure(rule, mix.quirks, result, cassette, repeatable))
        return self.failures[-1]


def _intents_for(subject: Subject) -> SearchStrategy[Cassette]:
    """Calls to fixed tools come from their own schemas. Failing that, cases are bound."""
    fixed, history = subject.abilities.tools, "history" in subject.abilities.supports
    with suppress(LoopcheckError):
        tools = [ToolDef(name=t.name, parameters=with_known_values(t)) for t in fixed or ()]
        return intents(tools=tools or None, history=history)
    return intents(history=history)


def _rules_broken(result: CaseResult) -> list[str]:
    """In the order of the findings, where the later tend to follow from the first."""
    if result.verdict == "error":
        return [_ADAPTER_ERROR]
    return [finding.rule for finding in result.findings if finding.severity == "error"]


def _shown(result: CaseResult, rule: str) -> str | None:
    """The rule that `result` breaks and that means the same failure as `rule`."""
    alike = RAISING_RULES if rule in RAISING_RULES else {rule}
    return next((broken for broken in _rules_broken(result) if broken in alike), None)


def search(strategy: SearchStrategy[Any], test: Callable[..., None], size: int, seed: Any) -> None:
    """Quietly `test` up to `size` examples, the simplest first. One that it raises on is shrunk."""
    hypothesis.seed(seed)(_quiet(size)(hypothesis.given(strategy)(test)))()


def _quiet(size: int) -> hypothesis.settings:
    return hypothesis.settings(
        max_examples=size,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        database=None,
        deadline=None,
    )


def sample(strategy: SearchStrategy[Any], size: int, seed: int | str) -> list[Any]:
    """Up to `size` examples. The same seed gives the same ones."""
    examples: list[Any] = []
    search(strategy, lambda example: examples.append(example), size, seed)
    return examples


def aligned(rows: Sequence[Sequence[str]], numbers_from: int) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = (f"{{:{'<' if n < numbers_from else '>'}{width}}}" for n, width in enumerate(widths))
    layout = "  ".join(cells)
    return (layout.format(*row).rstrip() for row in rows)
