"""One request of a probe, and what came of it."""

from dataclasses import dataclass
from typing import Literal

from loopcheck.data.conversation import Request, thoughts_in
from loopcheck.data.jsontext import dumps
from loopcheck.data.reply import Reply
from loopcheck.data.traffic import Recorded


@dataclass(frozen=True)
class Failure:
    """Why a response was not read to its end."""

    kind: Literal["unreachable", "dropped", "timeout", "too-long"]
    words: str


@dataclass(frozen=True)
class Exchange:
    request: Request
    recorded: Recorded  # without credentials
    reply: Reply
    failure: Failure | None = None

    @property
    def status(self) -> int:
        return self.recorded.status

    @property
    def answered(self) -> bool:
        """The model had its turn, and all of it arrived."""
        reply = self.reply
        return 200 <= self.status < 300 and reply.complete and not (reply.error or reply.damaged)

    @property
    def output(self) -> str:
        """All that the model wrote: reasoning, text and calls."""
        thoughts = [part.text for part in thoughts_in(self.reply.parts)]
        return " ".join([*thoughts, self.visible_output])

    @property
    def visible_output(self) -> str:
        calls = (f"{c.name} {c.raw or dumps(c.arguments or {})}" for c in self.reply.calls)
        return " ".join([self.reply.text, *calls])
