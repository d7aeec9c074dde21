"""The stream rules, and the log in which a reader notes where a stream breaks them."""

from collections import Counter
from typing import NamedTuple

import msgspec

from loopcheck.data.faults import RECOVERABLE, UNUSABLE
from loopcheck.data.findings import Finding
from loopcheck.data.names import Severity


class StreamRule(NamedTuple):
    id: str
    severity: Severity
    description: str


def _rules(severity: Severity, descriptions: dict[str, str]) -> dict[str, StreamRule]:
    rules = (StreamRule(f"stream.{name}", severity, text) for name, text in descriptions.items())
    return {rule.id: rule for rule in rules}


STREAM_RULES: dict[str, StreamRule] = _rules("error", UNUSABLE) | _rules("warning", RECOVERABLE)


class FaultLog:
    """Keeps the first place of each fault and counts the rest, so that it stays small."""

    __slots__ = ("_counts", "_first", "event")

    def __init__(self) -> None:
        self.event = 0  # the event being read, from 1; 0 in a body that is no stream
        self._first: dict[tuple[str, str], Finding] = {}
        self._counts: Counter[tuple[str, str]] = Counter()

    def add(self, name: str, detail: str = "", *, event: int | None = None, kind: str = "") -> None:
        """Note the rule `stream.<name>`. Faults of one rule but another `kind` are kept apart."""
        self._counts[name, kind] += 1
        if (name, kind) not in self._first:
            rule = STREAM_RULES[f"stream.{name}"]
            message = ": ".join(filter(None, (rule.description, kind, detail)))
            place = self.event if event is None else event
            self._first[name, kind] = Finding(rule.id, rule.severity, message, event=place or None)

    def findings(self) -> tuple[Finding, ...]:
        counted = [
            msgspec.structs.replace(first, message=f"{first.message} ({times:,} times)")
            if (times := self._counts[key]) > 1
            else first
            for key, first in self._first.items()
        ]
        return tuple(sorted(counted, key=lambda finding: finding.event or 0))
