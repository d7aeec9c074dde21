"""One fuzzing run: what to generate, for how long, and what came of it."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from hypothesis.strategies import SearchStrategy

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import Verdict
from loopcheck.drivers.base import Driver
from loopcheck.fuzz.faults import Fault, Triage
from loopcheck.fuzz.sampling import sample
from loopcheck.runner.play import PlayOptions
from loopcheck.strategies.intent import intents
from loopcheck.strategies.mixes import GENERATED_TIERS, recipes, usable
from loopcheck.strategies.recipe import Recipe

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


class Campaign:
    def __init__(self, plan: Plan, driver: Driver, options: PlayOptions) -> None:
        self.plan = plan
        self.verdicts: Counter[Verdict] = Counter()
        self.by_quirk: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
        self.ignored = 0  # cases that broke only rules that the plan ignores
        self.retired: list[str] = []  # quirks that were dropped because the loop hangs on them
        self.gave_up = False  # the loop hangs, and no quirk is to blame
        self._triage = Triage(driver, options, self._counts, plan.shrink_seconds)
        self._blind_waits = 0
        quirks = usable(plan.dialects, plan.tiers, plan.quirks, plan.without)
        self.quirks = [quirk for quirk in quirks if plan.streams or not quirk.streamed]
        self._intents = intents(history="history" in driver.abilities.supports)
        self._recipes: SearchStrategy[Recipe] | None = self._strategy()

    @property
    def faults(self) -> list[Fault]:
        return self._triage.faults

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
        quirks = [quirk for quirk in self.quirks if quirk.name not in self.retired]
        return recipes(self._intents, self.plan.dialects, self.plan.tiers, quirks)

    def _generated(self) -> Iterator[Recipe]:
        batch = 0
        while self._recipes is not None:
            drawn = sample(self._recipes, _BATCH, f"{self.plan.seed}/{batch}")
            # Every batch opens with the same, simplest example.
            fresh = drawn[1:] if batch else drawn
            yield from (each for each in fresh if set(self.retired).isdisjoint(each.quirks))
            batch += 1

    def _play(self, recipe: Recipe, stop: float) -> None:
        result = self._triage.play(recipe)
        verdict, fault = result.verdict, None
        if rule := self._triage.rule_of(result):
            fault = self._triage.fault_of(recipe, result, rule, stop)
            verdict = verdict if fault else "inconclusive"
        elif verdict in ("fail", "error"):
            self.ignored += 1
        self.verdicts[verdict] += 1
        for name in recipe.quirks:
            self.by_quirk[name][verdict] += 1
        if verdict == "fail" and self._triage.is_slow(result):
            self._avoid(fault.quirks if fault else recipe.quirks)

    def _avoid(self, causes: Sequence[str]) -> None:
        if not causes:
            self._blind_waits += 1
            self.gave_up = self._blind_waits >= _MOST_BLIND_WAITS
            return
        self.retired.append(causes[-1])
        try:
            self._recipes = self._strategy()
        except LoopcheckError:  # it was the last quirk of the tiers that were asked for
            self._recipes = None

    def _counts(self, rule: str) -> bool:
        return not any(fnmatchcase(rule, pattern) for pattern in self.plan.ignore)
