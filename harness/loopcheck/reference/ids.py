"""Which id a call is replayed under: its own if that is free and legal, or else a minted one."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from loopcheck.data.conversation import Call, Message, Part, Result

# Some stores make ids unique by saving them as `<id>:<uuid4>`.
_STORED_SUFFIX = re.compile(r"(?<=.)(?::[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+\Z", re.I)


class Ids:
    def __init__(self, accepts: Callable[[str], bool], taken: Iterable[str | None] = ()) -> None:
        self._accepts = accepts
        self._taken = set(taken)
        # Nine letters and digits suit every known server.
        self._minted = (f"call{number:05}" for number in count(1))

    def claim(self, wanted: Sequence[str | None]) -> list[str]:
        """An id for each. Mints last, so that no minted id pushes out one that could stay."""
        kept = [self._take(each) for each in wanted]
        return [each or next(filter(self._take, self._minted)) for each in kept]

    def _take(self, wanted: str | None) -> str | None:
        if not wanted or wanted in self._taken or not self._accepts(wanted):
            return None
        self._taken.add(wanted)
        return wanted


def map_ids(messages: Sequence[Message], accepts: Callable[[str], bool]) -> list[Message]:
    """Give every call of a stored history a legal id of its own, and its result the same.

    A second pass changes nothing. A call with no id keeps none: its dialect pairs by position.
    """
    ids = [call.id for message in messages for call in message.calls if call.id is not None]
    # Replacing one id can free another of its suffix, so go on until nothing changes.
    while (claimed := Ids(accepts).claim(_without_suffixes(ids))) != ids:
        ids = claimed
    fresh = iter(ids)
    unanswered: defaultdict[str | None, deque[str]] = defaultdict(deque)

    def renamed(part: Part) -> Part:
        if isinstance(part, Call) and part.id is not None:
            unanswered[part.id].append(next(fresh))
            return replace(part, id=unanswered[part.id][-1])
        if isinstance(part, Result) and unanswered[part.call_id]:
            return replace(part, call_id=unanswered[part.call_id].popleft())
        return part

    mapped = []
    for message in messages:
        for call in message.calls:  # one that never got its result must not take a later one's
            unanswered.pop(call.id, None)
        mapped.append(replace(message, parts=tuple(map(renamed, message.parts))))
    return mapped


def _without_suffixes(stored: list[str]) -> list[str]:
    bare = [_STORED_SUFFIX.sub("", each) for each in stored]
    uses = Counter(bare)
    return [short if uses[short] == 1 else full for short, full in zip(bare, stored, strict=True)]
