"""What a client makes of one response."""

from dataclasses import dataclass
from typing import Literal

from loopcheck.data.conversation import Call, Part, calls_in, text_in
from loopcheck.data.findings import Finding

Finish = Literal["stop", "calls", "length", "filtered", "error"]


@dataclass(frozen=True, slots=True)
class Thought:
    """A piece of reasoning."""

    text: str


@dataclass(frozen=True, slots=True)
class Junk:
    """An event's data that is not JSON, untouched."""

    data: str


# Visible text is a bare string, because nearly every event of a stream is one. A call is given
# once it has a name, without its arguments.
Delta = str | Thought | Call | Junk


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens
        )


@dataclass(frozen=True, slots=True)
class Reply:
    parts: tuple[Part, ...]  # in the order in which they are replayed
    finish: Finish | None = None
    complete: bool = True  # the provider ended the turn; False where the body just stopped
    damaged: bool = False  # something that may have held text or arguments was unreadable
    error: str | None = None  # the provider's own report of a failure
    usage: Usage = Usage()
    id: str | None = None
    findings: tuple[Finding, ...] = ()  # the stream's faults
    paused: bool = False  # the provider goes on with the turn once it is sent back

    @property
    def text(self) -> str:
        return text_in(self.parts)

    @property
    def calls(self) -> list[Call]:
        return calls_in(self.parts)
