"""The closed vocabularies of the public contract."""

from collections.abc import Iterable
from typing import Literal, get_args

DialectName = Literal["openai-chat", "anthropic-messages", "openai-responses", "gemini"]
Tier = Literal["spec", "field", "hostile", "policy"]
Verdict = Literal["pass", "refused", "fail", "skip", "error", "inconclusive"]
Severity = Literal["error", "warning"]
Capability = Literal[
    "history",
    "healing",
    "id-mapping",
    "budget",
    "dedupe",
    "one-shot",
    "notes",
    "reprompt",
    "approval",
    "cancel",
]
# How a response ends: properly, with the socket closed mid-body, with a TCP reset, or never.
Ending = Literal["clean", "cut", "reset", "hold"]

DIALECTS: tuple[DialectName, ...] = get_args(DialectName)
TIERS: tuple[Tier, ...] = get_args(Tier)
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
JUDGED: tuple[Verdict, ...] = ("pass", "refused", "fail")
CAPABILITIES: tuple[Capability, ...] = get_args(Capability)

_MOST_CHOICES = 100


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is no `kind`, with the nearest known name, or all of them if few."""
    import difflib

    choices = list(known)
    if close := difflib.get_close_matches(name, choices, n=1):
        return f"unknown {kind} {name!r}; did you mean {close[0]!r}?"
    if not 0 < len(choices) <= _MOST_CHOICES:
        return f"unknown {kind} {name!r}"
    return f"unknown {kind} {name!r}; choose from {', '.join(choices)}"
