"""Holds each of the assistant's turns against what the server gave.

This is one check, so that a turn which breaks several demands of one rule gets one finding.
"""

from collections.abc import Iterator

from loopcheck.profiles.demands import REASONING_DEMANDS
from loopcheck.rules.requests import items, signatures, thinking
from loopcheck.rules.requests.breach import Breach, Replay, judges
from loopcheck.rules.requests.turns import turns_of

# Of two breaches of equal weight, the one from earlier in this list is reported.
_STEPS = (
    signatures.unsigned_calls,
    thinking.missing_field,
    items.unresolvable_items,
    thinking.unsigned_thinking,
    signatures.changed_signatures,
    signatures.lost_details,
    items.parted_items,
    thinking.changed_thinking,
    thinking.split_turns,
)


@judges(*REASONING_DEMANDS)
def check_reasoning(replay: Replay) -> Iterator[Breach]:
    if turns := turns_of(replay):
        for step in _STEPS:
            yield from step(replay, turns)
