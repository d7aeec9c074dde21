"""`loopcheck fuzz`."""

import math
import random
import shlex
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any

import click
import msgspec

from loopcheck import __version__
from loopcheck.cassette.save import dump_cassette, save_cassette
from loopcheck.cli import options
from loopcheck.cli.outputs import INTERRUPTED
from loopcheck.cli.scratch import no_hypothesis_folder
from loopcheck.cli.subject import Subject
from loopcheck.data import display
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import CaseResult, Report
from loopcheck.drivers.base import Driver
from loopcheck.fuzz.campaign import Campaign, Plan
from loopcheck.fuzz.faults import Fault
from loopcheck.fuzz.summary import closing_lines, quirk_list, quirk_table
from loopcheck.profiles import dialects_of
from loopcheck.report.jsonfile import start_report, write_report
from loopcheck.report.terminal import Terminal
from loopcheck.runner.outcome import first_contact, streams
from loopcheck.runner.play import PlayOptions
from loopcheck.settings import load_settings
from loopcheck.strategies.mixes import GENERATED_TIERS

_EXAMPLES = 200
_SECONDS_BETWEEN_LINES = 5.0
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
@click.option("--in-process", is_flag=True, help="No worker process: for debuggers and prints.")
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
    subject = Subject(settings.loop, settings.command, given["in_process"])
    play_options = PlayOptions(settings.profile, settings.time_scale, settings.reject)
    session = _Session(terminal, out, [*subject.flags, *play_options.flags], play_options)
    if json_file:
        start_report(json_file)
    status = INTERRUPTED
    try:
        with suppress(KeyboardInterrupt), options.interruptible(), no_hypothesis_folder():
            with subject.driver() as driver, _swallowed_interrupts() as interrupted:
                session.fuzz(plan, driver, interrupted)
            status = session.exit_status
    finally:
        if json_file:
            write_report(session.report(finished=status != INTERRUPTED), json_file)
    if status == INTERRUPTED:
        terminal.note("Interrupted; these are the results so far.")
    session.sum_up()
    raise SystemExit(status)


@contextmanager
def _swallowed_interrupts() -> Iterator[Event]:
    """Hypothesis times the garbage collector in a callback, where Python drops any exception."""
    interrupted, previous = Event(), sys.unraisablehook
    sys.unraisablehook = lambda lost: (
        interrupted.set() if lost.exc_type is KeyboardInterrupt else previous(lost)
    )
    try:
        yield interrupted
    finally:
        sys.unraisablehook = previous


class _Session:
    def __init__(
        self, terminal: Terminal, out: Path, flags: Sequence[str], play_options: PlayOptions
    ) -> None:
        self._terminal = terminal
        self._out = out
        self._flags = flags
        self._options = play_options
        self._results: list[CaseResult] = []
        self._driver: Driver | None = None
        self._campaign: Campaign | None = None

    def fuzz(self, plan: Plan, driver: Driver, interrupted: Event) -> None:
        self._driver = driver
        plan = self._suited(plan, driver)
        if not plan.dialects:
            return
        campaign = self._campaign = Campaign(plan, driver, self._options)
        self._terminal.note(f"Fuzzing {driver.name} with seed {plan.seed}.")
        last_line = time.monotonic()
        for fault in campaign.run():
            if fault:
                self._keep(fault)
            if interrupted.is_set():
                raise KeyboardInterrupt
            if time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
                last_line = time.monotonic()
                total = f" of {plan.examples:,}" if plan.examples else ""
                faults = display.count(len(campaign.faults), "fault")
                self._terminal.note(f"{campaign.verdicts.total():,}{total} cases done, {faults}")

    @property
    def exit_status(self) -> int:
        verdicts = self._campaign.verdicts if self._campaign else {}
        judged = any(verdict in verdicts for verdict in ("pass", "refused", "fail"))
        return int(bool(self._results) or not judged)

    def sum_up(self) -> None:
        if self._campaign:
            lines = [*quirk_table(self._campaign), "", *closing_lines(self._campaign)]
            self._terminal.say("\n".join(lines))

    def report(self, *, finished: bool) -> Report:
        """One result for each fault; the other cases are only counted."""
        driver, campaign = self._driver, self._campaign
        notes: dict[str, Any] = {}
        if campaign:
            notes = {"seed": campaign.plan.seed, "cases": dict(campaign.verdicts)}
            notes["quirks"] = {name: dict(each) for name, each in campaign.by_quirk.items()}
        return Report(
            subject=driver.name if driver else "",
            versions={"loopcheck": __version__, **(driver.versions if driver else {})},
            finished=finished,
            notes=notes,
            results=tuple(self._results),
        )

    def _suited(self, plan: Plan, driver: Driver) -> Plan:
        """`plan`, cut down to what can reach this loop."""
        spoken = [dialect for dialect in plan.dialects if dialect in driver.abilities.dialects]
        if not spoken:
            speaks = ", ".join(driver.abilities.dialects)
            self._terminal.note(f"No case fits: the loop speaks {speaks}.")
        working, streaming = [], False
        for dialect in spoken:
            repeat = shlex.join(["loopcheck", "run", *self._flags, "--dialect", dialect])
            outcome = first_contact(dialect, driver, self._options, repeat)
            if outcome.verdict == "error":
                self._show(outcome.result)
            else:
                working.append(dialect)
                streaming = streaming or streams(outcome)
        if working and not streaming:
            self._terminal.note("The loop does not ask for a stream, so most quirks are left out.")
        return replace(plan, dialects=working, streams=streaming)

    def _keep(self, fault: Fault) -> None:
        """Save the cassette, and never over another that an earlier run left."""
        for number in count(1):
            case_id = fault.cassette.id + (f"-{number}" if number > 1 else "")
            cassette = msgspec.structs.replace(fault.cassette, id=case_id)
            path = self._out / f"{case_id.rpartition('/')[2]}.yaml"
            if not path.exists() or path.read_bytes() == dump_cassette(cassette).encode():
                break
        save_cassette(cassette, path)
        where = f"./{path}" if str(path).startswith("-") else str(path)
        repeat = shlex.join(["loopcheck", "run", where, *self._flags])
        self._show(msgspec.structs.replace(fault.result, id=case_id, repeat=repeat))
        if not fault.repeatable:
            self._terminal.note(f"{case_id} did not fail when it was played again.")

    def _show(self, result: CaseResult) -> None:
        self._results.append(result)
        self._terminal.result(result)
