"""Finds the result that a request has under each call, and what that result carries."""

from collections import defaultdict, deque
from collections.abc import Iterator

from loopcheck.data import jsontext
from loopcheck.data.conversation import Call, Request, Result
from loopcheck.data.jsontext import JSON
from loopcheck.rules.played import Key
from loopcheck.rules.text import undefused

Pair = tuple[Call, Result | None]


def pairs_in(request: Request) -> Iterator[Pair]:
    """Each call with the result that a server would take for it: by id, else by name and order."""
    calls: list[Call] = []
    results: dict[int, Result] = {}
    waiting: defaultdict[str | None, deque[int]] = defaultdict(deque)
    for message in request.messages:
        for part in message.parts:
            if isinstance(part, Call):
                for key in (part.id or None, f"\0{part.name}"):
                    waiting[key].append(len(calls))
                calls.append(part)
            elif isinstance(part, Result):
                by_name = waiting[f"\0{part.name}"]
                by_id = waiting[part.call_id or None] if part.call_id or not part.name else None
                queue = by_id or by_name
                while queue and queue[0] in results:
                    queue.popleft()
                if queue:
                    results[queue.popleft()] = part
    return ((call, results.get(index)) for index, call in enumerate(calls))


def holds(content: JSON, result: str) -> bool:
    """Whether `content` carries a tool's result, bare or wrapped in JSON as frameworks do."""
    if isinstance(content, str):
        if undefused(result.strip()) in undefused(content):
            return True
        content = jsontext.parse_or_none(content)
        if isinstance(content, str):
            return holds(content, result)
    if content is not None and jsontext.same(content, jsontext.parse_or_none(result)):
        return True
    inner = content.values() if isinstance(content, dict) else content
    return isinstance(content, dict | list) and any(holds(item, result) for item in inner)


def undefused_key(key: Key) -> Key:
    return key[0], undefused(key[1])
