"""A test's recording, of which nothing is written until the test's result is known."""

from collections.abc import Callable, Iterable
from pathlib import Path

from loopcheck.data.exchange import Exchange
from loopcheck.files.writing import write_atomically
from loopcheck.recorder.recording import Recording


class RecordingOnTrial(Recording):
    def __init__(self, path: Path, redact: Iterable[str], spare_folder: Callable[[], Path]) -> None:
        """One that does not earn its place at `path` goes into a folder from `spare_folder`."""
        super().__init__(path, force=True, redact=redact)
        self._spare_folder = spare_folder

    def _save_journal(self, latest: Exchange) -> None:
        pass

    def _save(self, failure: str) -> None:
        path = self._file.wanted
        if path.exists():
            self.setback = self._new_setback() or failure
        elif failure and (self._unsent or any(e.status >= 400 for e in self._traffic.values())):
            # A refused key would be replayed ever after. A loop's own crash is worth keeping.
            self.setback = self._new_setback()
        if self.setback:
            self._file.path = path = self._spare_folder() / path.name
        write_atomically(path, b"".join(self._finished()))
