"""`loopcheck inspect`."""

import json
from pathlib import Path

import click
import msgspec

from loopcheck.cassette.catalogue import file_named
from loopcheck.cli.inspect_text import describe
from loopcheck.data.names import DIALECTS, DialectName
from loopcheck.data.secrets.hiding import hide
from loopcheck.profiles import dialects_of
from loopcheck.runner.inspection import inspect_file

_COLOURS = {"error": "red", "warning": "yellow"}


@click.command("inspect")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option(
    "--dialect",
    type=click.Choice(DIALECTS),
    help="Read a recording, or render a scripted cassette, in this dialect.",
)
@click.option("--profile", metavar="NAME", help="Hold requests to this server's rules.")
def command(file: Path, as_json: bool, dialect: DialectName | None, profile: str | None) -> None:
    """Show the calls, text and faults in a cassette, a recording or a case of the catalogue.

    Exits with 1 on a finding of severity `error`, or when no exchange is with a model.
    """
    if profile is not None:
        dialects_of(profile)  # refuses an unknown name, even where no request is recorded
    inspection = inspect_file(file_named(file), dialect, profile)
    if as_json:
        click.echo(hide(json.dumps(msgspec.to_builtins(inspection), indent=2)))
    else:
        for kind, line in describe(inspection):
            click.secho(line, fg=_COLOURS.get(kind), bold=kind == "heading")
    if not any(turn.dialect for turn in inspection.turns):
        raise click.ClickException("no exchange in this file is with a model")
    if inspection.count("error"):
        raise SystemExit(1)
