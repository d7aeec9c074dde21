"""The parts of a reply while they are still arriving."""

from dataclasses import dataclass, field
from io import StringIO

from loopcheck.data import jsontext, limits
from loopcheck.data.conversation import Opaque, Reasoning, TextPart
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import rejoined
from loopcheck.wire.faults import FaultLog
from loopcheck.wire.reading.arguments import parse_arguments
from loopcheck.wire.shapes import too_deep


@dataclass
class SizeLimit:
    """How much a reply may hold. It counts characters, each of which is at least a byte."""

    what: str
    most: int
    used: int = 0

    def spend(self, size: int) -> None:
        self.used += size
        if self.used > self.most:
            raise limits.exceeded(self.what, self.most)


@dataclass(eq=False)
class _Buffered:
    faults: FaultLog
    limit: SizeLimit
    buffer: StringIO = field(default_factory=StringIO)
    signature: str | None = None
    extra: JSONObject = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not self.buffer.tell()

    def clear(self) -> None:
        self.limit.used -= self.buffer.tell()
        self.buffer = StringIO()


@dataclass(eq=False)
class TextDraft(_Buffered):
    visible: bool = True  # or else it is reasoning
    held: str = ""  # a high surrogate that waits for its other half

    def add(self, piece: str) -> str:
        """Take a delta, and give what can be shown of it."""
        self.limit.spend(len(piece))
        if self.held or not piece.isascii():
            piece = self._mend(piece)
        self.buffer.write(piece)
        return piece

    def part(self) -> TextPart | Reasoning:
        kind = TextPart if self.visible else Reasoning
        return kind(self.buffer.getvalue(), self.signature, self.extra)

    def _mend(self, piece: str) -> str:
        if self.held and "\udc00" <= piece[:1] <= "\udfff":
            self.faults.add("surrogate-split")
        piece, self.held = self.held + piece, ""
        if "\ud800" <= piece[-1] <= "\udbff":
            piece, self.held = piece[:-1], piece[-1]
        mended = rejoined(piece, "replace")
        if mended.count("\ufffd") > piece.count("\ufffd"):
            self.faults.add("surrogate-lone")
        return mended


@dataclass(eq=False)
class CallDraft(_Buffered):
    position: int = 0  # among the reply's calls
    event: int = 0  # where it opened
    id: str | None = None
    name: str = ""
    fault: str | None = None  # one that keeps it from running
    closed: bool = False  # the dialect has an event that ends a call, and it has come
    cumulative: str | None = ""  # the last fragment, while each extends the one before
    _whole_at: tuple[int, bool] = (0, False)  # parsing at every look would be quadratic

    @property
    def text(self) -> str:
        return rejoined(self.buffer.getvalue())

    def add(self, fragment: JSON) -> None:
        """Take a piece of the arguments, which should be JSON text."""
        if fragment is not None and not isinstance(fragment, str):
            self.faults.add("arguments-not-text")
            self.add_value(fragment)
        elif fragment:
            self.limit.spend(self.buffer.write(fragment))
            if self.cumulative is not None:
                self.cumulative = fragment if fragment.startswith(self.cumulative) else None
            if "\udc00" <= fragment[0] <= "\udfff":
                self.faults.add("surrogate-split")

    def add_value(self, value: JSON) -> None:
        """Take arguments that came parsed."""
        if too_deep(value):
            self.fault = "arguments-too-deep"
        else:
            self.add(jsontext.dumps(value))

    def clear(self) -> None:
        super().clear()
        self.cumulative, self._whole_at = "", (0, False)

    def is_whole(self) -> bool:
        """Whether the arguments so far could be run as they are."""
        if (size := self.buffer.tell()) != self._whole_at[0]:
            text = self.buffer.getvalue()
            may_be = text.rstrip().endswith(("}", '}"', "null"))  # far cheaper than a parse
            self._whole_at = size, may_be and parse_arguments(text, self.cumulative)[0] is not None
        return self._whole_at[1]


@dataclass(eq=False)
class OpaqueDraft:
    """A block that is replayed as it came. That of a tool which the server runs streams input."""

    value: JSONObject
    input: StringIO = field(default_factory=StringIO)

    def part(self) -> Opaque:
        streamed = jsontext.object_or_none(self.input.getvalue())
        return Opaque(self.value if streamed is None else {**self.value, "input": streamed})


PartDraft = TextDraft | CallDraft | OpaqueDraft
