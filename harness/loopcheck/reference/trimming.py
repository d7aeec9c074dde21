"""Leaves the oldest parts of a conversation out of a request."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import chain, pairwise

from loopcheck.data.conversation import Message
from loopcheck.reference.history import History


def trimmed(history: History, fits: Callable[[Sequence[Message]], bool]) -> list[Message]:
    """Drops what came of earlier messages of the user, and then this run's rounds, each whole.

    System messages, the user's current message and the latest round stay, even if they do not fit.
    """
    messages, turns = history.messages, history.turn_starts
    given = messages[: turns[0]] if turns else messages
    spoken = [n for n, each in enumerate(given) if each.role == "user" and not each.results]
    pinned = {n for n, each in enumerate(messages) if each.role == "system"}
    if history.resumed_at is not None and not turns:  # the model has yet to see its results
        asked = [n for n in spoken if n < history.resumed_at][-1:]
        pinned.update(asked, range(history.resumed_at, len(messages)))
    spans = [range(*each) for each in (*pairwise([0, *spoken]), *pairwise(turns))]

    def without(number: int) -> list[Message]:
        dropped = set(chain.from_iterable(spans[:number])) - pinned
        return [message for n, message in enumerate(messages) if n not in dropped]

    # Dialects join messages, so only the whole of what is left can be counted.
    return without(bisect_left(range(len(spans)), True, key=lambda n: fits(without(n))))
