"""What a test talks to in place of its provider: the replay of a recording, or its recorder."""

import difflib
import json
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import chain
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx

from loopcheck.cassette.load import load_cassette
from loopcheck.data import jsontext
from loopcheck.data.errors import CassetteError, LoopcheckError
from loopcheck.data.secrets.search import MARKER
from loopcheck.data.text import clip, common_length, count, printable
from loopcheck.data.transcript import Exchange
from loopcheck.files import naming, write_atomically
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response
from loopcheck.playback.render import render
from loopcheck.playback.server import Server
from loopcheck.playback.transport import PlayerTransport
from loopcheck.recorder.capture import request_only
from loopcheck.recorder.file import check_writable
from loopcheck.recorder.proxy import Proxy, Upstream
from loopcheck.recorder.recording import Recording
from loopcheck.recorder.transport import RecordingTransport
from loopcheck.traffic.conversations import find_runs, with_dialects
from loopcheck.traffic.derive import is_verbatim, to_traffic
from loopcheck.traffic.redaction import Redactor
from loopcheck.wire import get_dialect

_DIFF_LINES = 80
_LINE_WIDTH = 200
_WHOLE_STRING = re.compile(rf'(.*"){MARKER}(",?)')
_WORD = r'(?:[^\s\\"]|\\[^nrt])'  # one character of a word, inside a JSON string


class RecordingFixture:
    """Give the client `base_url`, or `transport`, or both."""

    def __init__(
        self,
        path: Path,
        draft_folder: Path | None,
        *,
        upstream: str | None = None,
        redact: Sequence[str] = (),
        timed: bool = False,
    ) -> None:
        """Records into `draft_folder`, until the test's result is known. Without one, replays."""
        self.path = path
        self.live = draft_folder is not None  # requests reach the provider, and need a real key
        self.replayer: Replayer | None = None
        self._upstream = None if upstream is None else Upstream(upstream)
        self._cleanup = ExitStack()
        if draft_folder:
            check_writable(path, force=True)
            self._recording = Recording(draft_folder / path.name, redact=redact)
        else:
            # The proxy adds the upstream's own parameters, so no client sends them.
            ignored = self._upstream.url.params.keys() if self._upstream else ()
            self.replayer = Replayer(path, redact=redact, ignored=ignored, timed=timed)

    @cached_property
    def base_url(self) -> str:
        """The loopback URL that stands in for the upstream's."""
        if self._upstream is None:
            raise LoopcheckError('`base_url` needs @pytest.mark.loopcheck_recording(upstream="…")')
        if self.replayer:
            server = self._cleanup.enter_context(Server(0, self.replayer.answer))
            return server.url + self._upstream.prefix
        return self._cleanup.enter_context(Proxy(str(self._upstream.url), self._recording)).url

    @cached_property
    def transport(self) -> RecordingTransport | PlayerTransport:
        """For sync and async clients of httpx and httpx2."""
        if self.replayer:
            return PlayerTransport(self.replayer.answer)
        transport = RecordingTransport(self._add_unless_proxied, unsent=self._recording.miss)
        self._cleanup.callback(transport.flush)
        return transport

    def close(self, *, passed: bool) -> str:
        """Says why no new recording is at `path`, where one should be."""
        self._cleanup.close()
        if self.replayer:
            return ""
        recording, path = self._recording, self.path
        recording.close()
        fate = f"{path} is left as it was" if path.exists() else f"{path} is not written"
        if not len(recording):
            return f"{fate}, since no request of the test reached the upstream."
        if path.exists():
            why = recording.worse_than(path) or ("" if passed else "the test did not pass")
        else:  # A refused key would be replayed ever after. A loop's own crash is worth keeping.
            why = recording.worse_than(path) if recording.was_refused and not passed else ""
        if why:
            return f"{fate}, since {why}. The new recording is {recording.path}"
        with naming(path):
            write_atomically(path, recording.path.read_bytes())
            recording.path.unlink()
        return ""

    def _add_unless_proxied(self, exchange: Exchange) -> None:
        has_proxy = "base_url" in vars(self)
        if not (has_proxy and httpx.URL(exchange.url).netloc == httpx.URL(self.base_url).netloc):
            self._recording.add(exchange)


