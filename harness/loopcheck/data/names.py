"""The closed vocabularies of the public contract."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, get_args

# Each dialect, and its folder in `wire/dialects`. The list is here so that it loads none of them.
DIALECT_FOLDERS = {
    "openai-chat": "chat",
    "anthropic-messages": "anthropic",
    "openai-responses": "responses",
    "gemini": "gemini",
}
DIALECTS = tuple(DIALECT_FOLDERS)
if TYPE_CHECKING:
    DialectName = str
else:
    DialectName = Literal[DIALECTS]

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
