"""What the rules make of one case."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from loopcheck.data.findings import Clues, Finding, Harm
from loopcheck.data.names import Verdict

_FINDINGS_PER_RULE = 3


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    reason: str = ""
    harm: Harm = field(default_factory=dict)
    clues: Clues | None = None


def first_few(findings: list[Finding]) -> Iterator[Finding]:
    seen: Counter[tuple[str, str]] = Counter()
    for finding in findings:
        # A loop builds every offer in one way, so one finding says it all.
        most = 1 if finding.rule.startswith("offer.") else _FINDINGS_PER_RULE
        seen[finding.rule, finding.severity] += 1
        if seen[finding.rule, finding.severity] <= most:
            yield finding
