"""`loopcheck report`: draws JSON results as a page or a summary, or compares two runs."""

from pathlib import Path

import click
from msgspec.structs import replace

from loopcheck.cli.options import FILE, switch
from loopcheck.data.findings import Report
from loopcheck.files import real_path, write_atomically
from loopcheck.report.html import html_of
from loopcheck.report.markdown import markdown_of
from loopcheck.report.matrix import RunComparison, merge
from loopcheck.report.run_files import read_report
from loopcheck.report.terminal import Terminal
from loopcheck.report.text import one_line, tally
from loopcheck.rules.causes import with_causes


@click.command("report")
@click.argument("paths", metavar="JSON...", nargs=-1, required=True, type=FILE)
@click.option("--out", type=FILE, help="The file to write: Markdown if it ends in .md, else HTML.")
@switch(
    "--compare",
    help="Show what changed from the first of two runs to the second; exit 1 on a regression.",
)
def command(paths: tuple[Path, ...], out: Path | None, compare: bool) -> None:
    """Draw the results that `--json` wrote: causes and cases against loops or providers.

    Reports of one subject, such as shards or dialects, merge into one column.
    """
    if out and real_path(out) in map(real_path, paths):
        raise click.UsageError(f"--out would overwrite the results in {one_line(str(out))}")
    if not (out or compare):
        raise click.UsageError("Missing option '--out'.")
    if compare and len(paths) != 2:
        raise click.UsageError("--compare takes two files: the earlier run, then the later one.")
    comparison = None
    if compare:
        before = replace(read_report(paths[0]), subject=f"before: {paths[0].name}")
        after = replace(read_report(paths[1]), subject=f"after: {paths[1].name}")
        columns = [_explained(before), _explained(after)]
        comparison = RunComparison(*columns)
        lines = [comparison.summary()]
    else:
        columns = list(map(_explained, merge((str(path), read_report(path)) for path in paths)))
        lines = [f"{one_line(each.subject)}: {tally(each.by_key.values())}" for each in columns]
    if out:
        draw = markdown_of if out.suffix.lower() in (".md", ".markdown") else html_of
        write_atomically(out, draw(columns, comparison).encode())
        Terminal().note("\n".join([*lines, f"wrote {out}"]))
    elif comparison:
        Terminal().say(comparison.text())
    if comparison and comparison.fails:
        raise SystemExit(1)


def _explained(column: Report) -> Report:
    """With the causes of all its shards together. Shards may overlap, and a case counts once."""
    return with_causes(replace(column, results=tuple(column.by_key.values())))
