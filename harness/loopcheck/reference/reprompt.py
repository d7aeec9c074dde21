"""Tells a reply that only announces a call from a finished answer. In doubt, it is an answer."""

import re
from collections.abc import Iterable

LONGEST = 300  # characters; anything longer has said more than what it is about to do

_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|\n+")
_INTENT = re.compile(
    r"\b(?:I will|I['’]ll|I(?: am|['’]m) (?:now )?(?:going|about) to|let me|let['’]s)\b", re.I
)
# An offer, a refusal or a plan for another day.
_HEDGE = re.compile(
    r"\?|n['’]t\b|\b(?:not|never|no|if|unless|once|when|whenever|know|later|next time)\b", re.I
)


def announces(text: str, tools: Iterable[str]) -> bool:
    """Whether `text` is short, and ends by saying that one of `tools` is about to be used."""
    if len(text) > LONGEST:
        return False
    sentence = _SENTENCE_END.split(text.strip())[-1]
    intent = _INTENT.search(sentence)
    if intent is None or _HEDGE.search(sentence):
        return False
    plan = sentence[intent.end() :]
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", plan, re.I) for name in tools)
