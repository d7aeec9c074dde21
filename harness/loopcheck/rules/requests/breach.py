"""What a request check is given and what it reports."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from loopcheck.data.conversation import Call, Opaque, Part, Request, Result
from loopcheck.data.display import show
from loopcheck.data.reply import Reply
from loopcheck.profiles import Profile
from loopcheck.wire.shapes import as_object, as_text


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
    # Each with the index of its message. Most checks want only these, so they are found once.
    calls: Sequence[tuple[int, Call]]
    results: Sequence[tuple[int, Result]]

    @classmethod
    def of(cls, request: Request, profile: Profile, issued: Sequence[Reply]) -> "Replay":
        calls, results = [], []
        for index, message in enumerate(request.messages):
            for part in message.parts:
                if isinstance(part, Call):
                    calls.append((index, part))
                elif isinstance(part, Result):
                    results.append((index, part))
        return cls(request, profile, issued, calls, results)

    @property
    def thinking_mode(self) -> str:
        """Such as `adaptive`. Empty where the request names none."""
        return as_text(as_object(self.request.extra.get("thinking")).get("type"))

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


_Finder = Callable[[Replay], Iterator[Breach]]


@dataclass(frozen=True, slots=True)
class Check:
    find: _Finder
    demands: frozenset[str]  # it does not run under a profile that has none of them


def judges(*demands: str) -> Callable[[_Finder], Check]:
    """Make a check of a function that finds the breaches of `demands`."""
    return lambda find: Check(find, frozenset(demands))


def label(call: Call) -> str:
    """`call "c1" to "search"`, without the id where there is none."""
    id = f"{show(call.id, 80)} " if call.id else ""
    return f"call {id}to {show(call.name, 80)}"


def referenced_id(part: Part) -> str | None:
    """The id of the stored item that `part` stands for, if it is an item reference."""
    if isinstance(part, Opaque) and isinstance(part.value, dict):
        id = part.value.get("id")
        if isinstance(id, str) and part.value.get("type") in (None, "item_reference"):
            return id
    return None
