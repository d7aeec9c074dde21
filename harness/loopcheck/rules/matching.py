"""Finds text and results again in a request, however a sound loop has wrapped or spaced them."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence

from loopcheck.data.conversation import Call, Message, Request, Result
from loopcheck.data.jsontext import JSON, parse_or_none, same
from loopcheck.rules.played import Key

Pair = tuple[Call, Result | None]

# A loop may defuse a chat template's token, such as <|im_start|>, with a zero-width joiner.
_DEFUSER = re.compile(r"(?<=[<\[\]])(\u200d|\\u200d)")


def squeezed(text: str) -> str:
    return "".join(text.split())


def undefused(text: str) -> str:
    return _DEFUSER.sub("", text) if "\u200d" in text or "u200d" in text else text


def undefused_key(key: Key) -> Key:
    return key[0], undefused(key[1])


def words(text: str) -> str:
    return squeezed(undefused(text))


def text_of(request: Request, *roles: str) -> str:
    return "".join(message.text for message in request.messages if message.role in roles)


def pairs_in(messages: Sequence[Message]) -> list[Pair]:
    """Each call with the result that a server would take for it: by id, else by name and order."""
    calls: list[Call] = []
    results: dict[int, Result] = {}
    waiting: defaultdict[str | None, deque[int]] = defaultdict(deque)
    for part in (part for message in messages for part in message.parts):
        if isinstance(part, Call):
            for key in (part.id or None, f"\0{part.name}"):
                waiting[key].append(len(calls))
            calls.append(part)
        elif isinstance(part, Result):
            by_id = waiting[part.call_id or None] if part.call_id or not part.name else None
            queue = by_id or waiting[f"\0{part.name}"]
            while queue and queue[0] in results:
                queue.popleft()
            if queue:
                results[queue.popleft()] = part
    return [(call, results.get(index)) for index, call in enumerate(calls)]


def holds(content: JSON, result: str) -> bool:
    """Whether `content` carries a tool's result, bare or wrapped in JSON as frameworks do."""
    if isinstance(content, str):
        if undefused(result.strip()) in undefused(content):
            return True
        content = parse_or_none(content)
        if isinstance(content, str):
            return holds(content, result)
    if content is not None and same(content, parse_or_none(result)):
        return True
    inner = content.values() if isinstance(content, dict) else content
    return isinstance(content, dict | list) and any(holds(item, result) for item in inner)
