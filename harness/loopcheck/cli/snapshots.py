"""`loopcheck snapshots`."""

import io
import subprocess
from collections.abc import Iterable
from pathlib import Path

import click

from loopcheck import files
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.text import clip, count, printable
from loopcheck.report.snapshot_changes import changes_in

_OPENING = "# loopcheck snapshot"
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("snapshots")
@click.argument("folders", nargs=-1, type=_FOLDER, metavar="[[OLD] NEW]")
@click.option("--since", metavar="REVISION", help="What git has there is OLD.  [default: HEAD]")
def command(folders: tuple[Path, ...], since: str | None) -> None:
    """Show each change between the snapshots in two folders once, with its count.

    With one folder, or none for the current one, the old snapshots come from git.
    """
    if len(folders) > (1 if since else 2):
        raise click.UsageError("give two folders, or --since and at most one")
    if len(folders) == 2:
        old, new = (_on_disk(each, each.rglob("*.snap")) for each in folders)
    else:
        folder = folders[0] if folders else Path()
        old = _in_git(folder, since or "HEAD")
        listed = _names(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        new = _on_disk(folder, (folder / name for name in listed))
    if not (old or new):
        raise LoopcheckError("no loopcheck snapshots were found")
    lines = list(changes_in({name: (old[name], new[name]) for name in old.keys() & new.keys()}))
    for what, names in ("added", new.keys() - old.keys()), ("removed", old.keys() - new.keys()):
        if names:
            listing = clip(", ".join(sorted(names)), 600)
            lines.append(f"\n{count(len(names), 'snapshot')} {what}: {listing}")
    click.echo(printable("\n".join(lines).strip()) or f"No change in {count(len(new), 'snapshot')}")
    raise SystemExit(int(bool(lines)))


def _on_disk(folder: Path, paths: Iterable[Path]) -> dict[str, str]:
    contents = {}
    for path in filter(Path.is_file, paths):
        with files.naming(path):
            contents[path.relative_to(folder).as_posix()] = files.read_content(path)
    return _ours(contents)


def _in_git(folder: Path, revision: str) -> dict[str, str]:
    names = _names(folder, "ls-tree", "-z", "-r", "--name-only", "--end-of-options", revision)
    asked = "".join(f"{revision}:./{name}\n" for name in names).encode()
    answers = io.BytesIO(_git(folder, "cat-file", "--batch=%(objectsize)", given=asked))
    contents = {}
    for name in names:
        size = answers.readline().strip()
        contents[name] = answers.read(int(size) + 1)[:-1] if size.isdigit() else b""
    return _ours(contents)


def _ours(contents: dict[str, bytes]) -> dict[str, str]:
    """Other tools' snapshots have the same suffix."""
    texts = {name: data.decode("utf-8-sig", "replace") for name, data in contents.items()}
    return {name: text for name, text in texts.items() if text.startswith(_OPENING)}


def _names(folder: Path, *words: str) -> list[str]:
    names = _git(folder, *words).decode(errors="replace").split("\0")
    return [name for name in names if name.endswith(".snap") and "\n" not in name]


def _git(folder: Path, *words: str, given: bytes = b"") -> bytes:
    done = subprocess.run(["git", *words], cwd=folder, input=given, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise LoopcheckError(f"git: {said}; without git, give the old folder and the new one")
    return done.stdout
