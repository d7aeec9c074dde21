"""Says what a fuzzing run can exercise, and what it exercised and found."""

from collections.abc import Iterator, Sequence

from loopcheck.data.display import count
from loopcheck.data.names import JUDGED, VERDICTS
from loopcheck.runner.fuzz.campaign import Campaign, Plan


def unusable_quirks(plan: Plan) -> Iterator[str]:
    """A sentence for each quirk that was asked for, and that no case can have."""
    for quirk in (quirk for quirk in plan.asked if quirk not in plan.usable):
        if quirk.name in plan.without or quirk.fault in plan.without:
            cause = "it is also left out"
        elif set(quirk.dialects).isdisjoint(plan.dialects):
            cause = f"it exists only in {', '.join(quirk.dialects)}"
        elif quirk.streamed and not plan.streams:
            cause = "it reaches only a loop that streams"
        else:
            cause = f"its tier is {quirk.tier}"
        yield f"No case can have the quirk {quirk.name}: {cause}."


def closing_lines(campaign: Campaign) -> Iterator[str]:
    """How the cases with each quirk went, then each distinct failure, then the totals."""
    plan, failures, totals = campaign.plan, campaign.failures, campaign.verdicts
    rows = [["quirk", "tier", "cases", *JUDGED, "distinct"]]
    for quirk in plan.usable:
        if verdicts := campaign.by_quirk.get(quirk.name):
            needed = sum(quirk.name in failure.quirks for failure in failures)
            numbers = [verdicts.total(), *(verdicts[name] for name in JUDGED), needed]
            rows.append([quirk.name, quirk.tier, *(f"{n:,}" if n else "-" for n in numbers)])
    if campaign.by_quirk:
        yield from aligned(rows, numbers_from=2)
    if missed := [q.name for q in plan.asked or plan.usable if q.name not in campaign.by_quirk]:
        yield f"Not reached: {', '.join(missed)}"
    yield ""
    if campaign.retired:
        yield f"No longer generated once the loop hung on it: {', '.join(campaign.retired)}"
    if campaign.gave_up:
        yield "Stopped early: the loop keeps hanging, whatever the quirks."
    for each in failures:
        causes = ", ".join(each.quirks) or "no quirk"
        yield f"  {each.rule} with {causes} [{each.result.dialect}]: {count(each.cases, 'case')}"
    counts = ", ".join(f"{totals[name]:,} {name}" for name in VERDICTS if totals[name])
    ignored = f" ({campaign.ignored:,} ignored)" if campaign.ignored else ""
    yield (
        f"{count(totals.total(), 'case')} from seed {plan.seed}: "
        f"{counts or 'none played'}{ignored}; {count(len(failures), 'distinct failure')}"
    )


def aligned(rows: Sequence[Sequence[str]], numbers_from: int) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = (f"{{:{'<' if n < numbers_from else '>'}{width}}}" for n, width in enumerate(widths))
    layout = "  ".join(cells)
    return (layout.format(*row).rstrip() for row in rows)
