"""Finds where a call written as text ends, looking at each character a bounded number of times."""

import re

from loopcheck.reference.textcalls import markers
from loopcheck.reference.textcalls.forms import Form

HOLD_LIMIT = 64 * 1024  # characters
_LONGEST_CLOSER = 128

_ESCAPE = re.compile(r"\\.", re.DOTALL)


class Block:
    """The text that is held from an opener on."""

    def __init__(self, form: Form) -> None:
        self.form = form
        self.closed = False
        self._closer = re.compile(markers.whole(form.closer))
        self._last_sign = form.closer[-1]
        self._room = HOLD_LIMIT
        self._scanned: list[str] = []  # up to the last closer that did not count
        self._fresh: list[str] = []  # since then
        self._tail = ""  # the end of `_fresh`, where a closer may have begun
        self._in_string = False
        self._depth = 0

    @property
    def text(self) -> str:
        return "".join(self._scanned + self._fresh)

    def take(self, text: str) -> str | None:
        """Hold `text`. Once the block is closed or full, give what lies beyond it."""
        fitting = text[: self._room]
        window = self._tail + fitting
        taken = start = 0
        if self._last_sign in fitting:
            for closer in self._closer.finditer(window):
                start = closer.end()
                end = start - len(self._tail)
                self._fresh.append(fitting[taken:end])
                taken = end
                if self._closer_counts():
                    self.closed = True
                    return text[end:]
        self._fresh.append(fitting[taken:])
        self._tail = window[start:][-_LONGEST_CLOSER:]
        self._room -= len(fitting)
        return None if self._room else text[len(fitting) :]

    def _closer_counts(self) -> bool:
        if self.form.ignored_in is None:
            return True
        stretch, self._fresh = "".join(self._fresh), []
        self._scanned.append(stretch)
        pieces = _ESCAPE.sub("", stretch).split('"')
        outside = "".join(pieces[self._in_string :: 2])
        self._depth += outside.count("{") - outside.count("}")
        self._in_string ^= len(pieces) % 2 == 0
        return not self._in_string and (self.form.ignored_in == "strings" or self._depth <= 0)
