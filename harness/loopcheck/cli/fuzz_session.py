"""One run of `loopcheck fuzz`: shows its progress, and saves each fault as it is found."""

import time
from dataclasses import replace
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any

import msgspec

from loopcheck import __version__
from loopcheck.cassette.save import dump_cassette, save_cassette
from loopcheck.cli.chosen_loop import ChosenLoop
from loopcheck.data import display
from loopcheck.data.names import JUDGED
from loopcheck.data.results import CaseResult, Report
from loopcheck.report.terminal import Terminal
from loopcheck.runner.fuzz.campaign import Campaign, Plan
from loopcheck.runner.fuzz.faults import Fault
from loopcheck.runner.fuzz.summary import closing_lines, quirk_table
from loopcheck.runner.outcome import streams
from loopcheck.runner.selection import run_command
from loopcheck.subjects.base import Subject

_SECONDS_BETWEEN_LINES = 5.0


class FuzzSession:
    def __init__(self, terminal: Terminal, out: Path, chosen: ChosenLoop) -> None:
        self._terminal = terminal
        self._out = out
        self._chosen = chosen
        self._results: list[CaseResult] = []
        self._subject: Subject | None = None
        self._campaign: Campaign | None = None

    def fuzz(self, plan: Plan, subject: Subject, interrupted: Event) -> None:
        self._subject = subject
        plan = self._suited(plan, subject)
        if not plan.dialects:
            return
        campaign = self._campaign = Campaign(plan, subject, self._chosen.options)
        self._terminal.note(f"Fuzzing {subject.name} with seed {plan.seed}.")
        for sentence in campaign.unusable:
            self._terminal.note(sentence)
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
        judged = any(verdict in verdicts for verdict in JUDGED)
        return int(bool(self._results) or not judged)

    def sum_up(self) -> None:
        if self._campaign:
            lines = [*quirk_table(self._campaign), "", *closing_lines(self._campaign)]
            self._terminal.say("\n".join(lines))

    def report(self, *, finished: bool) -> Report:
        """One result for each fault; the other cases are only counted."""
        subject, campaign = self._subject, self._campaign
        notes: dict[str, Any] = {}
        if campaign:
            notes = {"seed": campaign.plan.seed, "cases": dict(campaign.verdicts)}
            notes["quirks"] = {name: dict(each) for name, each in campaign.by_quirk.items()}
        return Report(
            subject=subject.name if subject else "",
            versions={"loopcheck": __version__, **(subject.versions if subject else {})},
            finished=finished,
            notes=notes,
            results=tuple(self._results),
        )

    def _suited(self, plan: Plan, subject: Subject) -> Plan:
        """`plan`, cut down to what can reach this loop."""
        spoken = [dialect for dialect in plan.dialects if dialect in subject.abilities.dialects]
        if not spoken:
            speaks = ", ".join(subject.abilities.dialects)
            self._terminal.note(f"No case fits: the loop speaks {speaks}.")
        working, streaming = [], False
        for dialect in spoken:
            outcome = self._chosen.first_contact(dialect, subject)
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
        repeat = run_command(path, *self._chosen.flags)
        self._show(msgspec.structs.replace(fault.result, id=case_id, repeat=repeat))
        if not fault.repeatable:
            self._terminal.note(f"{case_id} did not fail when it was played again.")

    def _show(self, result: CaseResult) -> None:
        self._results.append(result)
        self._terminal.result(result)
