"""Writes a recording's file. An older file stays whole until the new one is finished."""

import os
from contextlib import suppress
from pathlib import Path

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.limits import MIB
from loopcheck.files import naming, real_path, try_folder

_LARGE = MIB


class RecordingFile:
    """Each write replaces the file in one step, since a kill could tear an appended turn.

    So that a write costs only what is new, a large file's last version is the next one's draft.
    """

    def __init__(self, wanted: Path, force: bool) -> None:
        check_writable(wanted, force)
        self.wanted = wanted
        self.path = wanted  # where the text is now
        self.pieces: list[bytes] = []
        self._draft = _draft_beside(wanted)
        self._drafted: list[bytes] = []

    def write(self, pieces: list[bytes]) -> None:
        """Beside the wanted file, if there is one by the time of the first write."""
        if not self.pieces and self.path.exists():
            taken = real_path(self.path) if self.path.is_symlink() else self.path
            self.path = taken.with_stem(f"{taken.stem[:100]}-{os.urandom(4).hex()}")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft, drafted = self._draft, self._drafted if self._draft.exists() else []
        self._draft, self._drafted = _draft_beside(self.path), []
        pairs = enumerate(zip(pieces, drafted, strict=False))
        kept = next((n for n, (new, old) in pairs if new != old), min(len(pieces), len(drafted)))
        try:
            with draft.open("ab") as file:
                file.truncate(sum(map(len, pieces[:kept])))
                file.writelines(pieces[kept:])
            if sum(map(len, self.pieces)) >= _LARGE:
                with suppress(OSError):  # not every file system has hard links
                    self._draft.hardlink_to(real_path(self.path))
            draft.replace(real_path(self.path))
        except OSError:
            draft.unlink(missing_ok=True)
            self.drop_draft()
            raise
        self._drafted, self.pieces = self.pieces, pieces

    def drop_draft(self) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            self._draft.unlink()


def check_writable(path: Path, force: bool) -> None:
    with naming(path):
        if path.exists() and not path.is_file():
            raise LoopcheckError("this is not a regular file")
        if path.exists() and not force:
            raise LoopcheckError("it already exists; pass --force (or force=True) to replace it")
        if path.exists() and not os.access(path, os.W_OK):
            raise LoopcheckError("it is read-only")
        try_folder(path)


def _draft_beside(path: Path) -> Path:
    return real_path(path).with_name(f".{os.urandom(8).hex()}.tmp")