class Replayer:
    """Each recorded exchange is played once, in whatever order the requests come.

    Hosts, headers and the query parameters in `ignored` are not compared.
    """

    def __init__(
        self,
        path: Path,
        *,
        redact: Iterable[str] = (),
        ignored: Iterable[str] = (),
        timed: bool = False,
    ) -> None:
        cassette = load_cassette(path)
        if not is_verbatim(cassette) or not all(a.request for a in cassette.attempts):
            raise CassetteError(f"{path}: this is no recording, as it does not hold its requests")
        self.mismatches: list[str] = []
        self.was_asked = False
        self._redactor = Redactor(redact)
        self._ignored = frozenset(ignored)
        self._timed = timed
        self._attempts = cassette.attempts
        self._traffic = to_traffic(cassette)
        self._recorded = [self._lines(each) for each in self._traffic]
        self._unplayed = list(range(len(self._recorded)))
        self._lock = threading.Lock()

    def answer(self, request: HttpRequest) -> HttpResponse:
        sent = request_only(request.method, request.path, dict(request.headers), request.body)
        with self._lock:
            self.was_asked = True
            redacted = self._lines(self._redactor.apply(sent))
            # A stand-in key such as "test-key" may also be an ordinary word of the conversation.
            readings = redacted, self._lines(sent)
            same = (n for n in self._unplayed if self._recorded[n] in readings)
            alike = (n for n in self._unplayed if _same_but_secrets(self._recorded[n], readings))
            position = next(chain(same, alike), None)
            if position is None:
                self.mismatches.append(mismatch := self._mismatch(redacted))
                return error_response(400, mismatch)
            self._unplayed.remove(position)
        # A recorded body goes out as it is, whichever dialect is named.
        return render(self._attempts[position], get_dialect("openai-chat"), timed=self._timed)

    def shortfall(self, *, shared: bool) -> str:
        """Which requests to a model were recorded and not sent. Others may have been cached.

        Of a file that tests may have `shared`, only a conversation that was begun must be ended.
        """
        unplayed = set(self._unplayed)
        missing: list[int] = []
        for run in find_runs(with_dialects(self._traffic)) if unplayed else ():
            positions = {exchange.position for exchange in run.exchanges}
            if not (shared and positions <= unplayed):
                missing += positions & unplayed
        if not missing:
            return ""
        first, total = min(missing), len(self._recorded)
        return (
            f"The test left out {count(len(missing), 'recorded request')}, from request "
            f"{first + 1} of {total}: {printable(self._recorded[first][0])}"
        )

    def _lines(self, exchange: Exchange) -> list[str]:
        """The request as it is compared: its target, then its JSON with one value a line."""
        url, body = urlsplit(exchange.url), exchange.request_body or b""
        pairs = sorted(parse_qsl(url.query, keep_blank_values=True))
        query = "&".join(f"{name}={value}" for name, value in pairs if name not in self._ignored)
        text = body.decode(errors="surrogateescape")
        with suppress(ValueError, RecursionError):
            plain = json.loads(jsontext.canonical(jsontext.loads(body)))
            text = json.dumps(plain, indent=2, ensure_ascii=False)
        return [f"{exchange.method} {url.path}{'?' if query else ''}{query}", *text.split("\n")]

    def _mismatch(self, sent: list[str]) -> str:
        target, recorded = printable(sent[0]), self._recorded
        if times := recorded.count(sent):
            return f"{target} was sent more often than it was recorded ({times})"
        lines, candidates = set(sent), self._unplayed or range(len(recorded))
        nearest = min(candidates, key=lambda n: len(lines.symmetric_difference(recorded[n])))
        label = f"recorded request {nearest + 1} of {len(recorded)}"
        diff = list(difflib.unified_diff(recorded[nearest], sent, label, "sent", lineterm=""))
        shown = list(_narrowed(diff[:_DIFF_LINES]))
        if len(diff) > _DIFF_LINES:
            shown.append(f"… and {len(diff) - _DIFF_LINES:,} more lines")
        cause = "differs from the recording" if self._unplayed else "came after the recording's end"
        return "\n".join([f"{target} {cause}:", *shown])


def _same_but_secrets(recorded: list[str], readings: Sequence[list[str]]) -> bool:
    """What was known to be a secret on recording, as from the environment, may not be now."""
    alike = [lines for lines in readings if len(lines) == len(recorded)]
    rows = zip(recorded, *alike, strict=True)
    return bool(alike) and all(any(_fits(mine, line) for line in sent) for mine, *sent in rows)


def _fits(recorded: str, sent: str) -> bool:
    if recorded == sent or MARKER not in recorded:
        return recorded == sent
    if (whole := _WHOLE_STRING.fullmatch(recorded)) and not whole[1].endswith('\\"'):
        return sent.startswith(whole[1]) and sent.endswith(whole[2])
    first, *middle, last = map(re.escape, recorded.split(MARKER))
    # Atomic, so that many markers on one line cost no backtracking.
    pattern = first + "".join(f"(?>{_WORD}+?{each})" for each in middle) + f"{_WORD}+?{last}"
    return bool(re.fullmatch(pattern, sent))


def _narrowed(diff: list[str]) -> Iterator[str]:
    """Long lines cut down to where they differ from their counterparts."""
    diff = list(map(printable, diff))  # before a cut leaves half of a key
    for line in diff:
        opposite = {"+": "-", "-": "+"}.get(line[0])
        others = (other[1:] for other in diff if other[0] == opposite)
        shared = max((common_length(line[1:], other) for other in others), default=0)
        if shared > _LINE_WIDTH // 2 and len(line) > _LINE_WIDTH:
            line = f"{line[:30]}…{line[shared - 30 :]}"
        yield clip(line, _LINE_WIDTH)
