"""Finds cases, in the catalogue or in the user's files, and keeps only a handle on each."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from loopcheck.cassette.catalogue import CATALOGUE
from loopcheck.cassette.schema import Cassette
from loopcheck.data.errors import CassetteError
from loopcheck.data.names import DialectName, Tier
from loopcheck.playback.render import dialects_of
from loopcheck.traffic.sources import read_cases

_SUFFIXES = {".yaml", ".yml", ".har", ".sse", ".jsonl", ".gz"}
# In a folder, such a file is as likely to be something else, so it counts only if it can be read.
_DOUBTFUL_SUFFIXES = {".json", ".ndjson", ".txt", ".log", ".bin"}


@dataclass(frozen=True, slots=True)
class Case:
    """A case that is read again when it is played, so that many of them take little memory."""

    id: str
    tier: Tier
    dialects: tuple[DialectName, ...]
    path: Path
    root: Path | None
    held: Cassette | None = None  # where the file has other cases too, or is a pipe

    @property
    def in_catalogue(self) -> bool:
        return self.root == CATALOGUE

    def is_in(self, group: str) -> bool:
        """A case is a group of its own, too."""
        return f"{self.id}/".startswith(f"{group}/")

    def load(self) -> Cassette:
        if self.held is not None:
            return self.held
        for cassette in read_cases(self.path, self.root):
            if cassette.id == self.id:
                return cassette
        raise CassetteError(f"{self.path}: the case {self.id} is no longer there")


def find_cases(
    paths: Iterable[Path] = (CATALOGUE,), pass_over: Callable[[Path], None] = lambda _: None
) -> list[Case]:
    """The cases in these files and folders. Reads them all, so that a mistake shows at once."""
    cases: dict[str, Case] = {}
    doubtful: list[tuple[Path, Path]] = []
    for given in paths:
        root = given if given.is_dir() else None
        for path in _files(given, _SUFFIXES) if root else [given]:
            for case in _cases_in(path, root):
                other = cases.setdefault(case.id, case)
                if other.path != path and not other.path.samefile(path):
                    raise CassetteError(f"{path}: its id {case.id} is also that of {other.path}")
        doubtful += ((path, given) for path in (_files(given, _DOUBTFUL_SUFFIXES) if root else ()))
    for path, root in doubtful:
        try:
            found = _cases_in(path, root)
        except CassetteError:
            found = []
        # An id that is taken is most likely that of the cassette which was imported from it.
        if found and not any(case.id in cases for case in found):
            cases.update((case.id, case) for case in found)
        else:
            pass_over(path)
    return list(cases.values())


def _cases_in(path: Path, root: Path | None) -> list[Case]:
    cassettes = read_cases(path, root)
    hold = len(cassettes) > 1 or not path.is_file()
    return [
        Case(each.id, each.tier, tuple(dialects_of(each)), path, root, each if hold else None)
        for each in cassettes
    ]


def _files(folder: Path, suffixes: set[str]) -> Iterator[Path]:
    for path in sorted(path for path in folder.rglob("*") if path.suffix.lower() in suffixes):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden:
            yield path
