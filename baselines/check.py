"""Plays the catalogue into every real loop, and fails if a result differs from its baseline.

The loops run side by side, which can starve one past a short timeout, and a loop may have a race of
its own. So a case that disagrees is played again alone, with more time, and counts only if it
disagrees every time.
"""

import os
import sys
import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
from commands import run
from msgspec.structs import replace

from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult, Key, Report
from loopcheck.report.run_files import read_report, write_report
from loopcheck.report.text import tally
from loopcheck.runner.baseline import Baseline, load_baseline, save_baseline, updated
from loopcheck.runner.first_contact import FIRST_CONTACT
from loopcheck.runner.gate import Gate
from loopcheck.subjects.adapters import ADAPTERS
from loopcheck.subjects.gateways.recipe import GATEWAY_RECIPES, gateway_recipe
from loopcheck.subjects.programs.recipe import recipe_names

BASELINES = Path(__file__).resolve().parent
ROOT = BASELINES.parent
# Each example's folder, with the command that installs its pinned versions there.
NPM = "npm install --no-package-lock --no-audit --ignore-scripts"
EXAMPLES = {
    "aichat": "micromamba create --yes --prefix ./env --file environment.yml",
    "anthropic-node": NPM,
    "langchain-js": NPM,
    "openai-node": NPM,
    "vercel-ai": NPM,
}
LOOPS = sorted({*ADAPTERS, *EXAMPLES} - {"reference"})
PROGRAMS = recipe_names()
# One baseline for each gateway and dialect of its client, with the options that choose them.
GATEWAYS = {
    f"{name}-{client}": ("gateway", "--recipe", name, "--client", client)
    for name in recipe_names(GATEWAY_RECIPES)
    for route in gateway_recipe(name).routes.values()
    for client in route.clients
}
LOOPCHECK = (sys.executable, "-m", "loopcheck")

JOBS = 2  # for each loop, since many cases only wait for a timeout or a retry
SECOND_TIME_SCALE = 5
REPLAYS = 8
RACE = "A race:"  # an entry whose reason opens so may also pass


@click.command(help=__doc__)
@click.argument(
    "names", metavar="[LOOP]...", nargs=-1, type=click.Choice([*LOOPS, *PROGRAMS, *GATEWAYS])
)
@click.option("--programs", is_flag=True, help="Play the programs too, which is slow.")
@click.option("--gateways", is_flag=True, help="Play the gateways; with --programs, all.")
@click.option("--write", is_flag=True, help="Bring the baselines up to date; reasons are kept.")
@click.option(
    "--report",
    "folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Write each loop's JSON, matrix.html and matrix.md into this folder.",
)
def main(
    names: Sequence[str], programs: bool, gateways: bool, write: bool, folder: Path | None
) -> None:
    usual = [*(LOOPS if programs or not gateways else ()), *(GATEWAYS if gateways else ())]
    try:
        agreed = check([*(names or usual), *(PROGRAMS if programs else ())], write, folder)
    except LoopcheckError as error:
        raise click.ClickException(str(error)) from None
    if not agreed:
        raise click.ClickException("the results differ from the baselines; --write accepts them")


def check(names: Sequence[str], write: bool, folder: Path | None) -> bool:
    baselines = {name: baseline_of(name) for name in names}
    for name in sorted(EXAMPLES.keys() & names):
        run(EXAMPLES[name].split(), ROOT / "examples" / name)
    click.echo(f"Playing the catalogue into {', '.join(names)}")
    with ThreadPoolExecutor(2 * (os.cpu_count() or 1)) as pool:
        loops = [name for name in names if name in LOOPS]
        played = pool.map(lambda name: play(name, "--jobs", str(JOBS)), loops)
        reports, agreed = dict(zip(loops, played, strict=True)), True
    for name in names:  # each program and gateway takes every core
        baseline, report = baselines[name], reports.get(name) or play(name)
        for (case, dialect, _), change in changes(baseline, report.results).items():
            click.echo(f"{name}: {case} in {dialect} is to be played again: {change}")
        # In a first baseline every failure is a change, so one replay has to do.
        for _ in range(1 if write and not baseline.known else REPLAYS):
            report = confirmed(name, report, baseline)
        reports[name] = report
        if write and (new := rewritten(baseline, report)) != baseline:
            baseline = new
            save_baseline(baseline, BASELINES / f"{name}.yaml")
        click.echo(f"{name}: {tally(report.results)}")
        for (case, dialect, _), change in changes(baseline, report.results).items():
            click.echo(f"  CHANGED {case} in {dialect}: {change}")
            agreed = False
    if folder:
        draw(reports, folder)
    return agreed


