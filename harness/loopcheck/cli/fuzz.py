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

from loopcheck.cassette.save import dump_cassette, save_cassette
from loopcheck.cli import options
from loopcheck.cli.chosen_loop import ChosenLoop
from loopcheck.cli.outputs import Outputs
from loopcheck.cli.scratch import no_hypothesis_folder
from loopcheck.cli.signals import swallowed_interrupts
from loopcheck.data import text
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import JUDGED
from loopcheck.files import require_writable
from loopcheck.profiles import dialects_of
from loopcheck.runner.cases import run_command
from loopcheck.runner.fuzz.campaign import Campaign, Plan, aligned, closing_lines, unusable_quirks
from loopcheck.runner.fuzz.failures import DistinctFailure
from loopcheck.runner.play import streams
from loopcheck.runner.settings import load_settings
from loopcheck.strategies.mixes import GENERATED_TIERS
from loopcheck.strategies.quirks import QUIRKS
from loopcheck.subjects.base import Subject

_EXAMPLES = 200
_SECONDS = click.FloatRange(0)
_SECONDS_BETWEEN_LINES = 5.0


class _FuzzOutputs(Outputs):
    """Has one result for each distinct failure. The other cases are only counted."""

    campaign: Campaign | None = None

    @property
    def judged_any(self) -> bool:
        return bool(self.campaign and self.campaign.verdicts.keys() & JUDGED)

    def sum_up(self) -> bool:
        if self.campaign:
            self.terminal.say("\n".join(closing_lines(self.campaign)))
        return bool(self.results)


@click.command("fuzz")
@options.loop
@options.command
@click.option("--examples", type=click.IntRange(1), help=f"Cases to play.  [default: {_EXAMPLES}]")
@click.option("--seconds", type=_SECONDS, help="Stop after this long, in place of a count.")
@click.option("--seed", type=int, help="The same seed gives the same cases.  [default: random]")
@click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    default="loopcheck-found",
    show_default=True,
    help="The folder for a cassette of each distinct failure.",
)
@options.dialects
@options.tiers
@click.option("--quirk", "quirks", metavar="NAME", multiple=True, help="Only this quirk or fault.")
@click.option("--without", metavar="NAME", multiple=True, help="Leave this quirk or fault out.")
@click.option("--ignore", metavar="RULE", multiple=True, help="Pass over this rule, or glob.")
@click.option("--list-quirks", is_flag=True, help="Describe every quirk, and stop.")
@click.option("--shrink-seconds", type=_SECONDS, default=20, help="For each find.  [default: 20]")
@options.profile
@options.reject
@options.json_file
@options.time_scale
@options.in_process
def command(out: Path, seconds: float | None, seed: int | None, **given: Any) -> None:
    """Play generated cases into a loop, and shrink each distinct failure to a cassette."""
    outputs = _FuzzOutputs(json_file=given["json_file"])
    if given["list_quirks"]:
        rows = [(q.name, q.tier, q.fault, q.description) for q in QUIRKS.values()]
        outputs.terminal.say("\n".join(aligned(rows, numbers_from=4)))
        return
    if math.isnan(seconds or 0):
        raise LoopcheckError("--seconds takes a number")
    settings = load_settings(Path.cwd()).overridden_by(given)
    tiers = [tier for tier in GENERATED_TIERS if tier in (settings.tiers or GENERATED_TIERS)]
    if not tiers:
        raise LoopcheckError(f"generated cases are in the tiers {', '.join(GENERATED_TIERS)}")
    served = dialects_of(settings.profile or "default")
    plan = Plan(
        dialects=[dialect for dialect in served if dialect in (settings.dialects or served)],
        seed=random.randrange(1_000_000) if seed is None else seed,
        examples=given["examples"] or (_EXAMPLES if seconds is None else None),
        seconds=math.inf if seconds is None else seconds,
        tiers=tiers,
        **{name: given[name] for name in ("shrink_seconds", "quirks", "without", "ignore")},
    )
    require_writable(out / "found.yaml")
    chosen = ChosenLoop(settings, given["in_process"])
    with (
        outputs.collecting(),
        no_hypothesis_folder(),
        chosen.subject() as subject,
        swallowed_interrupts() as interrupted,
    ):
        outputs.subject, outputs.versions = subject.name, subject.versions
        plan = _suited(plan, chosen, subject, outputs)
        if plan.dialects:
            outputs.campaign = Campaign(plan, subject, chosen.options)
            for failure in _announced(outputs.campaign, outputs):
                if failure:
                    _save(failure, chosen, out, outputs)
                if interrupted.is_set():
                    raise KeyboardInterrupt
    raise SystemExit(outputs.exit_status)


def _suited(plan: Plan, chosen: ChosenLoop, subject: Subject, outputs: Outputs) -> Plan:
    """`plan`, cut down to what can reach this loop."""
    speaks = subject.abilities.dialects
    if set(plan.dialects).isdisjoint(speaks):
        outputs.terminal.note(f"No case fits: the loop speaks {', '.join(speaks)}.")
    working, streaming = [], False
    for dialect in (dialect for dialect in plan.dialects if dialect in speaks):
        outcome = chosen.first_contact(dialect, subject)
        if outcome.verdict == "error":
            outputs.add(outcome.result)
        else:
            working.append(dialect)
            streaming = streaming or streams(outcome)
    if working and not streaming:
        outputs.terminal.note("The loop does not ask for a stream, so most quirks are left out.")
    return replace(plan, dialects=working, streams=streaming)


def _announced(campaign: Campaign, outputs: Outputs) -> Iterator[DistinctFailure | None]:
    """`campaign.run()`, with an occasional line on its progress."""
    plan, note = campaign.plan, outputs.terminal.note
    outputs.notes = {"seed": plan.seed, "cases": campaign.verdicts, "quirks": campaign.by_quirk}
    note("\n".join([f"Fuzzing {outputs.subject} with seed {plan.seed}.", *unusable_quirks(plan)]))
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
        if not path.exists() or path.read_bytes() == dump_cassette(cassette).encode():
            break
    save_cassette(cassette, path)
    repeat = run_command(path, *chosen.flags)
    outputs.add(structs.replace(failure.result, id=case_id, why=cassette.why, repeat=repeat))
    if not failure.repeatable:
        outputs.terminal.note(f"{case_id} did not fail when it was played again.")
