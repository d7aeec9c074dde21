"""The parts of a reply while they are still arriving."""

from io import StringIO

from loopcheck.data import jsontext, limits
from loopcheck.data.conversation import Opaque, Reasoning, TextPart
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import rejoined
from loopcheck.wire.faults import FaultLog
from loopcheck.wire.reading.arguments import settle
from loopcheck.wire.shapes import too_deep


class Room:
    """How much more a turn may hold. It counts characters, each of which is at least a byte."""

    __slots__ = ("_limit", "_what", "left")

    def __init__(self, what: str, limit: int) -> None:
        self.left = self._limit = limit
        self._what = what

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise limits.exceeded(self._what, self._limit)


class TextDraft:
    """Visible text, or reasoning."""

    __slots__ = ("_faults", "_room", "buffer", "extra", "held", "signature", "visible")

    def __init__(self, faults: FaultLog, room: Room, *, visible: bool) -> None:
        self.visible = visible
        self.buffer = StringIO()
        self.held = ""  # a high surrogate that waits for its other half
        self.signature: str | None = None
        self.extra: JSONObject = {}
        self._faults = faults
        self._room = room

    def add(self, piece: str) -> str:
        """Take a delta, and give what can be shown of it."""
        self._room.spend(len(piece))
        if self.held or not piece.isascii():
            piece = self._mend(piece)
        self.buffer.write(piece)
        return piece

    def clear(self) -> None:
        self._room.left += self.buffer.tell()
        self.buffer = StringIO()
        self.held = ""

    def flush(self) -> str:
        """Give up on a surrogate's other half."""
        if not self.held:
            return ""
        self.held = ""
        self._faults.add("surrogate-lone")
        return self.add("\ufffd")

    def part(self) -> TextPart | Reasoning:
        kind = TextPart if self.visible else Reasoning
        return kind(self.buffer.getvalue(), self.signature, self.extra)

    def _mend(self, piece: str) -> str:
        if self.held and "\udc00" <= piece[:1] <= "\udfff":
            self._faults.add("surrogate-split")
        piece, self.held = self.held + piece, ""
        if "\ud800" <= piece[-1] <= "\udbff":
            piece, self.held = piece[:-1], piece[-1]
        mended = rejoined(piece, "replace")
        if mended.count("\ufffd") > piece.count("\ufffd"):
            self._faults.add("surrogate-lone")
        return mended


class CallDraft:
    def __init__(self, faults: FaultLog, room: Room, position: int) -> None:
        self.position = position
        self.event = faults.event  # where it opened
        self.id: str | None = None
        self.name = ""
        self.signature: str | None = None
        self.extra: JSONObject = {}
        self.fault: str | None = None  # a stream rule that keeps it from running
        self.closed = False  # the dialect has an event that ends a call, and it has come
        self.buffer = StringIO()
        self.cumulative: str | None = ""  # the last fragment, while each extends the one before
        self._faults = faults
        self._room = room
        self._whole_at = (0, False)

    @property
    def text(self) -> str:
        return rejoined(self.buffer.getvalue())

    @property
    def is_empty(self) -> bool:
        return not self.buffer.tell()

    def add(self, fragment: str) -> None:
        if not fragment:
            return
        self._room.spend(self.buffer.write(fragment))
        if self.cumulative is not None:
            self.cumulative = fragment if fragment.startswith(self.cumulative) else None
        if "\udc00" <= fragment[0] <= "\udfff":
            self._faults.add("surrogate-split")

    def add_value(self, value: JSON) -> None:
        """Take arguments that came parsed."""
        if too_deep(value):
            self.fault = "arguments-too-deep"
        else:
            self.add(jsontext.dumps(value))

    def clear(self) -> None:
        self._room.left += self.buffer.tell()
        self.buffer = StringIO()
        self.cumulative = ""
        self._whole_at = (0, False)

    def is_whole(self) -> bool:
        """Whether the arguments so far could be run as they are."""
        size = self.buffer.tell()
        if size != self._whole_at[0]:
            text = self.buffer.getvalue()
            may_be = text.rstrip().endswith(("}", '}"', "null"))  # far cheaper than a parse
            self._whole_at = size, may_be and settle(text, self.cumulative).arguments is not None
        return self._whole_at[1]


class OpaqueDraft:
    """A block that is replayed as it came. That of a tool which the server runs streams input."""

    def __init__(self, value: JSONObject) -> None:
        self.value = value
        self.input = StringIO()

    def part(self) -> Opaque:
        streamed = jsontext.object_or_none(self.input.getvalue())
        return Opaque(self.value if streamed is None else {**self.value, "input": streamed})


Draft = TextDraft | CallDraft | OpaqueDraft
