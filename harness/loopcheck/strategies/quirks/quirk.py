"""What a quirk is, and the words for declaring one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from loopcheck.cassette.schema import Attempt, Cassette
from loopcheck.data.faults import FAULTS
from loopcheck.data.names import DIALECTS, TIERS, Tier
from loopcheck.strategies.drafts import TurnDraft

CHAT = ("openai-chat",)
ANTHROPIC = ("anthropic-messages",)
RESPONSES = ("openai-responses",)
GEMINI = ("gemini",)
TEXT_ARGUMENTS = CHAT + ANTHROPIC + RESPONSES  # Gemini sends arguments as an object


def has_calls(script: Attempt) -> bool:
    return bool(script.calls)


def parallel(script: Attempt) -> bool:
    return len(script.calls) > 1


def is_answer(script: Attempt) -> bool:
    return bool(script.say) and not script.calls


@dataclass(frozen=True, eq=False)
class Quirk:
    """One way of making a fault: a change to how a turn reaches the wire, and to what it is owed.

    It decorates the function that makes the change, and is known by its name in the module.
    """

    tier: Tier
    dialects: tuple[str, ...] = DIALECTS
    fault: str = ""  # by default, the quirk's own name
    fits: Callable[[Attempt], bool] = lambda _: True
    # Quirks that claim the same word never meet: together they would destroy what was meant.
    claims: str = ""
    once: bool = False  # an accident of one turn, not a habit of the provider
    alone: bool = False  # it mixes with no other
    streamed: bool = True  # it reaches only a loop that streams
    luck: int = 1  # multiplies the cases of a quirk that shows a bug only in some of them
    name: str = ""
    description: str = ""  # the function's docstring, or else the fault's description
    change: Callable[[TurnDraft], None] = lambda _: None

    def __call__(self, change: Callable[[TurnDraft], None]) -> "Quirk":
        return replace(self, change=change, description=change.__doc__ or "")

    def sets(self, **fields: Any) -> "Quirk":
        """In place of a function that would only set these fields of the turn's script."""
        return self(lambda turn: turn.change(**fields))

    def known_as(self, name: str) -> "Quirk":
        fault, words = FAULTS[self.fault or name]
        description = self.description or f"{words[0].upper()}{words[1:]}."
        return replace(self, name=name, fault=fault, description=description)

    @property
    def weight(self) -> int:
        """Its share of the cases. A mild quirk needs fewer, since it joins worse mixes too."""
        return (TIERS.index(self.tier) + 1) * self.luck

    def suits(self, intent: Cassette, dialect: str) -> bool:
        return dialect in self.dialects and any(map(self.fits, intent.turns))

    def mixes_with(self, other: "Quirk") -> bool:
        shared = set(self.claims.split()).intersection(other.claims.split())
        return not (self is other or self.alone or other.alone or shared)
