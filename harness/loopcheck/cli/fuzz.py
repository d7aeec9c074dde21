"""`loopcheck fuzz`."""

import math
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import click
from msgspec import structs

from loopcheck.cassette.save import encode_cassette, save_cassette
from loopcheck.cli import options
from loopcheck.cli.chosen_loop import ChosenLoop
from loopcheck.cli.outputs import Outputs
from loopcheck.cli.process import move_hypothesis_folder, watch_for_lost_interrupts
from loopcheck.data import text
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import Report
from loopcheck.data.names import JUDGED
from loopcheck.files import require_writable
from loopcheck.profiles import dialects_of, server_in
from loopcheck.runner.cases import run_command
from loopcheck.runner.fuzz import Campaign, DistinctFailure, Plan, aligned
from loopcheck.runner.settings import Settings
from loopcheck.strategies.mixes import GENERATED_TIERS
from loopcheck.strategies.quirks import QUIRKS

_OUT = "loopcheck-found"
_EXAMPLES = 200
_SECONDS = click.FloatRange(0)
_SECONDS_BETWEEN_LINES = 5.0


class _FuzzOutputs(Outputs):
    """Has one result for each distinct failure. The other cases are only counted."""

    campaign: Campaign | None = None

    @property
    def judged_any(self) -> bool:
        return bool(self.campaign and self.campaign.verdicts.keys() & JUDGED)

    def sum_up(self, report: Report, remark: str) -> bool:
        if self.campaign:
            *details, totals = self.campaign.closing_lines()
            self.terminal.say("\n".join(details))
            self.terminal.causes(report)
            self.terminal.say(totals)
        return bool(self.results)


@click.command("fuzz")
@options.subject
@options.gateway
@click.option("--examples", type=click.IntRange(1), help=f"Cases to play.  [default: {_EXAMPLES}]")
@click.option("--seconds", type=_SECONDS, help="Stop after this long, in place of a count.")
@click.option("--seed", type=int, help="The same seed gives the same cases.  [default: random]")
@options.out_folder(default=_OUT, help="The folder for a cassette of each distinct failure.")
@options.dialects
@options.tiers
@options.many("--quirk", "quirks", metavar="NAME", help="Only this quirk or fault.")
@options.many("--without", metavar="NAME", help="Leave this quirk or fault out.")
@options.many("--ignore", metavar="RULE", help="Pass over this rule, or glob.")
@options.switch("--sessions", help="Only sessions, for a loop that declares `session`.")
@options.switch("--list-quirks", help="Describe every quirk, and stop.")
@click.option("--shrink-seconds", type=_SECONDS, default=20, help="For each find.  [default: 20]")
@options.profile
@options.reject
@options.json_file
@options.time_scale
@options.in_process
def command(out: Path, list_quirks: bool, **given: Any) -> None:
    """Play generated cases into a loop or a gateway, and shrink each failure to a cassette."""
    outputs = _FuzzOutputs(json_file=given["json_file"])
    note = outputs.terminal.note
    if list_quirks:
        rows = [(q.name, q.tier, q.fault, q.description) for q in QUIRKS.values()]
        outputs.terminal.say("\n".join(aligned(rows, numbers_from=4)))
        return
    chosen = ChosenLoop(given)
    plan = _plan(chosen.settings, given)
    require_writable(out / "found.yaml")
    move_hypothesis_folder()
    interrupted = watch_for_lost_interrupts()
    with outputs.collecting(), chosen.subject(outputs) as subject:
        outputs.note_loop(subject, named=chosen.is_named)
        speaks = subject.abilities.dialects
        if not (spoken := [dialect for dialect in plan.dialects if dialect in speaks]):
            note(f"No case fits: the loop speaks {', '.join(speaks)}.")
        if working := chosen.try_out(spoken, subject, outputs, stop_at_hang=True):
            plan = replace(plan, dialects=list(working), streams=any(working.values()))
            if not plan.streams:
                note("Without a stream, most quirks are left out too.")
            outputs.campaign = Campaign(plan, subject, chosen.options)
            for failure in _announced(outputs.campaign, outputs):
                if failure:
                    _save(failure, chosen, out, outputs)
                if interrupted.is_set():
                    raise KeyboardInterrupt
    raise SystemExit(outputs.exit_status)


def _plan(settings: Settings, given: dict[str, Any]) -> Plan:
    if math.isnan(given["seconds"] or 0):
        raise LoopcheckError("--seconds takes a number")
    tiers = [tier for tier in GENERATED_TIERS if tier in (settings.tiers or GENERATED_TIERS)]
    if not tiers:
        raise LoopcheckError(f"generated cases are in the tiers {', '.join(GENERATED_TIERS)}")
    served = dialects_of(server_in(settings.profile) or "default")
    dialects = [dialect for dialect in served if dialect in (settings.dialects or served)]
    if given["seconds"] is None:
        given |= {"seconds": math.inf, "examples": given["examples"] or _EXAMPLES}
    seed = random.randrange(1_000_000) if given["seed"] is None else given["seed"]
    return options.build(Plan, given, dialects=dialects, tiers=tiers, seed=seed)


def _announced(campaign: Campaign, outputs: Outputs) -> Iterator[DistinctFailure | None]:
    """`campaign.run()`, with an occasional line on its progress."""
    plan, note, report = campaign.plan, outputs.terminal.note, outputs.report
    report.notes.update(seed=plan.seed, cases=campaign.verdicts, quirks=campaign.by_quirk)
    note("\n".join([f"Fuzzing {report.subject} with seed {plan.seed}.", *plan.notes]))
    last_line = time.monotonic()
    for played, failure in enumerate(campaign.run(), 1):
        yield failure
        if time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            total = f" of {plan.examples:,}" if plan.examples else ""
            found = text.count(len(campaign.failures), "distinct failure")
            note(f"{played:,}{total} cases done, {found}")


def _save(failure: DistinctFailure, chosen: ChosenLoop, out: Path, outputs: Outputs) -> None:
    """Save the cassette, and never over another that an earlier run left."""
    for number in count(1):
        case_id = failure.cassette.id + (f"-{number}" if number > 1 else "")
        cassette = structs.replace(failure.cassette, id=case_id)
        path = out / f"{case_id.removeprefix('fuzz/')}.yaml"
        if not path.exists() or path.read_bytes() == encode_cassette(cassette):
            break
    save_cassette(cassette, path)
    repeat = run_command(path, *chosen.flags)
    outputs.add(structs.replace(failure.result, id=case_id, why=cassette.why, repeat=repeat))
    if not failure.repeatable:
        outputs.terminal.note(f"{case_id} did not fail when it was played again.")
