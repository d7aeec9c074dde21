"""Answers each request with the response that was recorded for it, or says how it differs."""

import difflib
import threading
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from loopcheck.cassette.load import load_cassette
from loopcheck.data import limits
from loopcheck.data.display import clip, count, printable
from loopcheck.data.errors import CassetteError
from loopcheck.data.exchange import Exchange
from loopcheck.data.text import common_length
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response
from loopcheck.playback.render import render
from loopcheck.recorder.encoding import Unpacker
from loopcheck.recorder.matching import Asked
from loopcheck.traffic.conversations import find_runs, read_exchanges
from loopcheck.traffic.literal import is_verbatim, to_traffic
from loopcheck.traffic.redaction.redactor import Redactor
from loopcheck.wire import get_dialect

_DIFF_LINES = 80
_LINE_WIDTH = 200


class Replay:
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
        self._redactor = Redactor(redact)
        self._ignored = frozenset(ignored)
        self._timed = timed
        self._attempts = cassette.attempts
        self._traffic = to_traffic(cassette)
        self._recorded = [Asked.of(each, self._ignored) for each in self._traffic]
        self.was_asked = False
        self._unplayed = list(range(len(self._recorded)))
        self._lock = threading.Lock()

    def answer(self, request: HttpRequest) -> HttpResponse:
        unpacker = Unpacker(request.headers.get("content-encoding", ""))
        sent = Exchange(
            b"",
            method=request.method,
            url=request.path,
            request_headers=request.headers,
            request_body=unpacker.feed(request.body, limits.REQUEST_BYTES),
        )
        with self._lock:
            self.was_asked = True
            asked = Asked.of(self._redactor.apply(sent), self._ignored)
            # A stand-in key such as "test-key" may also be an ordinary word of the conversation.
            readings = asked, Asked.of(sent, self._ignored)
            same = (n for n in self._unplayed if self._recorded[n] in readings)
            alike = (n for n in self._unplayed if self._recorded[n].may_be(readings))
            position = next(chain(same, alike), None)
            if position is None:
                self.mismatches.append(mismatch := self._mismatch(asked))
                return error_response(400, mismatch)
            self._unplayed.remove(position)
        # A recorded body goes out as it is, whichever dialect is named.
        played = render(self._attempts[position], get_dialect("openai-chat"), timed=self._timed)
        return HttpResponse(played.status, played.headers, played.steps, played.ending)

    def shortfall(self, *, shared: bool) -> str:
        """Which requests to a model were recorded and not sent. Others may have been cached.

        Of a file that tests may have `shared`, only a conversation that was begun must be ended.
        """
        unplayed = set(self._unplayed)
        missing: list[int] = []
        for run in find_runs(list(read_exchanges(self._traffic).values())) if unplayed else ():
            positions = {attempt.position for turn in run for attempt in turn.attempts}
            if not (shared and positions <= unplayed):
                missing += positions & unplayed
        if not missing:
            return ""
        first, total = min(missing), len(self._recorded)
        return (
            f"The test left out {count(len(missing), 'recorded request')}, from request "
            f"{first + 1} of {total}: {printable(self._recorded[first].lines[0])}"
        )

    def _mismatch(self, asked: Asked) -> str:
        target = printable(asked.lines[0])
        if times := self._recorded.count(asked):
            return f"{target} was sent more often than it was recorded ({times})"
        lines = set(asked.lines)
        nearest = min(
            self._unplayed or range(len(self._recorded)),
            key=lambda position: len(lines.symmetric_difference(self._recorded[position].lines)),
        )
        label = f"recorded request {nearest + 1} of {len(self._recorded)}"
        diff = list(
            difflib.unified_diff(
                self._recorded[nearest].lines, asked.lines, label, "sent", lineterm=""
            )
        )
        shown = _narrowed(diff[:_DIFF_LINES])
        if len(diff) > _DIFF_LINES:
            shown.append(f"… and {len(diff) - _DIFF_LINES:,} more lines")
        cause = "differs from the recording" if self._unplayed else "came after the recording's end"
        return "\n".join([f"{target} {cause}:", *shown])


def _narrowed(diff: list[str]) -> list[str]:
    """Long lines cut down to where they differ from their counterparts."""
    narrowed = []
    diff = list(map(printable, diff))  # before a cut leaves half of a key
    for line in diff:
        opposite = {"+": "-", "-": "+"}.get(line[0])
        others = (other[1:] for other in diff if other[0] == opposite)
        shared = max((common_length(line[1:], other) for other in others), default=0)
        if shared > _LINE_WIDTH // 2 and len(line) > _LINE_WIDTH:
            line = f"{line[:30]}…{line[shared - 30 :]}"
        narrowed.append(clip(line, _LINE_WIDTH))
    return narrowed
