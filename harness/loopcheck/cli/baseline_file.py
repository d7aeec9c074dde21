"""The baseline that a command reads, and perhaps rewrites."""

from collections.abc import Sequence
from pathlib import Path

from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.results import CaseResult
from loopcheck.files.writing import require_writable
from loopcheck.runner.baseline import Baseline, Shard, load_baseline, updated
from loopcheck.runner.baseline.ownership import belongs_to, owners, rewrite_baseline


class BaselineFile:
    def __init__(self, path: Path, *, writes: bool) -> None:
        if writes:
            require_writable(path)
        elif not path.exists():
            raise LoopcheckError(f"{path}: no such baseline; --write-baseline makes it")
        self.path = path
        self.writes = writes
        self.baseline = load_baseline(path) if path.exists() else None
        self._loops: list[str] = []
        self._named = True

    def claim(self, loop: str, *, named: bool) -> str:
        """Raises before `loop` can rewrite another's file. For one that only reads, says so."""
        self._loops, self._named = [loop], named
        if self.writes:
            owners(self.path, self.baseline, [loop], named=named)
        elif self.baseline and not belongs_to(self.baseline, loop):
            names = ", ".join(self.baseline.loops)
            return f"{self.path} belongs to {names}, and this run plays {loop}."
        return ""

    def rewrite(
        self, results: Sequence[CaseResult], *, strict: bool, complete: bool, shard: Shard
    ) -> Baseline:
        self.baseline = rewrite_baseline(
            self.path,
            lambda old: updated(
                old, results, CATALOGUE_VERSION, strict=strict, complete=complete, shard=shard
            ),
            self._loops,
            named=self._named,
        )
        return self.baseline
