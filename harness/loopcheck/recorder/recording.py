"""One recording: redacted, loadable after every exchange, and a whole case at the end."""

import logging
import os
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from loopcheck.cassette.load import load_cassette, parse_cassette
from loopcheck.cassette.save import encode_cassette
from loopcheck.cassette.schema import Cassette
from loopcheck.data import limits
from loopcheck.data.errors import LimitError, LoopcheckError
from loopcheck.data.text import printable, to_bytes
from loopcheck.data.transcript import Exchange
from loopcheck.files import naming, real_path
from loopcheck.recorder.capture import RESPONSE_BYTES
from loopcheck.recorder.file import RecordingFile, check_writable
from loopcheck.recorder.transport import RecordingTransport
from loopcheck.traffic.conversations import with_dialects
from loopcheck.traffic.derive import BLANK, UNFINISHED, attempt_of, to_cassette, to_traffic
from loopcheck.traffic.redaction import Redactor, without_random_words

LOG = logging.getLogger("loopcheck.recorder")

_SOURCE = "recorded"
_TURNS = b"\nturns:\n"
_BAD_ENDINGS = {
    "cut": "the upstream cut a response short",
    "reset": "the upstream reset a connection",
    "hold": "a response did not end",
}


class Recording(AbstractContextManager["Recording"]):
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
        self.path = self._wanted = Path(path)  # `path` is beside an older file until it replaces it
        self.limit = limit
        self.setback = ""  # why the file at the given path was left as it was
        self._redactor = Redactor(redact)
        check_writable(self.path, force)
        self._force = force
        self._traffic: dict[object, Exchange] = {}
        self._redacted: dict[object, tuple[Exchange, bytes]] = {}  # each with its text in the file
        self._unsent: dict[tuple[str, bytes | None], Exchange] = {}
        self._transports: list[RecordingTransport] = []
        self._lock = threading.Lock()
        self._file = RecordingFile(self.path)
        self._unsaved = False
        self._closed = False

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(f"the block raised {kind.__name__}" if kind else "")

    def __len__(self) -> int:
        return len(self._traffic)

    @property
    def was_refused(self) -> bool:
        """Whether a request reached no server, or was answered with an error."""
        return bool(self._unsent) or any(each.status >= 400 for each in self._traffic.values())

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
        redacted, text = self._redact(exchange)  # the slow part, which needs no lock
        with self._lock:
            if self._closed:
                self.log(logging.WARNING, exchange, "not saved, as the recording has ended")
                return
            self._traffic[key] = exchange
            self._unsent.pop((exchange.url, exchange.request_body), None)
            is_stale = _holds(redacted, self._redactor.learnt[known:])  # learnt by another thread
            self._redacted[key] = self._redact(exchange) if is_stale else (redacted, text)
            self._save_unfinished(exchange)

    def miss(self, request: Exchange) -> None:
        """Note a request that reached no server. It is not saved, but the recording lacks it."""
        self.learn(request)
        self._unsent[request.url, request.request_body] = request

    def learn(self, exchange: Exchange) -> None:
        """Note the credentials of an exchange that has begun, since another may echo them."""
        with self._lock:
            known = len(self._redactor.learnt)
            self._redactor.learn(exchange)
            if self._closed or not (new := self._redactor.learnt[known:]):
                return
            if stale := [key for key, (each, _) in self._redacted.items() if _holds(each, new)]:
                self._redacted |= {key: self._redact(self._traffic[key]) for key in stale}
                self._save_unfinished(exchange)
                self._file.drop_draft()  # it holds them too

    def log(self, level: int, exchange: Exchange, message: str) -> None:
        if LOG.isEnabledFor(level):
            line = f"{exchange.method} {self._redactor.url(exchange.url)}: {message}"
            LOG.log(level, "%s", printable(self._redactor.text(line)))

    def worse_than(self, old: Path) -> str:
        """The first thing that went wrong in this recording and not in the one at `old`.

        An error that both hold is one that was recorded on purpose.
        """
        if found := _failures([*self._traffic.values(), *self._unsent.values()]):
            with suppress(LoopcheckError):  # no file, or no recording
                found -= _failures(to_traffic(load_cassette(old)))
        return next(iter(found), "")

    def close(self, failure: str = "") -> None:
        """Write the tools, results and expectations out. With no exchange, no file is written.

        `failure` says what went wrong with the program that was recorded, if anything did.
        """
        for transport in self._transports:
            transport.flush()
        with self._lock, naming(self._wanted):
            was_closed, self._closed = self._closed, True
            if was_closed or not self._traffic:
                return
            try:
                self._write(self._finished())
            except OSError as error:  # which names a file that the user has not heard of
                raise LoopcheckError(error.strerror) from None
            finally:
                self._file.drop_draft()
            if self.path != self._wanted:
                self._replace(self._wanted, failure)

    def _replace(self, old: Path, failure: str) -> None:
        self.setback = failure or self.worse_than(old) if self._force else "it appeared meanwhile"
        if self.setback:
            kept = f"{old} is left as it was, since {self.setback}"
            LOG.warning("%s", printable(f"{kept}. The new recording is {self.path}."))
        else:
            self.path.replace(real_path(old))
            self.path = old

    def _redact(self, exchange: Exchange) -> tuple[Exchange, bytes]:
        redacted = _read_within_limits([self._redactor.cleaned(exchange)])[0]
        # A login may issue a credential under any name, and only its use will give it away.
        return _with_text(redacted if redacted.dialect else without_random_words(redacted))

    def _finished(self) -> list[bytes]:
        traffic = [self._redactor.cleaned(exchange) for exchange in self._traffic.values()]
        try:
            text = encode_cassette(to_cassette(traffic, id="", source=_SOURCE))
            parse_cassette(text, str(self.path))
        except LoopcheckError as error:
            LOG.warning("%s", printable(f"Only the traffic is saved, with no case: {error}"))
            return _unfinished(list(map(_with_text, _read_within_limits(traffic))))
        return [text]

    def _save_unfinished(self, latest: Exchange) -> None:
        try:
            self._write(_unfinished(list(self._redacted.values())))
        except OSError as error:  # the client goes on, and the next write tries again
            if not self._unsaved:
                self.log(logging.WARNING, latest, f"not saved yet: {error.strerror}")
            self._unsaved = True

    def _write(self, pieces: list[bytes]) -> None:
        """An older file stays whole: the new one grows beside it."""
        if not self._file.pieces and self.path.exists():
            taken = real_path(self.path) if self.path.is_symlink() else self.path
            self.path = taken.with_stem(f"{taken.stem[:100]}-{os.urandom(4).hex()}")
        size_before = sum(map(len, self._file.pieces))
        self._file.write(self.path, pieces)
        if size_before <= limits.FILE_BYTES < sum(map(len, pieces)):
            cause = limits.exceeded(printable(str(self.path)), limits.FILE_BYTES)
            LOG.warning("%s; it has to be split before loopcheck can read it", cause)
        self._unsaved = False


