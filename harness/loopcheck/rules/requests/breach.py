"""What a request check is given and what it reports."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from loopcheck.data.conversation import Call, Request
from loopcheck.data.display import show
from loopcheck.data.reply import Reply
from loopcheck.profiles import Profile


@dataclass(frozen=True, slots=True)
class Breach:
    """A demand that a request does not meet. The profile decides whether that matters."""

    demand: str
    where: str
    problem: str
    expected: str | None = None
    actual: str | None = None
    subject: str = ""  # tells apart the breaches of one rule in one place


@dataclass(frozen=True, slots=True)
class Replay:
    """A request, the server that gets it, and the replies which that server gave before."""

    request: Request
    profile: Profile
    issued: Sequence[Reply]

    def place(self, index: int) -> str:
        return f"message {index + 1} ({self.request.messages[index].role})"

    def starts_turn(self, index: int) -> bool:
        """Whether an assistant message is not the continuation of the one before it.

        Only Chat Completions keeps neighbours apart; other servers read them as one turn.
        """
        return (
            self.profile.dialect == "openai-chat"
            or index == 0
            or self.request.messages[index - 1].role != "assistant"
        )


Check = Callable[[Replay], Iterator[Breach]]


def label(call: Call) -> str:
    """`call "c1" to "search"`, without the id where there is none."""
    id = f"{show(call.id, 80)} " if call.id else ""
    return f"call {id}to {show(call.name, 80)}"