def baseline_of(name: str) -> Baseline:
    path = BASELINES / f"{name}.yaml"
    return load_baseline(path) if path.exists() else Baseline(catalogue=CATALOGUE_VERSION)


def changes(baseline: Baseline, results: Iterable[CaseResult]) -> dict[Key, str]:
    """Stricter than `loopcheck run --baseline`: new cases count, and so does a rule less."""
    listed = {entry.key: sorted(entry.rules) for entry in baseline.known}
    gate, found, unplayed = Gate(baseline, new_cases=True), {}, set(baseline.expected)
    for result in results:
        unplayed.discard((result.id, result.dialect))
        rules = listed.pop(result.key, [])
        if won_a_race(baseline, result):
            continue
        if result.verdict == "error" or result.broken_rules != rules:
            now = f"{result.verdict} {', '.join(result.broken_rules) or result.reason}".strip()
            found[result.key] = f"listed for {', '.join(rules) or 'nothing'}, now {now}"
        elif (decision := gate.decide(result)).kind in ("worse", "unjudged"):
            found[result.key] = decision.explanation
    gone = [*listed, *((case, dialect, "default") for case, dialect in sorted(unplayed))]
    return found | dict.fromkeys(gone, "listed, but not played")


def won_a_race(baseline: Baseline, result: CaseResult) -> bool:
    entry = baseline.entries.get(result.key)
    return result.verdict == "pass" and bool(entry and entry.reason.startswith(RACE))


def confirmed(name: str, report: Report, baseline: Baseline) -> Report:
    """`report`, with a second result in place of each that disagrees with the baseline."""
    disputed = changes(baseline, report.results)
    ids = sorted({result.id for result in report.results if result.key in disputed})
    if not ids:
        return report
    slowly = ("--time-scale", str(SECOND_TIME_SCALE))
    if FIRST_CONTACT.id in ids:  # it failed, so the other cases were never played
        return play(name, *slowly)
    again = play(name, *slowly, *(f"--case={case}" for case in ids)).results
    second = {result.key: result for result in again if result.key in disputed}
    return replace(report, results=tuple(second.get(first.key, first) for first in report.results))


def rewritten(baseline: Baseline, report: Report) -> Baseline:
    """Also drops the cases that are gone, unless something broke."""
    if all(result.verdict != "error" for result in report.results):
        played = {result.key for result in report.results if result.was_judged}
        known = tuple(entry for entry in baseline.known if entry.key in played)
        baseline = replace(baseline, known=known, judged=())
    results = [result for result in report.results if not won_a_race(baseline, result)]
    baseline = updated(baseline, results, CATALOGUE_VERSION, complete=True)
    return baseline.owned_by([report.subject])


def play(name: str, *flags: str) -> Report:
    example = ("--command", f"node examples/{name}/loop.mjs")
    subject = example if name in EXAMPLES else ("--loop", name)
    subject = ("--program", f"{name}@") if name in PROGRAMS else subject  # the recipe's version
    words = GATEWAYS.get(name) or ("run", *subject)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "report.json")
        # Status 1 only means that some case failed, as some do for every real loop.
        run([*LOOPCHECK, *words, *flags, "--json", str(path)], ROOT, fine=(0, 1))
        report = read_report(path)
    if not report.finished or all(result.verdict == "skip" for result in report.results):
        raise LoopcheckError(f"{name}: the run stopped early, or judged nothing")
    return report


def draw(reports: dict[str, Report], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{name}.json" for name in reports]
    for report, path in zip(reports.values(), paths, strict=True):
        write_report(report, path)
    for page in (folder / "matrix.html", folder / "matrix.md"):
        run([*LOOPCHECK, "report", *map(str, paths), "--out", str(page)], ROOT)
        click.echo(f"wrote {page}")


if __name__ == "__main__":
    main()
