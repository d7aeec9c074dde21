"""Recognises text and results in a request, however a sound loop has put them."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Sequence

from loopcheck.data.conversation import Call, Message, Result
from loopcheck.data.jsontext import JSON, parse_or_none, same
from loopcheck.data.text import squeezed

Pair = tuple[Call, Result | None]

# A loop may defuse a chat template's token, such as <|im_start|>, with a zero-width joiner.
_DEFUSER = re.compile(r"(?<=[<\[\]])(\u200d|\\u200d)")
_NUMBER = re.compile(r"(?<![\w.-])-?\d{1,400}(?:\.\d+)?(?:[eE][-+]?\d+)?(?!\w|\.\d)")


def undefused(text: str) -> str:
    return _DEFUSER.sub("", text) if "\u200d" in text or "u200d" in text else text


def words(text: str) -> str:
    return squeezed(undefused(text))


def is_mostly_in(text: str, within: str) -> bool:
    """Whether `within` has at least half of the words of `text`, by their length."""
    its_words = set(text.split())
    return 2 * sum(len(word) for word in its_words if word in within) >= sum(map(len, its_words))


def pairs_in(messages: Sequence[Message]) -> list[Pair]:
    """Each call with the result that a server would take for it: by id, else by name and order."""
    calls: list[Call] = []
    results: dict[int, Result] = {}
    waiting: defaultdict[tuple[str, str | None], deque[int]] = defaultdict(deque)
    cited = {result.call_id for message in messages for result in message.results}
    for part in (part for message in messages for part in message.parts):
        if isinstance(part, Call):
            by_name = "cited" if part.id and part.id in cited else "name"
            for key in ("id", part.id or None), (by_name, part.name):
                waiting[key].append(len(calls))
            calls.append(part)
        elif isinstance(part, Result):
            by_id = [("id", part.call_id or None)] if part.call_id or not part.name else []
            for key in (*by_id, ("name", part.name), ("cited", part.name)):
                queue = waiting[key]
                while queue and queue[0] in results and not results[queue[0]].running:
                    queue.popleft()
                if queue:
                    results[queue[0]] = part
                    break
    return [(call, results.get(index)) for index, call in enumerate(calls)]


def holds(content: JSON, result: str) -> bool:
    """Whether `content` carries a tool's result, bare or wrapped in JSON as frameworks do."""
    if isinstance(content, str):
        if _is_in(result.strip(), content):
            return True
        content = parse_or_none(content)
        if isinstance(content, str):
            return holds(content, result)
    if content is not None and same(content, parse_or_none(result)):
        return True
    inner = content.values() if isinstance(content, dict) else content
    return isinstance(content, dict | list) and any(holds(item, result) for item in inner)


def _is_in(result: str, text: str) -> bool:
    if _NUMBER.fullmatch(result):  # which is not there if it is only a part of another
        return result in _NUMBER.findall(text)
    text, result = undefused(text), undefused(result)
    quoted = (json.dumps(result, ensure_ascii=each) for each in (True, False))
    return result in text or any(each in text for each in quoted)


def numbers_in(text: str) -> set[int | float]:
    return {int(n) if n.lstrip("-").isdigit() else float(n) for n in _NUMBER.findall(text)}
