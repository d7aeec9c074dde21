"""One fuzzing run: what to generate, for how long, and what came of it."""

import fnmatch
import itertools
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import hypothesis
from hypothesis.strategies import SearchStrategy

from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.names import JUDGED, VERDICTS, Tier, Verdict
from loopcheck.data.text import count
from loopcheck.rules import rules_of
from loopcheck.runner.fuzz.failures import ADAPTER_ERROR, DistinctFailure, Triage, rules_broken
from loopcheck.runner.play import PlayOptions
from loopcheck.strategies.choices import quirks_named, usable_quirks
from loopcheck.strategies.intent import intents
from loopcheck.strategies.mixes import GENERATED_TIERS, Mix, mixes
from loopcheck.subjects.base import Subject

_Example = TypeVar("_Example")
# After ten examples Hypothesis turns to mutating them, and plays the same few quirks many times.
_BATCH = 10
_MOST_BLIND_WAITS = 3


@dataclass
class Plan:
    dialects: Sequence[str]
    seed: int = 0
    examples: int | None = None
    seconds: float = math.inf
    shrink_seconds: float = 20.0  # for each distinct failure
    tiers: Sequence[Tier] = GENERATED_TIERS
    quirks: Sequence[str] = ()  # by default all; as in `without`, a fault's name will do
    without: Sequence[str] = ()
    ignore: Sequence[str] = ()  # rules, or globs over them
    streams: bool = True  # whether the loop does

    def __post_init__(self) -> None:
        rules = [*rules_of("loop", "request"), ADAPTER_ERROR]
        self.ignored_rules: set[str] = set()
        for pattern in self.ignore:
            if not (matches := fnmatch.filter(rules, pattern)):
                raise LoopcheckError(unknown("rule", pattern, rules))
            self.ignored_rules.update(matches)
        self.asked = quirks_named(self.quirks)
        usable = usable_quirks(self.dialects, self.tiers, self.quirks or None, self.without)
        self.usable = [quirk for quirk in usable if self.streams or not quirk.streamed]


class Campaign:
    def __init__(self, plan: Plan, subject: Subject, options: PlayOptions) -> None:
        self.plan = plan
        self.verdicts: Counter[Verdict] = Counter()
        self.by_quirk: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
        self.ignored = 0  # cases that broke only rules that the plan ignores
        self.retired: list[str] = []  # quirks that were dropped because the loop hangs on them
        self._blind_waits = 0  # hangs for which no quirk is to blame
        self._triage = Triage(subject, options)
        self.failures = self._triage.failures
        self._intents = intents(history="history" in subject.abilities.supports)
        self._opened: Counter[str] = Counter()  # how many mixes each quirk was the first of
        self._strategy()  # a plan that allows no case is a mistake

    @property
    def gave_up(self) -> bool:
        return self._blind_waits >= _MOST_BLIND_WAITS

    def run(self) -> Iterator[DistinctFailure | None]:
        """Play the plan's cases. After each, yield the new failure that it showed, or None."""
        stop = time.monotonic() + self.plan.seconds
        for played, mix in enumerate(self._generated(), 1):
            failure = self._play(mix, stop)
            yield failure if failure and failure.cases == 1 else None
            if played == self.plan.examples or time.monotonic() >= stop or self.gave_up:
                return

    def _strategy(self) -> SearchStrategy[Mix]:
        """It favours the quirks that have had least of their share, so that none is missed."""
        quirks = [quirk for quirk in self.plan.usable if quirk.name not in self.retired]
        behind = sorted(quirks, key=lambda quirk: self._opened[quirk.name] / quirk.weight)
        favoured = behind[: len(behind) // 4]
        return mixes(self._intents, self.plan.dialects, self.plan.tiers, quirks, favoured)

    def _generated(self) -> Iterator[Mix]:
        for batch in itertools.count():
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

    def _play(self, mix: Mix, stop: float) -> DistinctFailure | None:
        result = self._triage.play(mix)
        verdict, failure = result.verdict, None
        if rules := [rule for rule in rules_broken(result) if rule not in self.plan.ignored_rules]:
            stop = min(stop, time.monotonic() + self.plan.shrink_seconds)
            failure = self._triage.add(mix, result, rules[0], stop)
            verdict = verdict if failure else "inconclusive"
        elif result.is_failing:
            self.ignored += 1
        self.verdicts[verdict] += 1
        for name in mix.quirks:
            self.by_quirk[name][verdict] += 1
        if verdict == "fail" and self._triage.is_slow(result):
            # An ignored failure is not shrunk, so only a case about waiting shows its cause.
            suspects = mix.quirks if mix.cassette.timeout else ()
            causes = failure.quirks if failure else suspects
            self.retired += causes[-1:]
            self._blind_waits += not causes
        return failure


def sample(strategy: SearchStrategy[_Example], size: int, seed: int | str) -> list[_Example]:
    """Up to `size` examples, the simplest first. The same seed gives the same ones."""
    examples: list[_Example] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=size,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        database=None,
        deadline=None,
    )
    @hypothesis.given(strategy)
    def collect(example: _Example) -> None:
        examples.append(example)

    collect()
    return examples


