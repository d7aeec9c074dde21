"""`loopcheck report`: draws JSON results as a page or a summary, or compares two runs."""

from pathlib import Path

import click

from loopcheck.files.writing import real_path, write_atomically
from loopcheck.report.compare import Comparison
from loopcheck.report.html import comparison_html, matrix_html
from loopcheck.report.jsonfile import read_report
from loopcheck.report.markdown import comparison_markdown, matrix_markdown
from loopcheck.report.matrix import Column, merge
from loopcheck.report.terminal import Terminal
from loopcheck.report.text import one_line, tally

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("report")
@click.argument("paths", metavar="JSON...", nargs=-1, required=True, type=_FILE)
@click.option("--out", type=_FILE, help="The file to write: Markdown if it ends in .md, else HTML.")
@click.option(
    "--compare",
    is_flag=True,
    help="Show what changed from the first of two runs to the second; exit 1 on a regression.",
)
def command(paths: tuple[Path, ...], out: Path | None, compare: bool) -> None:
    """Draw the results that `--json` wrote: cases against loops or providers.

    Reports of one subject, such as shards or dialects, merge into one column.
    """
    if out and real_path(out) in map(real_path, paths):
        raise click.UsageError(f"--out would overwrite the results in {one_line(str(out))}")
    if compare:
        _compare(paths, out)
    elif out:
        _draw(paths, out)
    else:
        raise click.UsageError("Missing option '--out'.")


def _draw(paths: tuple[Path, ...], out: Path) -> None:
    columns = merge((str(path), read_report(path)) for path in paths)
    render = matrix_markdown if _is_markdown(out) else matrix_html
    write_atomically(out, render(columns).encode())
    terminal = Terminal()
    for column in columns:
        terminal.note(f"{one_line(column.name)}: {tally(column.results.values())}")
    terminal.note(f"wrote {out}")


def _compare(paths: tuple[Path, ...], out: Path | None) -> None:
    if len(paths) != 2:
        raise click.UsageError("--compare takes two files: the earlier run, then the later one.")
    before, after = (
        Column.of(f"{role}: {path.name}", read_report(path))
        for role, path in zip(("before", "after"), paths, strict=True)
    )
    comparison = Comparison(before, after)
    if out:
        render = comparison_markdown if _is_markdown(out) else comparison_html
        write_atomically(out, render(comparison).encode())
        Terminal().note(f"{comparison.summary()}\nwrote {out}")
    else:
        Terminal().say(comparison.text())
    if comparison.fails:
        raise SystemExit(1)


def _is_markdown(path: Path) -> bool:
    return path.suffix.lower() in (".md", ".markdown")
