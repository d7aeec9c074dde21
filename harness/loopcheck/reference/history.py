"""Maps the ids of a history that was stored elsewhere to ids that this server takes."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from loopcheck.data.conversation import Call, Message, Part, Result
from loopcheck.reference.ids import Ids

# Some stores make ids unique by saving them as `<id>:<uuid4>`.
_STORED_SUFFIX = re.compile(r"(?<=.)(?::[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+\Z", re.I)


def map_ids(messages: Sequence[Message], accepts: Callable[[str], bool]) -> list[Message]:
    """Give every call a legal id of its own, and its result the same. A second pass is a no-op.

    A call with no id keeps none, since its dialect pairs by position.
    """
    stored = given = [
        call.id for message in messages for call in message.calls if call.id is not None
    ]
    # Replacing one id can free another of its suffix, so go on until nothing changes.
    while (claimed := Ids(accepts).claim_all(_without_suffixes(stored))) != stored:
        stored = claimed
    if claimed == given:
        return list(messages)
    fresh = iter(claimed)
    unanswered: defaultdict[str | None, deque[str]] = defaultdict(deque)
    mapped = []
    for message in messages:
        for call in message.calls:  # one that never got its result must not take a later one's
            unanswered.pop(call.id, None)
        parts = tuple(_map_part(part, fresh, unanswered) for part in message.parts)
        mapped.append(replace(message, parts=parts))
    return mapped


def _without_suffixes(stored: list[str]) -> list[str]:
    bare = [_STORED_SUFFIX.sub("", each) for each in stored]
    uses = Counter(bare)
    return [short if uses[short] == 1 else full for short, full in zip(bare, stored, strict=True)]


def _map_part(
    part: Part, fresh: Iterator[str], unanswered: defaultdict[str | None, deque[str]]
) -> Part:
    if isinstance(part, Call) and part.id is not None:
        unanswered[part.id].append(next(fresh))
        return replace(part, id=unanswered[part.id][-1])
    if isinstance(part, Result) and unanswered[part.call_id]:
        return replace(part, call_id=unanswered[part.call_id].popleft())
    return part
