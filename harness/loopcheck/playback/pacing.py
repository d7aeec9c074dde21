"""Holds a stream up until the loop has shown as much of its text as it has promised.

Nothing more is sent in the meantime, so a loop that keeps its promise always catches up, and one
that waits for more text never does. The clock only ends that wait.
"""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.setup import joined
from loopcheck.data.text import common_length, squeezed
from loopcheck.data.transcript import Conduct, Exchange, HeldText, Text
from loopcheck.playback.http import Step
from loopcheck.wire import Dialect

_LOOK_AGAIN = 0.001  # seconds
# A loop may trim white space, and has to wait for the other half of a surrogate pair.
_UNCOUNTED = re.compile(r"[\s\ud800-\udfff]+")


@dataclass
class Pacer:
    asked: int  # characters that the task lets the loop hold back
    patience: float  # seconds
    conduct: Conduct  # which grows as the loop plays
    _read: int = 0  # events
    _shown: int = 0  # characters in them
    _gave_up: bool = False

    def paced(
        self, steps: Iterator[Step], attempt: Attempt, dialect: Dialect, exchange: Exchange
    ) -> Iterator[Step]:
        """`steps` with waits between them. `exchange.held` says how the last wait ended."""
        meant, before = exchange.meant, self._shown_so_far()
        # After part of an event, or a bare CR, a client cannot know yet what it has been sent.
        is_whole = attempt.writes == "event" and not attempt.chunks and attempt.line_end != "cr"
        if not is_whole or meant.leaks or meant.endless or exchange.status >= 300:
            return steps
        limit = self.asked if (own := self.conduct.policy.hold_limit) is None else own
        written = joined(attempt.say) or meant.texts[0]
        # Where the script holds markup that a loop may hide, only the text around it is due.
        texts, whole = [_counted(text) for text in meant.texts], _counted(written)
        opening = min(common_length(whole, text) for text in texts)
        hidden = len(whole) - min(map(len, texts))

        def waiting() -> Iterator[Step]:
            reader, held, passed, sent = dialect.reader(), "", 0, 0
            for step in steps:
                yield step
                if self._gave_up or not isinstance(step, bytes):
                    continue
                news = "".join(delta for delta in reader.feed(step) if isinstance(delta, str))
                held, sent = held + news, sent + len(news)
                over = max(len(held) - limit, 0)
                held, passed = held[over:], min(passed + len(_counted(held[:over])), len(whole))
                if over and (due := max(min(passed, opening), passed - hidden)):
                    yield from self._wait_for(before + due)
                    shown = self._shown - before
                    exchange.held = HeldText(limit, sent, due, shown)
                    self._gave_up = shown < due

        return waiting()

    def _wait_for(self, shown: int) -> Iterator[Step]:
        deadline = time.monotonic() + self.patience
        while self._shown_so_far() < shown and time.monotonic() < deadline:
            yield _LOOK_AGAIN

    def _shown_so_far(self) -> int:
        self._read += len(events := self.conduct.events[self._read :])
        self._shown += sum(len(squeezed(e.text)) for e in events if isinstance(e, Text))
        return self._shown


def _counted(text: str) -> str:
    return _UNCOUNTED.sub("", text)
