"""One recording: redacted, loadable after every exchange, and a whole case at the end."""

import logging
import os
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from loopcheck.cassette.load import parse_cassette
from loopcheck.cassette.save import dump_cassette
from loopcheck.data import limits
from loopcheck.data.display import printable
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.exchange import Exchange
from loopcheck.files.reading import naming
from loopcheck.recorder.capture import RESPONSE_BYTES
from loopcheck.recorder.destination import Destination
from loopcheck.recorder.journal import Entry, Journal
from loopcheck.recorder.setbacks import new_setback
from loopcheck.recorder.transport import RecordingTransport
from loopcheck.traffic.derive import to_cassette
from loopcheck.traffic.redaction.redactor import Redactor

LOG = logging.getLogger("loopcheck.recorder")

_SOURCE = "recorded"


class Recording:
    """Saves exchanges to `path` as they end. Any thread may add one.

    An existing file is refused unless `force` is set. It is then replaced on closing, and only by
    a recording that went well. `redact` takes regular expressions. At most `limit` bytes of a
    response are kept.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        force: bool = False,
        redact: Iterable[str] = (),
        limit: int = RESPONSE_BYTES,
    ) -> None:
        self.limit = limit
        self.setback = ""  # why the file at the given path was left as it was
        self._redactor = Redactor([redact] if isinstance(redact, str) else redact)
        self._file = Destination(Path(path), force)
        self._force = force
        self._size = 0
        self._journal = Journal()
        self._checked = 0  # the journal holds none of the redactor's first so many secrets
        self._unsaved = False
        self._traffic: dict[object, Exchange] = {}
        self._unsent: dict[tuple[str, bytes | None], Exchange] = {}
        self._transports: list[RecordingTransport] = []
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(f"the block raised {kind.__name__}" if kind else "")

    def __len__(self) -> int:
        return len(self._traffic)

    @property
    def path(self) -> Path:
        """Where the new recording is, which is beside an older one until it replaces that."""
        return self._file.path

    def transport(self, inner: Any = None) -> RecordingTransport:
        """A transport for one's own httpx or httpx2 client, which sends through `inner`."""
        transport = RecordingTransport(self.add, inner, limit=self.limit, unsent=self.miss)
        self._transports.append(transport)
        return transport

    def add(self, exchange: Exchange, key: object = None) -> None:
        """Return once `exchange` is in the file, in place of any that was added under `key`."""
        key = object() if key is None else key
        if self._traffic.get(key) == exchange:
            return
        self.learn(exchange)
        if exchange.ending == "hold" and len(exchange.body) >= self.limit:
            cause = limits.exceeded("the response", self.limit)
            self.log(logging.WARNING, exchange, f"{cause}; that much is saved, as held open")
        known = len(self._redactor.learnt)
        entry = self._entry(exchange)
        with self._lock:
            if self._closed:
                self.log(logging.WARNING, exchange, "not saved, as the recording has ended")
                return
            self._traffic[key] = exchange
            self._unsent.pop((exchange.url, exchange.request_body), None)
            if entry.holds(self._redactor.learnt[known:]):  # from another thread, meanwhile
                entry = self._entry(exchange)
            self._journal.put(key, entry)
            self._save_journal(exchange)

    def miss(self, request: Exchange) -> None:
        """Note a request that reached no server. It is not saved, but the recording lacks it."""
        self.learn(request)
        self._unsent[request.url, request.request_body] = request

    def learn(self, exchange: Exchange) -> None:
        """Note the credentials of an exchange that has begun, since another may echo them."""
        with self._lock:
            self._redactor.learn(exchange)
            new, self._checked = self._redactor.learnt[self._checked :], len(self._redactor.learnt)
            if not self._closed and (stale := self._journal.holding(new)):
                for key in stale:
                    self._journal.put(key, self._entry(self._traffic[key]))
                self._save_journal(exchange)
                self._file.drop_draft()

    def log(self, level: int, exchange: Exchange, message: str) -> None:
        if LOG.isEnabledFor(level):
            line = f"{exchange.method} {self._redactor.url(exchange.url)}: {message}"
            LOG.log(level, "%s", printable(self._redactor.text(line)))

    def close(self, failure: str = "") -> None:
        """Write the tools, results and expectations out. With no exchange, no file is written.

        `failure` says what went wrong with the program that was recorded, if anything did.
        """
        for transport in self._transports:
            transport.flush()
        with self._lock, naming(self._file.wanted):
            was_closed, self._closed = self._closed, True
            if not was_closed and self._traffic:
                try:
                    self._save(failure)
                finally:
                    self._file.drop_draft()

    def _save(self, failure: str) -> None:
        self._write(self._finished())
        if self.path == self._file.wanted:
            return
        self.setback = failure or self._new_setback() if self._force else "it appeared meanwhile"
        if self.setback:
            kept = f"{self._file.wanted} is left as it was, since {self.setback}"
            LOG.warning("%s", printable(f"{kept}. The new recording is {self.path}."))
        else:
            self._file.take_over()

    def _new_setback(self) -> str:
        return new_setback([*self._traffic.values(), *self._unsent.values()], self._file.wanted)

    def _entry(self, exchange: Exchange) -> Entry:
        entry = Entry.of(redacted := self._redactor.cleaned(exchange))
        # A login may issue a credential under any name, and only its use will give it away.
        return entry if entry.exchange else Entry.of(self._redactor.without_noise(redacted))

    def _finished(self) -> list[bytes]:
        traffic = [self._redactor.cleaned(exchange) for exchange in self._traffic.values()]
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

    def _save_journal(self, latest: Exchange) -> None:
        try:
            self._write(self._journal.pieces(_SOURCE))
        except OSError as error:  # the client goes on, and the next write tries again
            if not self._unsaved:
                self.log(logging.WARNING, latest, f"not saved yet: {error.strerror}")
            self._unsaved = True

    def _write(self, pieces: list[bytes]) -> None:
        self._file.write(pieces)
        self._unsaved = False
        size_before, self._size = self._size, sum(map(len, pieces))
        if size_before <= limits.FILE_BYTES < self._size:
            cause = limits.exceeded(printable(str(self.path)), limits.FILE_BYTES)
            LOG.warning("%s; it has to be split before loopcheck can read it", cause)
