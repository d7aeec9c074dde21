"""Splits streaming text into prose and calls, in linear time and bounded memory.

Only a complete call to a tool on offer is taken out. All other text comes out as it went in, and
where the deltas were cut makes no difference. A new form is one entry in `textforms.FORMS`.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from loopcheck.data.conversation import Call, Part, TextPart, calls_in
from loopcheck.data.jsontext import canonical
from loopcheck.reference.textforms import FORMS, Form, Schemas, begun, whole

HOLD_LIMIT = 64 * 1024  # characters
_LONGEST_CLOSER = 128
_STEP = 1024  # characters; keeps the copying linear when one delta holds many calls
_LOOK_BACK = 256  # characters in which the backtick that opens a quotation is looked for

_ANY_OPENER = "|".join(begun(form.opener) for form in FORMS)
_OPEN_QUOTE = re.compile(r"[\s(*:]`(?:[^`\s][^`\n]*+)?\Z")


@dataclass
class _OpenCall:
    """Finds where a call ends, looking at each character a bounded number of times."""

    form: Form
    is_example: bool
    searched: int = 0  # no closer begins before this
    counted: int = 0  # `depth` and `in_string` hold here
    depth: int = 0
    in_string: bool = False

    def end_in(self, text: str) -> int | None:
        """`text` is all that has come, from the opener on."""
        start = max(self.counted, self.searched)
        self.searched = len(text) - _LONGEST_CLOSER
        for closer in re.compile(whole(self.form.closer)).finditer(text, start, HOLD_LIMIT):
            stretch, self.counted = text[self.counted : closer.end()], closer.end()
            if self.form.ignored_in is None or self._is_outside_after(stretch):
                return closer.end()
        return None

    def _is_outside_after(self, stretch: str) -> bool:
        pieces = re.sub(r"(?s)\\.", "", stretch).split('"')
        outside = "".join(pieces[self.in_string :: 2])
        self.depth += outside.count("{") - outside.count("}")
        self.in_string ^= len(pieces) % 2 == 0
        return not self.in_string and (self.form.ignored_in == "strings" or self.depth <= 0)


class TextCallParser:
    def __init__(self, schemas: Schemas, *, fenced_calls: bool = True) -> None:
        self.calls: list[Call] = []
        self.prose: list[str] = []
        self._schemas = schemas
        self._fenced_calls = fenced_calls
        self._held = ""  # an open call, or what may be the beginning of a marker
        self._open: _OpenCall | None = None
        self._trailer: str | None = None  # may come next
        self._recent = " "  # the end of the prose, which begins as if after a space
        self._fences = 0
        self._fences_counted = 0  # pieces of `prose`

    def feed(self, text: str) -> str:
        """Take a delta, and give the prose that is now certain."""
        if not self._schemas:
            return text
        known = len(self.prose)
        for start in range(0, len(text), _STEP):
            self._held += text[start : start + _STEP]
            while self._held and self._step():
                pass
        return "".join(self.prose[known:])

    def close(self) -> str:
        """The text is over, so what is still held is prose."""
        self._release(len(self._held))
        return self.prose[-1]

    def merged_into(self, parts: Sequence[Part]) -> list[Part]:
        """A reply's `parts` with the prose for their text, and the calls that only it held."""
        if not self.calls:
            return list(parts)
        sent = {(call.name, canonical(call.arguments)) for call in calls_in(parts)}
        extra = [call for call in self.calls if (call.name, canonical(call.arguments)) not in sent]
        merged: list[Part] = []
        prose = "".join(self.prose)
        for part in parts:
            if isinstance(part, TextPart):
                part, prose = replace(part, text=prose), ""
                if not part.text and not part.signature:
                    continue
            elif isinstance(part, Call) and part.arguments is None:
                # A server that fails to parse the markup may still send the bare call.
                twin = next((call for call in extra if call.name == part.name), None)
                if twin is not None:
                    extra.remove(twin)
                    part = replace(part, arguments=twin.arguments, problem=None, raw=None)
            merged.append(part)
        return [*merged, *extra]

    def _step(self) -> bool:
        """Settle the start of the held text. False where that takes more text."""
        if self._open:
            return self._end_call(self._open)
        if self._trailer:
            if found := re.match(whole(self._trailer), self._held):
                self._held = self._held[found.end() :]
            elif re.match(begun(self._trailer), self._held):
                return False
            self._trailer = None
        found = re.search(_ANY_OPENER, self._held)
        self._release(found.start() if found else len(self._held))
        for form in FORMS if found else ():
            if re.match(whole(form.opener), self._held):
                self._open = _OpenCall(form, self._is_in_code())
                return True
        return False

    def _end_call(self, call: _OpenCall) -> bool:
        end = call.end_in(self._held)
        if end is None and len(self._held) < HOLD_LIMIT:
            return False
        self._open, calls = None, []
        if end and not call.is_example:
            with suppress(ValueError):
                calls = call.form.read(self._held[:end], self._schemas)
        if calls and all(each.name in self._schemas for each in calls):
            self.calls += calls
            self._held, self._trailer = self._held[end:], call.form.trailer
        else:
            self._release(end or HOLD_LIMIT)
        return True

    def _release(self, length: int) -> None:
        prose, self._held = self._held[:length], self._held[length:]
        self.prose.append(prose)
        self._recent = (self._recent + prose)[-_LOOK_BACK:]

    def _is_in_code(self) -> bool:
        """In inline code, or in a fence where that counts as prose."""
        self._fences += len(re.findall("`{3,}", "".join(self.prose[self._fences_counted :])))
        self._fences_counted = len(self.prose)
        in_fence = self._fences % 2 == 1 and not self._fenced_calls
        return in_fence or bool(_OPEN_QUOTE.search(self._recent))
