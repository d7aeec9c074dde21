"""`loopcheck run`."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from loopcheck.cli import options
from loopcheck.cli.chosen_loop import ChosenLoop
from loopcheck.cli.outputs import Outputs
from loopcheck.data.display import clip
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import DialectName, unknown
from loopcheck.data.results import CaseResult
from loopcheck.runner.cases import Case, find_cases
from loopcheck.runner.outcome import run_case, streams
from loopcheck.runner.pool import play_all
from loopcheck.runner.selection import Selection, case_command
from loopcheck.runner.settings import load_settings
from loopcheck.subjects.base import Subject

_FILTERS = ("keywords", "ids", "groups", "tiers", "dialects")


def _shard(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("write I/N, with I from 1 to N")
    return int(found[1]), int(found[2])


@click.command("run")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@options.loop
@options.command
@options.keywords
@click.option("--case", "ids", metavar="ID", multiple=True, help="Only the case with this id.")
@options.groups
@options.tiers
@options.dialects
@options.profile
@options.reject
@options.json_file
@options.junit_file
@options.baseline
@options.write_baseline
@click.option("--new-cases", is_flag=True, help="Enforce cases and rules newer than the baseline.")
@click.option("--strict", is_flag=True, help="Fail on `refused` too.")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), default=1, help="Cases at a time.")
@click.option(
    "--shard", metavar="I/N", default="1/1", callback=_shard, help="Play the I-th of N equal parts."
)
@options.time_scale
@options.in_process
@options.verbose
def command(paths: tuple[Path, ...], shard: tuple[int, int], jobs: int, **given: Any) -> None:
    """Play the catalogue, or the cassettes and recordings in PATHS, into a loop."""
    settings = load_settings(Path.cwd()).overridden_by(given)
    chosen = ChosenLoop(settings, given["in_process"])
    if chosen.in_process and not settings.command:
        jobs = 1  # each case points this process's environment at its own server
    selection = Selection(
        given["keywords"],
        given["ids"],
        settings.groups,
        settings.tiers,
        settings.dialects,
        settings.profile,
    )
    outputs = Outputs(
        given["json_file"],
        given["junit_file"],
        settings.baseline,
        given["write_baseline"],
        settings.strict,
        settings.new_cases,
        verbose=given["verbose"],
        shard=shard,
        whole_catalogue=not (paths or any(map(given.get, _FILTERS))),
    )
    with outputs.collecting(), ExitStack() as stack:
        passed_over: list[Path] = []
        entries = find_cases(paths or settings.sources, passed_over.append)
        if passed_over:
            names = clip(", ".join(map(str, passed_over)), 400)
            outputs.terminal.note(f"Passed over, as they hold no further case: {names}")
        _check_ids(selection.ids, entries)
        subjects = [stack.enter_context(chosen.subject())]
        outputs.subject, outputs.versions = subjects[0].name, subjects[0].versions
        outputs.claim_baseline(named=chosen.is_named)
        part = slice(shard[0] - 1, None, shard[1])
        expected = outputs.expected(outputs.baseline_file)
        cases = list(selection.cases(entries, subjects[0].abilities.dialects, part, expected))
        if not entries and paths:
            outputs.terminal.note(f"No cassette or recording in {', '.join(map(str, paths))}.")
        elif not cases:
            outputs.terminal.note("No case fits; `loopcheck list` shows the catalogue.")
        elif not chosen.is_named:
            outputs.terminal.note("Playing into the reference loop; --loop names your own.")
        cases = _worth_playing(cases, chosen, subjects[0], outputs)
        subjects += [
            stack.enter_context(chosen.subject()) for _ in range(min(jobs, len(cases)) - 1)
        ]

        def run(pair: tuple[Case, DialectName], subject: Subject) -> CaseResult:
            case, dialect = pair
            repeat = case_command(case, dialect, chosen.flags)
            return run_case(case.load(), dialect, subject, chosen.options, repeat).result

        with outputs.terminal.progress(len(cases)):
            for result in play_all(cases, subjects, run):
                outputs.add(result)
    raise SystemExit(outputs.exit_status)


def _check_ids(ids: Sequence[str], entries: Sequence[Case]) -> None:
    """Beside one that exists, a misspelt id would go unplayed in a run that passes."""
    known = [entry.id for entry in entries]
    for case_id in ids:
        if case_id not in known:
            raise LoopcheckError(unknown("case", case_id, known))


def _worth_playing(
    cases: list[tuple[Case, DialectName]], chosen: ChosenLoop, subject: Subject, outputs: Outputs
) -> list[tuple[Case, DialectName]]:
    """Explain once what would spoil every case of a dialect, and leave those cases out."""
    for dialect in subject.abilities.dialects:
        if not any(each == dialect for _, each in cases):
            continue
        outcome = chosen.first_contact(dialect, subject, must_end=outputs.write_baseline)
        if outcome.verdict == "error":
            outputs.add(outcome.result)
            outputs.whole_catalogue = False
            cases = [(case, each) for case, each in cases if each != dialect]
            cases = cases if any(d in subject.abilities.dialects for _, d in cases) else []
        elif not streams(outcome):
            outputs.terminal.note(
                f"The loop does not ask for a stream in {dialect}, so the cases about streaming "
                "will be skipped. Use your framework's streaming entry point to test them."
            )
    return cases
