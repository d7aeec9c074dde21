"""Where a recording's text goes. An older file stays whole until the new one is finished."""

import os
from pathlib import Path

from loopcheck.data.errors import LoopcheckError
from loopcheck.files.reading import naming
from loopcheck.files.writing import real_path, try_folder
from loopcheck.recorder.growing import GrowingFile


class Destination:
    def __init__(self, wanted: Path, force: bool) -> None:
        with naming(wanted):
            _check_writable(wanted, force)
        self.wanted = wanted
        self.path = wanted  # where the text is now
        self._file: GrowingFile | None = None

    def write(self, pieces: list[bytes]) -> None:
        """Beside the wanted file, if there is one by the time of the first write."""
        if self._file is None and self.path.exists():
            taken = real_path(self.path) if self.path.is_symlink() else self.path
            self.path = taken.with_stem(f"{taken.stem[:100]}-{os.urandom(4).hex()}")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        file = self._file or GrowingFile(real_path(self.path))
        file.write(pieces)
        self._file = file

    def drop_draft(self) -> None:
        if self._file:
            self._file.close()

    def take_over(self) -> None:
        if self.path != self.wanted:
            self.path.replace(real_path(self.wanted))
            self.path = self.wanted


def _check_writable(path: Path, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise LoopcheckError("this is not a regular file")
    if path.exists() and not force:
        raise LoopcheckError("it already exists; pass --force (or force=True) to replace it")
    if path.exists() and not os.access(path, os.W_OK):
        raise LoopcheckError("it is read-only")
    try_folder(path)
