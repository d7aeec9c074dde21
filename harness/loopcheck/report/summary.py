"""Sums a run up in a few lines: its verdicts, and why cases were skipped or ended in an error."""

from collections import Counter
from collections.abc import Iterator, Sequence

from loopcheck.data.findings import CaseResult
from loopcheck.report.text import one_line, tally
from loopcheck.runner.play import NO_ROUTE, NOT_DECLARED, NOT_SPOKEN

_MOST_REASONS = 4


def summary(results: Sequence[CaseResult]) -> str:
    """One line of counts, then one for each of the commonest reasons."""
    lines = [tally(results)]
    for verdict, words in ("error", "in error"), ("skip", "skipped"):
        reasons = Counter(reason_of(each) for each in results if each.verdict == verdict)
        if verdict == "skip" or reasons.total() > 1:  # a lone error is described just above
            lines += _by_reason(reasons, words)
    return "\n".join(lines)


def reason_of(result: CaseResult) -> str:
    return one_line(result.reason.partition("\n")[0]) or "no reason given"


def _by_reason(reasons: Counter[str], words: str) -> Iterator[str]:
    for opening in NOT_SPOKEN, NOT_DECLARED, NO_ROUTE:
        if alike := [each for each, _ in reasons.most_common() if each.startswith(opening)]:
            names = (name for each in alike for name in each.removeprefix(opening).split(", "))
            reasons[opening + ", ".join(dict.fromkeys(names))] = sum(map(reasons.pop, alike))
    ranked = reasons.most_common()
    yield from (f"  {times:,} {words}: {reason}" for reason, times in ranked[:_MOST_REASONS])
    if others := sum(times for _, times in ranked[_MOST_REASONS:]):
        yield f"  {others:,} {words} for other reasons, which -v shows"
