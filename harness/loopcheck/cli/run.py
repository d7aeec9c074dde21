"""`loopcheck run`."""

import re
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from loopcheck.cli import options
from loopcheck.cli.chosen_loop import ChosenLoop, Play
from loopcheck.cli.outputs import Outputs
from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.text import clip
from loopcheck.runner.cases import Selection, find_cases
from loopcheck.runner.play import streams
from loopcheck.runner.pool import play_all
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
    filters = settings.groups, settings.tiers, settings.dialects, settings.profile
    selection = Selection(given["keywords"], given["ids"], *filters)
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
    note = outputs.terminal.note
    with outputs.collecting(), ExitStack() as stack:
        passed_over: list[Path] = []
        cases = find_cases(paths or settings.sources, passed_over.append)
        if names := clip(", ".join(map(str, passed_over)), 400):
            note(f"Passed over, as they hold no further case: {names}")
        # Beside one that exists, a misspelt id would go unplayed in a run that passes.
        ids = [case.id for case in cases]
        if misspelt := [each for each in selection.ids if each not in ids]:
            raise LoopcheckError(unknown("case", misspelt[0], ids))
        subject = stack.enter_context(chosen.subject())
        outputs.note_loop(subject, named=chosen.is_named)
        part = slice(shard[0] - 1, None, shard[1])
        expected = outputs.expected(outputs.baseline_file)
        plays = list(selection.cases(cases, subject.abilities.dialects, part, expected))
        if paths and not cases:
            note(f"No cassette or recording in {', '.join(map(str, paths))}.")
        elif not plays:
            note("No case fits; `loopcheck list` shows the catalogue.")
        elif not chosen.is_named:
            note("Playing into the reference loop; --loop names your own.")
        plays = _worth_playing(plays, chosen, subject, outputs)
        others = [stack.enter_context(chosen.subject()) for _ in plays[1:jobs]]
        with outputs.terminal.progress(len(plays)):
            for result in play_all(plays, [subject, *others], chosen.play):
                outputs.add(result)
    raise SystemExit(outputs.exit_status)


def _worth_playing(
    plays: list[Play], chosen: ChosenLoop, subject: Subject, outputs: Outputs
) -> list[Play]:
    """Explain once what would spoil every case of a dialect, and leave those cases out."""
    spoken = [d for d in subject.abilities.dialects if any(d == each for _, each in plays)]
    broken = []
    for dialect in spoken:
        outcome = chosen.first_contact(dialect, subject, must_end=outputs.write_baseline)
        if outcome.verdict == "error":
            broken.append(dialect)
            outputs.add(outcome.result)
            outputs.whole_catalogue = False
        elif not streams(outcome):
            outputs.terminal.note(
                f"The loop does not ask for a stream in {dialect}, so the cases about streaming "
                "will be skipped. Use your framework's streaming entry point to test them."
            )
    return [] if broken and broken == spoken else [(c, d) for c, d in plays if d not in broken]
