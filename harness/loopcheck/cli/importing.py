"""`loopcheck import`."""

import re
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path

import click

from loopcheck.cassette.load import default_id
from loopcheck.cassette.save import encode_cassette
from loopcheck.cassette.schema import Cassette
from loopcheck.cli import options
from loopcheck.data import limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.text import printable
from loopcheck.files import naming, write_atomically
from loopcheck.traffic.derive import conversations, to_cassette
from loopcheck.traffic.literal import is_verbatim, to_traffic
from loopcheck.traffic.redaction import Redactor
from loopcheck.traffic.sources import NO_TURN, read_source, redacted

_FOLDER = click.Path(file_okay=False, path_type=Path)
_LONGEST_NAME = 60  # characters, which at four bytes each still fit in a file name


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
@options.out(metavar="DIR", type=_FOLDER, help="The folder for the cassettes.")
@options.redact
@options.switch("--split", help="Write one cassette for each run of a loop.")
@options.switch("--force", help="Replace cassettes that are already there.")
def command(
    files: Sequence[Path], out: Path, patterns: Sequence[str], split: bool, force: bool
) -> None:
    """Turn recordings into cassettes, without their credentials.

    A file that cannot be imported is reported, and the others are still written.
    """
    taken: set[str] = set()
    status = 0
    for path in dict.fromkeys(files):
        try:
            with naming(path):
                cassettes = _cassettes(path, _free_name(path, taken), patterns, split)
                taken.update(cassette.id.casefold() for cassette in cassettes)
                _write(cassettes, out, files, force)
        except LoopcheckError as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            status = 2
    raise SystemExit(status)


def _cassettes(path: Path, name: str, patterns: Sequence[str], split: bool) -> list[Cassette]:
    if path.is_dir():
        raise LoopcheckError(f"this is a folder; name the files in it, as in {path / '*'}")
    traffic = read_source(path)
    if isinstance(traffic, Cassette):
        if not is_verbatim(traffic):
            raise LoopcheckError("this is a cassette already, and not a recording")
        traffic = to_traffic(traffic)
    traffic, source = redacted(traffic, patterns), Redactor(patterns).text(path.name)
    if split:
        cassettes = conversations(traffic, id=name, source=source)
    else:
        cassettes = [to_cassette(traffic, id=name, source=source)]
    if all(turn.side for cassette in cassettes for turn in cassette.turns):
        raise LoopcheckError(NO_TURN)
    return cassettes


def _free_name(path: Path, taken: set[str]) -> str:
    """A name that is safe in any shell and folder, and that no earlier file was given."""
    stem = re.sub(r"[^\w.-]+", "-", default_id(path)).strip(".-")[:_LONGEST_NAME] or "recording"
    names = chain([stem], (f"{stem}_{number}" for number in count(2)))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _write(cassettes: Sequence[Cassette], out: Path, inputs: Sequence[Path], force: bool) -> None:
    contents = {out / f"{each.id}.yaml": encode_cassette(each) for each in cassettes}
    for target, content in contents.items():
        if len(content) > limits.FILE_BYTES:
            cause = limits.exceeded("as a cassette, it", limits.FILE_BYTES)
            raise LoopcheckError(f"{cause}; `inspect` and `run` take the recording as it is")
        if not target.exists():
            continue
        if any(path.exists() and target.samefile(path) for path in inputs):
            raise LoopcheckError(f"{target} is being imported; choose another folder for --out")
        if not force and target.read_bytes() != content:
            raise LoopcheckError(f"{target} already exists; pass --force to replace it")
    for cassette, (target, content) in zip(cassettes, contents.items(), strict=True):
        with naming(target):
            write_atomically(target, content)
        click.echo(printable(f"{target}  [{cassette.tier}] {cassette.title}").replace("\n", " "))
