"""Finds cases, in the catalogue or in the user's files, and keeps only a handle on each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from loopcheck.cassette.render import dialects_of
from loopcheck.cassette.schema import Cassette
from loopcheck.cassette.sources import read_cases
from loopcheck.data.errors import CassetteError
from loopcheck.data.names import DialectName, Tier

CATALOGUE_VERSION = 2

_PACKAGE = Path(__file__).parents[1]
# A wheel has the catalogue inside the package; a checkout has it at the top level.
CATALOGUE = next(
    folder
    for folder in (_PACKAGE / "cassettes", _PACKAGE.parents[1] / "cassettes")
    if folder.is_dir() or folder.parent != _PACKAGE
)
_SUFFIXES = {".yaml", ".yml", ".har", ".sse", ".jsonl", ".gz"}


@dataclass(frozen=True, slots=True)
class Entry:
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


def load_catalogue() -> list[Cassette]:
    return [case for path in _files(CATALOGUE) for case in read_cases(path, CATALOGUE)]


def file_of(case_id: str) -> Path | None:
    """Where the catalogue keeps the case of this id, if it has one."""
    path = CATALOGUE / f"{case_id}.yaml"
    return path if path.is_file() else None


def find_entries(paths: Iterable[Path] = (CATALOGUE,)) -> list[Entry]:
    """The cases in these files and folders. Reads them all, so that a mistake shows at once."""
    entries: dict[str, Entry] = {}
    for given in paths:
        root = given if given.is_dir() else None
        for path in _files(given) if root else [given]:
            cases = read_cases(path, root)
            for case in cases:
                held = case if len(cases) > 1 or not path.is_file() else None
                entry = Entry(case.id, case.tier, tuple(dialects_of(case)), path, root, held)
                other = entries.setdefault(case.id, entry)
                if other.path != path and not other.path.samefile(path):
                    raise CassetteError(f"{path}: its id {case.id} is also that of {other.path}")
    return list(entries.values())


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in _SUFFIXES and path.is_file() and not hidden:
            yield path
