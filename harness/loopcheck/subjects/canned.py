"""Picks the answer that a cassette has for an execution."""

import hashlib
from collections import Counter

from msgspec import UNSET

from loopcheck.cassette.schema import AnswerDef
from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import call_key
from loopcheck.data.jsontext import JSON
from loopcheck.data.results import Image, ToolAnswer


class CannedAnswers:
    """They are used up over all the tasks of a case."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._asked: Counter[tuple[str, str | None]] = Counter()

    def take(self, name: str, arguments: JSON) -> tuple[AnswerDef, ToolAnswer]:
        tool, spec = self._setup.tools[name], self._setup.specs[name]
        key = call_key(spec, arguments)
        fitting = [a for a in tool.answers if a.when is not None and call_key(spec, a.when) == key]
        queue = (name, key if fitting else None)
        answers = fitting or [answer for answer in tool.answers if answer.when is None]
        canned = answers[min(self._asked[queue], len(answers) - 1)] if answers else AnswerDef()
        self._asked[queue] += 1
        return canned, _answer(canned, name, key)


def _answer(canned: AnswerDef, name: str, key: str) -> ToolAnswer:
    if canned.raises is not None:
        return ToolAnswer(canned.raises, failed=True)
    if canned.hangs:
        return ToolAnswer("The tool failed after it had hung.", failed=True)
    if canned.cancels:
        return ToolAnswer("The tool was cancelled.", failed=True, cancels=True)
    if canned.image:
        return ToolAnswer(Image(canned.image.data, canned.image.media_type))
    if canned.returns is not UNSET:
        return ToolAnswer(canned.returns)
    # Each call gets a result of its own, so that one sent under another call shows.
    return ToolAnswer(f"{name} result {hashlib.sha256(key.encode()).hexdigest()[:8]}")
