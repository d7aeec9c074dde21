"""Leaves the oldest parts of a conversation out of a request."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from loopcheck.data.conversation import Message


def trimmed(
    messages: Sequence[Message],
    turn_starts: Sequence[int],
    limit: int,
    count: Callable[[Sequence[Message]], int],
) -> list[Message]:
    """Drops what came of earlier messages of the user, and then this run's rounds, each whole.

    System messages, the user's current message and the latest round stay, even past `limit`.
    """
    given = messages[: turn_starts[0]] if turn_starts else messages
    spoken = [n for n, each in enumerate(given) if each.role == "user" and not each.results]
    excess, dropped = count(messages) - limit, set[int]()
    for start, stop in (*pairwise([0, *spoken]), *pairwise(turn_starts)):
        if excess <= 0:
            break
        places = [n for n in range(start, stop) if messages[n].role != "system"]
        excess -= count([messages[n] for n in places])
        dropped.update(places)
    return [message for n, message in enumerate(messages) if n not in dropped]
