"""`loopcheck fuzz`."""

import math
import random
from pathlib import Path
from typing import Any

import click

from loopcheck.cli import options
from loopcheck.cli.chosen_loop import ChosenLoop
from loopcheck.cli.fuzz_session import FuzzSession
from loopcheck.cli.scratch import no_hypothesis_folder
from loopcheck.cli.signals import INTERRUPTED, interruptible, swallowed_interrupts
from loopcheck.data.errors import LoopcheckError
from loopcheck.files.writing import require_writable
from loopcheck.profiles import dialects_of
from loopcheck.report.jsonfile import ReportFile
from loopcheck.report.terminal import Terminal
from loopcheck.runner.fuzz.campaign import Plan
from loopcheck.runner.fuzz.summary import quirk_list
from loopcheck.runner.settings import load_settings
from loopcheck.strategies.mixes import GENERATED_TIERS

_EXAMPLES = 200
_SECONDS = click.FloatRange(0)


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
    help="The folder for a cassette of each fault.",
)
@options.dialects
@options.tiers
@click.option("--quirk", "quirks", metavar="NAME", multiple=True, help="Only this quirk.")
@click.option("--without", metavar="NAME", multiple=True, help="Leave this quirk out.")
@click.option("--ignore", metavar="RULE", multiple=True, help="Pass over this rule, or glob.")
@click.option("--list-quirks", is_flag=True, help="Describe every quirk, and stop.")
@click.option(
    "--shrink-seconds", type=_SECONDS, default=20, show_default=True, help="For each fault."
)
@options.profile
@options.reject
@options.json_file
@options.time_scale
@options.in_process
def command(out: Path, json_file: Path | None, **given: Any) -> None:
    """Play generated cases into a loop, and shrink each distinct failure to a cassette."""
    terminal = Terminal()
    if given["list_quirks"]:
        terminal.say("\n".join(quirk_list()))
        return
    if math.isnan(given["seconds"] or 0):
        raise LoopcheckError("--seconds takes a number")
    settings = load_settings(Path.cwd()).overridden_by(given)
    tiers = [tier for tier in settings.tiers or GENERATED_TIERS if tier in GENERATED_TIERS]
    if not tiers:
        raise LoopcheckError(f"generated cases are in the tiers {', '.join(GENERATED_TIERS)}")
    served = dialects_of(settings.profile or "default")
    plan = Plan(
        dialects=[dialect for dialect in settings.dialects or served if dialect in served],
        seed=random.randrange(1_000_000) if given["seed"] is None else given["seed"],
        examples=given["examples"] or (_EXAMPLES if given["seconds"] is None else None),
        seconds=math.inf if given["seconds"] is None else given["seconds"],
        shrink_seconds=given["shrink_seconds"],
        tiers=tiers,
        quirks=given["quirks"] or None,
        without=given["without"],
        ignore=given["ignore"],
    )
    require_writable(out / "found.yaml")
    chosen = ChosenLoop(settings, given["in_process"])
    session = FuzzSession(terminal, out, chosen)
    report_file = ReportFile(json_file) if json_file else None
    status = INTERRUPTED
    with interruptible() as stops:
        try:
            with (
                no_hypothesis_folder(),
                chosen.subject() as subject,
                swallowed_interrupts() as interrupted,
            ):
                session.fuzz(plan, subject, interrupted)
            status = session.exit_status
        except KeyboardInterrupt:
            pass
        finally:
            stops.hold()
            if report_file:
                report_file.finish(session.report(finished=status != INTERRUPTED))
        if status == INTERRUPTED:
            terminal.note("Interrupted; these are the results so far.")
        session.sum_up()
    raise SystemExit(status)
