"""One fuzzing run: what to generate, for how long, and what came of it."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import count

from hypothesis.strategies import SearchStrategy

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import Verdict, unknown
from loopcheck.rules import rules_of
from loopcheck.runner.fuzz.faults import ADAPTER_ERROR, Fault, Triage
from loopcheck.runner.fuzz.sampling import sample
from loopcheck.runner.play import PlayOptions
from loopcheck.strategies.intent import intents
from loopcheck.strategies.mixes import GENERATED_TIERS, recipes, usable
from loopcheck.strategies.quirks import named
from loopcheck.strategies.quirks.quirk import Quirk
from loopcheck.strategies.recipe import Recipe
from loopcheck.subjects.base import Subject

# After ten examples Hypothesis turns to mutating them, and plays the same few quirks many times.
_BATCH = 10
_MOST_BLIND_WAITS = 3


@dataclass(frozen=True)
class Plan:
    dialects: Sequence[str]
    seed: int = 0
    examples: int | None = None
    seconds: float = math.inf
    shrink_seconds: float = 20.0  # for each fault
    tiers: Sequence[str] = GENERATED_TIERS
    quirks: Sequence[str] | None = None
    without: Sequence[str] = ()
    ignore: Sequence[str] = ()  # rules, or globs over them
    streams: bool = True  # whether the loop does

    def __post_init__(self) -> None:
        rules = [*rules_of("loop", "request"), ADAPTER_ERROR]
        for pattern in self.ignore:
            if not any(fnmatchcase(rule, pattern) for rule in rules):
                raise LoopcheckError(unknown("rule", pattern, rules))
        named([*(self.quirks or ()), *self.without])


class Campaign:
    def __init__(self, plan: Plan, subject: Subject, options: PlayOptions) -> None:
        self.plan = plan
        self.verdicts: Counter[Verdict] = Counter()
        self.by_quirk: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
        self.ignored = 0  # cases that broke only rules that the plan ignores
        self.retired: list[str] = []  # quirks that were dropped because the loop hangs on them
        self.gave_up = False  # the loop hangs, and no quirk is to blame
        self._triage = Triage(subject, options, self._counts, plan.shrink_seconds)
        self._blind_waits = 0
        quirks = usable(plan.dialects, plan.tiers, plan.quirks, plan.without)
        self.quirks = [quirk for quirk in quirks if plan.streams or not quirk.streamed]
        self._intents = intents(history="history" in subject.abilities.supports)
        self._opened: Counter[str] = Counter()  # how many mixes each quirk was the first of
        self._strategy()  # a plan that allows no case is a mistake

    @property
    def faults(self) -> list[Fault]:
        return self._triage.faults

    @property
    def unusable(self) -> list[str]:
        """A sentence for each quirk that was asked for, and that no case can have."""
        asked = named(self.plan.quirks or ())
        return [_why_unusable(quirk, self.plan) for quirk in asked if quirk not in self.quirks]

    def run(self) -> Iterator[Fault | None]:
        """Play the plan's cases. After each, yield the new fault that it showed, or None."""
        stop = time.monotonic() + self.plan.seconds
        for recipe in self._generated():
            known = len(self.faults)
            self._play(recipe, stop)
            yield self.faults[known] if len(self.faults) > known else None
            spent = self.verdicts.total() == self.plan.examples or time.monotonic() >= stop
            if spent or self.gave_up:
                return

    def _strategy(self) -> SearchStrategy[Recipe]:
        """It favours the quirks that have had least of their share, so that none is missed."""
        quirks = [quirk for quirk in self.quirks if quirk.name not in self.retired]
        behind = sorted(quirks, key=lambda quirk: self._opened[quirk.name] / quirk.weight)
        favoured = {quirk.name for quirk in behind[: len(behind) // 4]}
        return recipes(self._intents, self.plan.dialects, self.plan.tiers, quirks, favoured)

    def _generated(self) -> Iterator[Recipe]:
        for batch in count():
            try:
                strategy = self._strategy()
            except LoopcheckError:  # the last quirk of the plan's tiers was retired
                return
            drawn = sample(strategy, _BATCH, f"{self.plan.seed}/{batch}")
            # Every batch opens with the same, simplest example.
            for recipe in drawn[1:] if batch else drawn:
                if set(self.retired).isdisjoint(recipe.quirks):
                    self._opened.update(twist.quirk for twist in recipe.twists[:1])
                    yield recipe

    def _play(self, recipe: Recipe, stop: float) -> None:
        result = self._triage.play(recipe)
        verdict, fault = result.verdict, None
        if rule := self._triage.rule_of(result):
            fault = self._triage.fault_of(recipe, result, rule, stop)
            verdict = verdict if fault else "inconclusive"
        elif result.is_failing:
            self.ignored += 1
        self.verdicts[verdict] += 1
        for name in recipe.quirks:
            self.by_quirk[name][verdict] += 1
        if verdict == "fail" and self._triage.is_slow(result):
            # An ignored failure is not shrunk, so only a case about waiting shows its cause.
            suspects = recipe.quirks if recipe.cassette.timeout else ()
            self._avoid(fault.quirks if fault else suspects)

    def _avoid(self, causes: Sequence[str]) -> None:
        if causes:
            self.retired.append(causes[-1])
        else:
            self._blind_waits += 1
            self.gave_up = self._blind_waits >= _MOST_BLIND_WAITS

    def _counts(self, rule: str) -> bool:
        return not any(fnmatchcase(rule, pattern) for pattern in self.plan.ignore)


def _why_unusable(quirk: Quirk, plan: Plan) -> str:
    if quirk.name in plan.without:
        cause = "it is also left out"
    elif not set(quirk.dialects) & set(plan.dialects):
        cause = f"it exists only in {', '.join(quirk.dialects)}"
    elif quirk.streamed and not plan.streams:
        cause = "it reaches only a loop that streams"
    else:
        cause = f"its tier is {quirk.tier}"
    return f"No case can have the quirk {quirk.name}: {cause}."
