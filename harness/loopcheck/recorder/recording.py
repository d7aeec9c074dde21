"""One recording's file: redacted, loadable after every exchange, and a whole case at the end."""

import logging
import os
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from loopcheck.cassette.derive import to_cassette
from loopcheck.cassette.load import parse_cassette
from loopcheck.cassette.reading import naming
from loopcheck.cassette.redact import Redactor
from loopcheck.cassette.save import dump_cassette
from loopcheck.data import limits
from loopcheck.data.display import printable
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.files import real_path
from loopcheck.data.traffic import Recorded
from loopcheck.recorder.capture import RESPONSE_BYTES
from loopcheck.recorder.growing import GrowingFile
from loopcheck.recorder.journal import Entry, Journal
from loopcheck.recorder.transport import RecordingTransport

LOG = logging.getLogger("loopcheck.recorder")

_SOURCE = "recorded"


class Recording:
    """Saves exchanges to `path` as they end. Any thread may add one.

    An existing file is refused unless `force` is set, and is then kept until the first exchange.
    `redact` takes regular expressions. At most `limit` bytes of a response are kept.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        force: bool = False,
        redact: Iterable[str] = (),
        limit: int = RESPONSE_BYTES,
    ) -> None:
        self.path = Path(path)
        self.limit = limit
        self._redactor = Redactor([redact] if isinstance(redact, str) else redact)
        _check_writable(self.path, force)
        self._file = GrowingFile(real_path(self.path))
        self._may_replace = force
        self._size = 0
        self._journal = Journal()
        self._traffic: dict[object, Recorded] = {}
        self._transports: list[RecordingTransport] = []
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self._traffic)

    def transport(self, inner: Any = None) -> RecordingTransport:
        """A transport for one's own httpx or httpx2 client, which sends through `inner`."""
        self._transports.append(transport := RecordingTransport(self.add, inner, limit=self.limit))
        return transport

    def add(self, exchange: Recorded, key: object = None) -> None:
        """Return once `exchange` is in the file, in place of any that was added under `key`."""
        key = object() if key is None else key
        if self._traffic.get(key) == exchange:
            return
        self.learn(exchange)
        if exchange.ending == "hold" and len(exchange.body) >= self.limit:
            cause = limits.exceeded("the response", self.limit)
            self.log(logging.WARNING, exchange, f"{cause}; that much is saved, as held open")
        entry = Entry.of(self._redactor.apply(exchange))
        with self._lock:
            if self._closed:
                self.log(logging.WARNING, exchange, "not saved, as the recording has ended")
                return
            self._traffic[key] = exchange
            self._journal.put(key, entry)
            try:
                self._write(self._journal.pieces(_SOURCE))
            except OSError as error:  # the client goes on, and the next write tries again
                self.log(logging.WARNING, exchange, f"not saved yet: {error.strerror}")

    def learn(self, exchange: Recorded) -> None:
        """Note the credentials of an exchange that has begun, since another may echo them."""
        with self._lock:
            self._redactor.learn(exchange)

    def log(self, level: int, exchange: Recorded, message: str) -> None:
        if LOG.isEnabledFor(level):
            line = f"{exchange.method} {self._redactor.url(exchange.url)}: {message}"
            LOG.log(level, "%s", printable(self._redactor.text(line)))

    def close(self) -> None:
        """Write the tools, results and expectations out. With no exchange, no file is written."""
        for transport in self._transports:
            transport.flush()
        with self._lock, naming(self.path):
            if self._closed or not self._traffic:
                self._closed = True
                return
            self._closed = True
            try:
                self._write(self._finished())
            finally:
                self._file.close()

    def _finished(self) -> list[bytes]:
        # Redacted afresh: a credential may have been echoed before it was first sent.
        traffic = self._redactor.apply_all(list(self._traffic.values()))
        try:
            text = dump_cassette(to_cassette(traffic, id="", source=_SOURCE))
            parse_cassette(text, str(self.path))
        except LoopcheckError as error:
            LOG.warning("%s", printable(f"Only the traffic is saved, with no case: {error}"))
            journal = Journal()
            for position, exchange in enumerate(traffic):
                journal.put(position, Entry.of(exchange))
            return journal.pieces(_SOURCE)
        return [text.encode()]

    def _write(self, pieces: list[bytes]) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._may_replace and self.path.exists():
            taken, self.path = (
                self.path,
                self.path.with_stem(f"{self.path.stem}-{os.urandom(4).hex()}"),
            )
            self._file = GrowingFile(real_path(self.path))
            LOG.warning("%s", printable(f"{taken} has appeared meanwhile; saving to {self.path}"))
        self._file.write(pieces)
        self._may_replace = True
        size_before, self._size = self._size, sum(map(len, pieces))
        if size_before <= limits.FILE_BYTES < self._size:
            cause = limits.exceeded(printable(str(self.path)), limits.FILE_BYTES)
            LOG.warning("%s; it has to be split before loopcheck can read it", cause)


def _check_writable(path: Path, force: bool) -> None:
    with naming(path):
        if path.exists() and not path.is_file():
            raise LoopcheckError("this is not a regular file")
        if path.exists() and not force:
            raise LoopcheckError("it already exists; pass --force (or force=True) to replace it")
        if path.exists() and not os.access(path, os.W_OK):
            raise LoopcheckError("it is read-only")
        folder = next(parent for parent in real_path(path).parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
