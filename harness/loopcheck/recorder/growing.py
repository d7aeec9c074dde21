"""A file that is replaced in one step each time that it grows, at the cost of what is new."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from loopcheck.data.limits import MIB


class GrowingFile:
    """Once the file is large, the version that a write replaces is kept as the next one's draft."""

    def __init__(self, path: Path, reuse_from: int = MIB) -> None:
        self._path = path
        self._reuse_from = reuse_from
        self._draft = self._new_draft()
        self._drafted: list[bytes] = []
        self._written: list[bytes] = []

    def write(self, pieces: Sequence[bytes]) -> None:
        drafted, self._drafted = self._drafted, []  # after a failure, no draft is trusted
        pairs = enumerate(zip(pieces, drafted, strict=False))
        kept = next((n for n, (new, old) in pairs if new != old), min(len(pieces), len(drafted)))
        start = sum(map(len, pieces[:kept]))
        try:
            with self._draft.open("ab") as draft:
                if draft.tell() < start:  # someone has cleared the folder
                    kept = start = 0
                draft.truncate(start)
                draft.writelines(pieces[kept:])
        except OSError:
            self.close()
            raise
        finished, self._draft = self._draft, self._new_draft()
        if sum(map(len, self._written)) >= self._reuse_from:
            with suppress(OSError):  # not every file system has hard links
                self._draft.hardlink_to(self._path)
                self._drafted = self._written
        try:
            finished.replace(self._path)
        except OSError:
            finished.unlink(missing_ok=True)
            self.close()
            raise
        self._written = list(pieces)

    def close(self) -> None:
        self._drafted = []
        self._draft.unlink(missing_ok=True)

    def _new_draft(self) -> Path:
        return self._path.with_name(f".{os.urandom(8).hex()}.tmp")
