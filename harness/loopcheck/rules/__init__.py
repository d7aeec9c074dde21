"""Transcript in, findings and a verdict out. Importing this package loads every rule."""

from loopcheck.data.findings import RULES, Rule
from loopcheck.rules import provider, verdict  # noqa: F401
from loopcheck.wire import faults  # noqa: F401

__all__ = ["RULES", "rules_of"]


def rules_of(*kinds: str) -> dict[str, Rule]:
    """By id. The kinds are `loop`, `request`, `stream` and `provider`."""
    return {id: rule for id, rule in RULES.items() if rule.kind in kinds}
