"""Splits streaming text into prose and calls, in linear time and bounded memory.

Only a complete call to a tool on offer is taken out. All other text comes out as it went in, and
where the deltas were cut makes no difference.
"""

import re
from functools import cache

from loopcheck.data.conversation import Call
from loopcheck.reference.textcalls import markers
from loopcheck.reference.textcalls.block import Block
from loopcheck.reference.textcalls.forms import FORMS, Form, Schemas

_STEP = 1024  # characters; keeps the copying linear when one delta holds many calls
_FENCE = re.compile("`{3,}")
_LOOK_BACK = 256  # characters in which the backtick that opens a quotation is looked for
_OPEN_QUOTE = re.compile(r"[\s(*:]`(?:[^`\s][^`\n]*+)?\Z")


class Recovery:
    def __init__(self, schemas: Schemas, *, fenced_calls: bool = True) -> None:
        self.calls: list[Call] = []
        self._schemas = schemas
        self._fenced_calls = fenced_calls
        self._prose: list[str] = []
        self._recent = " "  # its end; the text begins as if after a space
        self._unsure = ""  # may be the beginning of a marker
        self._block: Block | None = None
        self._quoted = False  # the block is an example, not a call
        self._trailer: str | None = None  # may come next
        self._fences = 0
        self._fences_counted = 0  # pieces of `_prose`

    @property
    def text(self) -> str:
        """All the prose so far."""
        return "".join(self._prose)

    def feed(self, text: str) -> str:
        """Take a delta, and give the prose that is now certain."""
        if len(text) > _STEP:
            return "".join(self.feed(text[at : at + _STEP]) for at in range(0, len(text), _STEP))
        known = len(self._prose)
        text, self._unsure = self._unsure + text, ""
        while text:
            if self._block is not None:
                text = self._extend(self._block, text)
            elif self._trailer is not None:
                text = self._skip_trailer(self._trailer, text)
            else:
                text = self._find_opener(text)
        return "".join(self._prose[known:])

    def close(self) -> str:
        """The text is over, so what is still held is prose."""
        held = self._block.text if self._block else self._unsure
        self._block, self._unsure = None, ""
        self._release(held)
        return held

    # Each step consumes the start of `text`, and gives the rest.

    def _find_opener(self, text: str) -> str:
        found = _any_opener().search(text)
        if found is None:
            self._release(text)
            return ""
        self._release(text[: found.start()])
        text = text[found.start() :]
        form = next((form for form, opener in _openers() if opener.match(text)), None)
        if form is None:
            self._unsure = text
            return ""
        self._quoted = bool(_OPEN_QUOTE.search(self._recent)) or (
            not self._fenced_calls and self._inside_fence()
        )
        self._block = Block(form)
        return text

    def _extend(self, block: Block, text: str) -> str:
        rest = block.take(text)
        if rest is None:
            return ""
        self._block = None
        if block.closed and not self._quoted and (calls := self._read(block)):
            self.calls += calls
            self._trailer = block.form.trailer
        else:
            self._release(block.text)
        return rest

    def _skip_trailer(self, trailer: str, text: str) -> str:
        if found := re.match(markers.whole(trailer), text):
            text = text[found.end() :]
        elif re.match(markers.begun(trailer), text):
            self._unsure = text
            return ""
        self._trailer = None
        return text

    def _release(self, prose: str) -> None:
        self._prose.append(prose)
        self._recent = (self._recent + prose)[-_LOOK_BACK:]

    def _read(self, block: Block) -> list[Call]:
        try:
            calls = block.form.read(block.text, self._schemas)
        except ValueError:
            return []
        return calls if all(call.name in self._schemas for call in calls) else []

    def _inside_fence(self) -> bool:
        self._fences += len(_FENCE.findall("".join(self._prose[self._fences_counted :])))
        self._fences_counted = len(self._prose)
        return self._fences % 2 == 1


@cache
def _any_opener() -> re.Pattern[str]:
    return re.compile("|".join(markers.begun(form.opener) for form in FORMS))


@cache
def _openers() -> list[tuple[Form, re.Pattern[str]]]:
    return [(form, re.compile(markers.whole(form.opener))) for form in FORMS]