def unusable_quirks(plan: Plan) -> Iterator[str]:
    """A sentence for each quirk that was asked for, and that no case can have."""
    for quirk in (quirk for quirk in plan.asked if quirk not in plan.usable):
        if quirk.name in plan.without or quirk.fault in plan.without:
            cause = "it is also left out"
        elif set(quirk.dialects).isdisjoint(plan.dialects):
            cause = f"it exists only in {', '.join(quirk.dialects)}"
        elif quirk.streamed and not plan.streams:
            cause = "it reaches only a loop that streams"
        else:
            cause = f"its tier is {quirk.tier}"
        yield f"No case can have the quirk {quirk.name}: {cause}."


def closing_lines(campaign: Campaign) -> Iterator[str]:
    """How the cases with each quirk went, then each distinct failure, then the totals."""
    plan, failures, totals = campaign.plan, campaign.failures, campaign.verdicts
    rows = [["quirk", "tier", "cases", *JUDGED, "distinct"]]
    for quirk in plan.usable:
        if verdicts := campaign.by_quirk.get(quirk.name):
            needed = sum(quirk.name in failure.quirks for failure in failures)
            numbers = [verdicts.total(), *(verdicts[name] for name in JUDGED), needed]
            rows.append([quirk.name, quirk.tier, *(f"{n:,}" if n else "-" for n in numbers)])
    if campaign.by_quirk:
        yield from aligned(rows, numbers_from=2)
    if missed := [q.name for q in plan.asked or plan.usable if q.name not in campaign.by_quirk]:
        yield f"Not reached: {', '.join(missed)}"
    yield ""
    if campaign.retired:
        yield f"No longer generated once the loop hung on it: {', '.join(campaign.retired)}"
    if campaign.gave_up:
        yield "Stopped early: the loop keeps hanging, whatever the quirks."
    for each in failures:
        causes = ", ".join(each.quirks) or "no quirk"
        yield f"  {each.rule} with {causes} [{each.result.dialect}]: {count(each.cases, 'case')}"
    counts = ", ".join(f"{totals[name]:,} {name}" for name in VERDICTS if totals[name])
    ignored = f" ({campaign.ignored:,} ignored)" if campaign.ignored else ""
    yield (
        f"{count(totals.total(), 'case')} from seed {plan.seed}: "
        f"{counts or 'none played'}{ignored}; {count(len(failures), 'distinct failure')}"
    )


def aligned(rows: Sequence[Sequence[str]], numbers_from: int) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = (f"{{:{'<' if n < numbers_from else '>'}{width}}}" for n, width in enumerate(widths))
    layout = "  ".join(cells)
    return (layout.format(*row).rstrip() for row in rows)
