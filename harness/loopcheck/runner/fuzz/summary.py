"""Says what a fuzzing run exercised and found."""

from collections.abc import Iterable, Iterator, Sequence

from loopcheck.data.display import count
from loopcheck.data.names import JUDGED, VERDICTS
from loopcheck.runner.fuzz.campaign import Campaign
from loopcheck.strategies.quirks import QUIRKS


def quirk_list() -> Iterator[str]:
    return _aligned([(q.name, q.tier, q.description) for q in QUIRKS.values()], numbers_from=3)


def quirk_table(campaign: Campaign) -> Iterator[str]:
    """How the cases with each quirk went, and how many faults needed it."""
    rows = [["quirk", "tier", "cases", *JUDGED, "faults"]]
    for quirk in campaign.quirks:
        if verdicts := campaign.by_quirk.get(quirk.name):
            faults = sum(quirk.name in fault.quirks for fault in campaign.faults)
            numbers = [verdicts.total(), *(verdicts[name] for name in JUDGED), faults]
            rows.append([quirk.name, quirk.tier, *(f"{n:,}" if n else "-" for n in numbers)])
    if len(rows) > 1:
        yield from _aligned(rows, numbers_from=2)
    wanted = campaign.plan.quirks or [quirk.name for quirk in campaign.quirks]
    if missed := [name for name in wanted if name not in campaign.by_quirk]:
        yield f"Not reached: {', '.join(missed)}"


def closing_lines(campaign: Campaign) -> Iterator[str]:
    if campaign.retired:
        yield f"No longer generated once the loop hung on it: {', '.join(campaign.retired)}"
    if campaign.gave_up:
        yield "Stopped early: the loop keeps hanging, whatever the quirks."
    for fault in campaign.faults:
        causes = ", ".join(fault.quirks) or "no quirk"
        yield f"  {fault.rule} with {causes} [{fault.result.dialect}]: {count(fault.cases, 'case')}"
    verdicts = campaign.verdicts
    counts = [f"{verdicts[name]:,} {name}" for name in VERDICTS if verdicts[name]]
    ignored = f" ({campaign.ignored:,} ignored)" if campaign.ignored else ""
    yield (
        f"{count(verdicts.total(), 'case')} from seed {campaign.plan.seed}: "
        f"{', '.join(counts) or 'none played'}{ignored}; "
        f"{count(len(campaign.faults), 'distinct fault')}"
    )


def _aligned(rows: Iterable[Sequence[str]], numbers_from: int) -> Iterator[str]:
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.rjust(width) if n >= numbers_from else cell.ljust(width)
            for n, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(cells).rstrip()
