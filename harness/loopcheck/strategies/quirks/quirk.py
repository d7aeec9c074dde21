"""What a quirk is, and the helpers for writing one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from loopcheck.cassette.schema import Attempt
from loopcheck.data.names import DIALECTS, DialectName, Tier
from loopcheck.strategies.draft import Turn

KNOBS = 1000  # a knob, from 0 to just below this, picks one of a quirk's variants
CHAT: DialectName = "openai-chat"
ANTHROPIC: DialectName = "anthropic-messages"
RESPONSES: DialectName = "openai-responses"
GEMINI: DialectName = "gemini"
TEXT_ARGUMENTS = (CHAT, ANTHROPIC, RESPONSES)  # Gemini sends arguments as an object

# A quirk also joins the mixes of worse tiers, so the milder it is, the fewer it needs of its own.
_WEIGHTS = {"spec": 1, "field": 2, "hostile": 3}

Change = Callable[[Turn, int], None]
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Quirk:
    """A named change to how a turn reaches the wire, and to what a loop then owes it."""

    name: str
    tier: Tier
    description: str
    dialects: tuple[DialectName, ...]
    change: Change = field(repr=False)
    fits: Callable[[Attempt], bool] = field(repr=False)
    # Quirks that claim the same thing never meet: together they would destroy what was meant.
    claims: frozenset[str] = field(repr=False)
    once: bool = field(repr=False)  # an accident of one turn, not a habit of the provider
    alone: bool = field(repr=False)  # it mixes with no other
    streamed: bool = field(repr=False)  # it reaches only a loop that streams
    weight: int = field(repr=False)  # its share of the cases

    def mixes_with(self, other: "Quirk") -> bool:
        return not (self is other or self.alone or other.alone or self.claims & other.claims)


def any_turn(_script: Attempt) -> bool:
    return True


def has_calls(script: Attempt) -> bool:
    return bool(script.calls)


def has_parallel_calls(script: Attempt) -> bool:
    return len(script.calls) > 1


def has_empty_call(script: Attempt) -> bool:
    return any(not call.arguments for call in script.calls)


def is_answer(script: Attempt) -> bool:
    return bool(script.say) and not script.calls


class Family(list[Quirk]):
    """The quirks of one module, in the order in which they are applied."""

    def quirk(
        self,
        tier: Tier,
        description: str,
        *,
        dialects: Iterable[DialectName] = DIALECTS,
        fits: Callable[[Attempt], bool] = any_turn,
        claims: str = "",
        once: bool = False,
        alone: bool = False,
        streamed: bool = True,
        luck: int = 1,
    ) -> Callable[[Change], Change]:
        """Add the decorated function, under its own name.

        `luck` multiplies the cases of a quirk that shows a bug only in some of them.
        """

        def add(change: Change) -> Change:
            name, claimed = change.__name__.replace("_", "-"), frozenset(claims.split())
            traits = (once, alone, streamed, _WEIGHTS[tier] * luck)
            self.append(
                Quirk(name, tier, description, tuple(dialects), change, fits, claimed, *traits)
            )
            return change

        return add


def pick(knob: int, *choices: _Item) -> _Item:
    return choices[knob % len(choices)]


def share(knob: int, items: Sequence[object]) -> int:
    """A position in `items` that stays in about the same place while they shrink."""
    return (knob + KNOBS // 2) % KNOBS * len(items) // KNOBS
