"""The baseline that a command reads, and perhaps rewrites."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from loopcheck.baseline import Baseline, Shard, load_baseline, save_baseline, updated
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.files import locked, require_writable
from loopcheck.data.results import CaseResult
from loopcheck.runner.ownership import belongs_to, owners


class BaselineFile:
    def __init__(self, path: Path, *, writes: bool) -> None:
        if writes:
            require_writable(path)
        elif not path.exists():
            raise LoopcheckError(f"{path}: no such baseline; --write-baseline makes it")
        self.path = path
        self.writes = writes
        self.baseline = self._read()
        self._loop: str | None = None  # a provider has none
        self._named = True

    def claim(self, loop: str, *, named: bool) -> str:
        """Raises before `loop` can rewrite another's file. For one that only reads, says so."""
        self._loop, self._named = loop, named
        if self.writes:
            owners(self.path, self.baseline, [loop], named=named)
        elif self.baseline and not belongs_to(self.baseline, loop):
            names = ", ".join(self.baseline.loops)
            return f"{self.path} belongs to {names}, and this run plays {loop}."
        return ""

    def rewrite(
        self, results: Sequence[CaseResult], *, strict: bool, complete: bool, shard: Shard
    ) -> Baseline:
        with locked(self.path):
            old = self._read()  # another shard may have written since
            new = updated(
                old, results, CATALOGUE_VERSION, strict=strict, complete=complete, shard=shard
            )
            if self._loop:
                new = replace(new, loops=owners(self.path, old, [self._loop], named=self._named))
            save_baseline(new, self.path)
        self.baseline = new
        return new

    def _read(self) -> Baseline | None:
        return load_baseline(self.path) if self.path.exists() else None
