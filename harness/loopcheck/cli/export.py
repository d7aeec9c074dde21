"""`loopcheck export`."""

from collections.abc import Sequence
from pathlib import Path

import click

from loopcheck.cassette.catalogue import file_named
from loopcheck.cassette.schema import Cassette
from loopcheck.cli import options
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.text import count, printable
from loopcheck.files import naming, write_atomically
from loopcheck.traffic.export import addressed, dump_vcrpy
from loopcheck.traffic.sources import NO_TURN, dialect_for, read_source, redacted, traffic_of


@click.command("export")
@click.argument("file", type=options.PATH)
@options.out(type=options.FILE, help="The vcrpy cassette to write.")
@options.dialect(help="Render scripted turns in this one.")
@click.option("--model", default="loopcheck", help="For a Gemini URL, where none was recorded.")
@options.redact
@options.switch("--force", help="Replace the file if it is already there.")
def command(
    file: Path, out: Path, dialect: str | None, model: str, patterns: Sequence[str], force: bool
) -> None:
    """Write a cassette, a recording or a case of the catalogue in vcrpy's format."""
    if out.is_file() and file.is_file() and out.samefile(file):
        raise LoopcheckError(f"{out} is being exported; choose another file for --out")
    if out.is_file() and not force:
        raise LoopcheckError(f"{out} already exists; pass --force to replace it")
    with naming(file):
        traffic = read_source(file_named(file))
        if isinstance(traffic, Cassette):
            dialect = dialect_for(traffic, dialect)
            traffic = traffic_of(traffic, dialect)
        traffic = [addressed(each, model) for each in redacted(traffic, patterns, dialect)]
        if not all(exchange.url for exchange in traffic):
            raise LoopcheckError(NO_TURN)
        content = dump_vcrpy(traffic).encode()
    with naming(out):
        write_atomically(out, content)
    click.echo(printable(f"{out}: {count(len(traffic), 'exchange')}"), err=True)
    if unclean := sum(exchange.ending != "clean" for exchange in traffic):
        lost = f"vcrpy will end {count(unclean, 'cut, reset or endless response')} cleanly"
        click.echo(f"Warning: {lost}", err=True)
