"""Plays the catalogue into releases before and after a fix, and fails unless it tells them apart.

A pair is told apart if each of its cases breaks the listed rule on the older release, and passes or
is refused on the newer. A pair that lists no case plays only if you name it.
"""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import click
import msgspec
from commands import run

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult
from loopcheck.report.run_files import read_report

ROOT = Path(__file__).resolve().parents[1]
HISTORY = ROOT / "baselines" / "history"
IMPORTS = os.pathsep.join(map(str, (HISTORY, ROOT / "harness")))
RELEASES = ROOT / ".tox" / "releases"
TIME_SCALE = 3  # so that a busy machine does not decide a verdict

Results = dict[str, CaseResult]  # by case id


class Pair(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An entry of pairs.yaml, which explains the fields."""

    package: str
    older: str
    newer: str
    companions: tuple[str, ...] = ()
    as_of: date
    adapter: str
    dialect: str = "openai-chat"
    fix: str
    cases: dict[str, str] = {}

    @property
    def on_node(self) -> bool:
        return self.adapter.endswith(".mjs")


PAIRS = msgspec.yaml.decode((HISTORY / "pairs.yaml").read_bytes(), type=dict[str, Pair])


@click.command(help=__doc__)
@click.argument("names", metavar="[PAIR]...", nargs=-1, type=click.Choice(list(PAIRS)))
@click.option("--whole-catalogue", is_flag=True, help="Play every case, and show all that changed.")
def main(names: Sequence[str], whole_catalogue: bool) -> None:
    names = names or [name for name, pair in PAIRS.items() if pair.cases]
    missed = [name for name in names if not told_apart(name, whole_catalogue)]
    click.echo(f"{len(names) - len(missed)} of {len(names)} pairs told apart")
    if missed:
        raise click.ClickException(f"not told apart: {', '.join(missed)}")


def told_apart(name: str, whole_catalogue: bool) -> bool:
    pair = PAIRS[name]
    click.echo(f"{name}: {pair.package} {pair.older} and {pair.newer}")
    cases = [] if whole_catalogue else list(pair.cases)

    def played(version: str) -> Results:
        return play(pair, installed(pair, version, RELEASES / name / version), cases)

    try:
        with ThreadPoolExecutor() as pool:
            older, newer = pool.map(played, (pair.older, pair.newer))
    except LoopcheckError as error:
        click.echo(f"  MISSED {error}")
        return False
    for case in sorted(older.keys() & newer.keys()):
        if case in pair.cases or outcome(older[case]) != outcome(newer[case]):
            click.echo(f"  {case}: {outcome(older[case])} -> {outcome(newer[case])}")
    problems = list(problems_with(pair.cases, older, newer))
    for problem in problems:
        click.echo(f"  MISSED {problem}")
    return not problems


def problems_with(cases: dict[str, str], older: Results, newer: Results) -> Iterator[str]:
    if not cases:
        yield "no case is listed for this pair"
    for case, rule in cases.items():
        if case not in older or case not in newer:
            yield f"{case} was not played"
        elif older[case].profile != "default":  # a case plays when it is named, whatever its server
            yield f"{case} is not in the default catalogue"
        elif older[case].verdict != "fail" or rule not in older[case].broken_rules:
            yield f"{case} should break {rule} on the older release"
        elif newer[case].verdict not in ("pass", "refused"):
            yield f"{case} should pass on the newer release"


def outcome(result: CaseResult) -> str:
    why = result.reason if result.verdict in ("skip", "error") else ", ".join(result.broken_rules)
    return f"{result.verdict} ({why})" if why else result.verdict


def installed(pair: Pair, version: str, folder: Path) -> Path:
    """`folder`, with this release in it. It is kept for as long as the same is asked for."""
    commands = list(install_commands(pair, version))
    stamp = folder / "installed.json"
    wanted = json.dumps([commands, (ROOT / "pyproject.toml").read_text("utf-8")])
    if not stamp.exists() or stamp.read_text("utf-8") != wanted:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for command in commands:
            run(command, folder)
        stamp.write_text(wanted, "utf-8")
    return folder


def install_commands(pair: Pair, version: str) -> Iterator[list[str]]:
    moment = f"{pair.as_of}T23:59:59Z"  # a bare date would be read in the local time zone
    if pair.on_node:
        npm = ["npm", "install", "--prefix=.", "--no-audit", "--ignore-scripts", "--save-exact"]
        yield [*npm, f"--before={moment}", f"{pair.package}@{version}", *pair.companions]
    else:
        yield ["uv", "venv", "--no-project", f"--python={sys.executable}", "env"]
        uv = ["uv", "pip", "install", "--python=env", f"--editable={ROOT}"]
        yield [*uv, f"--exclude-newer={moment}", f"{pair.package}=={version}", *pair.companions]


def play(pair: Pair, folder: Path, cases: Sequence[str]) -> Results:
    """Plays these cases, or all if there are none, and leaves the report in `folder`."""
    if pair.on_node:
        # Node looks for packages upwards from the file that imports them.
        for file in ("examples/protocol.mjs", pair.adapter):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / file, folder / file)
        python, subject = sys.executable, f"--command=node {shlex.quote(pair.adapter)}"
    else:
        python, subject = str(folder / "env/bin/python"), f"--loop={Path(pair.adapter).stem}:loop"
    path = folder / "report.json"
    path.unlink(missing_ok=True)
    flags = [f"--dialect={pair.dialect}", f"--time-scale={TIME_SCALE}", f"--json={path}"]
    # As files, because reading the whole catalogue takes longer than playing a few cases.
    flags += [str(ROOT / "cassettes" / f"{case}.yaml") for case in cases]
    # Status 1 only means that some case failed.
    command = [python, "-m", "loopcheck", "run", subject, *flags]
    said = run(command, folder, fine=(0, 1), PYTHONPATH=IMPORTS)
    if not path.exists() or not (report := read_report(path)).finished:
        raise LoopcheckError(f"the run in {folder} stopped early\n{said}".strip())
    return {result.id: result for result in report.results}


if __name__ == "__main__":
    main()
