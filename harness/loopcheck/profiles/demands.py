"""All that a server may ask of a request, and the rule that reports each breach.

A demand named like a key of `loopcheck.data.defects.DEFECTS` asks for that defect's absence.
"""

from typing import Literal

# high: a source shows the error or the enforcing code. medium: one report, or only a schema.
# assumed: in the default profile, with no word on this server. low: unverified or contradicted.
Confidence = Literal["high", "medium", "assumed", "low"]

_DEMANDS_BY_RULE = {
    "replay.unanswered-call": ("calls-answered",),
    "replay.orphan-result": ("results-matched",),
    "replay.duplicate-result": ("one-result",),
    "replay.misplaced-result": ("results-next", "results-first", "results-together", "calls-last"),
    "replay.empty-id": ("ids-present",),
    "replay.duplicate-id": ("ids-unique-in-turn", "ids-unique"),
    "replay.id-format": ("id-format", "short-ids", "item-id"),
    "replay.arguments-not-object": ("arguments-json", "arguments-object", "arguments-not-blank"),
    "replay.tool-name": ("name-format", "result-name-format", "results-named"),
    "replay.empty-tool-calls": ("empty-tool-calls",),
    "replay.malformed": (
        "malformed",
        "unknown-role",
        "call-type-missing",
        "arguments-not-string",
        "result-content",
        "results-text",
        "result-size",
        "plain-roles",
        "no-channel-headers",
    ),
    "replay.empty-content": (
        "content-null",
        "content-null-with-calls",
        "content-empty-with-calls",
        "empty-text-block",
        "messages-filled",
        "assistant-filled",
        "errors-filled",
    ),
    "replay.role-order": (
        "no-user-after-result",
        "no-system-after-model",
        "system-first",
        "roles-alternate",
        "user-before-calls",
        "user-present",
        "messages-present",
        "no-assistant-last",
        "prefix-last",
    ),
    "replay.too-many-calls": ("one-call",),
    "replay.tool-options": (
        "empty-tools",
        "options-need-tools",
        "at-most-128-tools",
        "calls-need-tools",
        "schemas-valid",
        "no-forced-call-with-thinking",
        "no-forced-call-on-model",
    ),
    "replay.reasoning-lost": (
        "reasoning-kept",
        "earlier-reasoning-kept",
        "signatures-kept",
        "details-kept",
        "calls-signed",
        "calls-reasoned",
        "earlier-calls-reasoned",
        "answers-reasoned",
        "reasoning-filled",
        "reasoning-resolvable",
        "items-reasoned",
        "calls-together",
    ),
    "replay.reasoning-altered": (
        "signatures-intact",
        "signatures-base64",
        "signatures-in-place",
        "thinking-intact",
        "earlier-thinking-intact",
        "details-whole",
        "reasoning-followed",
        "follower-identified",
        "one-thinking-chunk",
    ),
    "replay.reasoning-refused": ("reasoning-content", "text-or-thinking"),
}

RULE_OF_DEMAND = {demand: rule for rule, demands in _DEMANDS_BY_RULE.items() for demand in demands}

# The demands that are judged against the replies that the server gave earlier.
REASONING_DEMANDS = frozenset(
    _DEMANDS_BY_RULE["replay.reasoning-lost"] + _DEMANDS_BY_RULE["replay.reasoning-altered"]
) - {"one-thinking-chunk"}