def _holds(exchange: Exchange, secrets: Sequence[bytes]) -> bool:
    joined = to_bytes(f"{exchange.url} {exchange.reply.parts}") if secrets else b""  # deltas too
    contents = exchange.body, exchange.request_body or b"", joined
    return any(secret in content for secret in secrets for content in contents)


def _with_text(exchange: Exchange) -> tuple[Exchange, bytes]:
    return exchange, encode_cassette(Cassette(turns=(attempt_of(exchange),))).partition(_TURNS)[2]


def _unfinished(turns: Sequence[tuple[Exchange, bytes]]) -> list[bytes]:
    """A file that holds only the traffic, with each exchange as a turn."""
    dialects = tuple(dict.fromkeys(each.dialect_name for each, _ in turns if each.dialect))
    header = replace(BLANK, title=UNFINISHED, source=_SOURCE, dialects=dialects)
    opening = encode_cassette(header).replace(b"\nturns: []", b"").rstrip(b"\n") + _TURNS
    return [opening, *(text for _, text in turns)]


def _read_within_limits(traffic: Sequence[Exchange]) -> list[Exchange]:
    """As `with_dialects`, but a reply that is past a limit is taken for no turn."""
    read = with_dialects(traffic)
    for exchange in read:
        try:
            exchange.reply  # noqa: B018 (reading it is what can fail)
        except LimitError:
            exchange.dialect = None
    return read


def _failures(traffic: Sequence[Exchange]) -> Counter[str]:
    """One that a retry made good does not count."""
    traffic = _read_within_limits(traffic)
    has_turns = any(each.dialect for each in traffic)
    latest = {
        (each.method, each.url, each.request_body): _failure(each)
        for each in traffic
        # Clients try paths that only some servers have.
        if each.dialect or not has_turns or each.status != 404
    }
    return Counter(filter(None, latest.values()))


def _failure(exchange: Exchange) -> str:
    if exchange.status >= 400:
        return f"the upstream answered {exchange.status}"
    if exchange.status <= 0:
        return "the upstream gave no response"
    if exchange.ending != "clean":
        return _BAD_ENDINGS[exchange.ending]
    if exchange.reply.error is not None:
        return "the upstream reported an error"
    return _BAD_ENDINGS["cut"] if exchange.dialect and not exchange.reply.complete else ""
