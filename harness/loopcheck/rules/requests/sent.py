"""What a request check is given, and what it reports."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from loopcheck.data.conversation import Call, Opaque, Part, Reply, Request
from loopcheck.data.text import show
from loopcheck.profiles import Profile
from loopcheck.wire import get_dialect
from loopcheck.wire.shapes import as_object, as_text

_Part = TypeVar("_Part")


class Violation(NamedTuple):
    """A demand that a request does not meet. The profile decides whether that matters."""

    demand: str
    where: int | str  # the index of a message, or a field
    problem: str
    expected: str | None = None
    actual: str | None = None
    subject: str = ""  # tells apart the violations of one rule in one place


class SentRequest:
    """A request, the server that gets it, and the replies which that server gave before."""

    def __init__(self, request: Request, profile: Profile, issued: Sequence[Reply]) -> None:
        self.request, self.profile, self.issued = request, profile, issued
        self.messages, self.dialect = request.messages, get_dialect(profile.dialect)
        self.thinking_mode = as_text(as_object(request.extra.get("thinking")).get("type"))

    def parts(self, kind: type[_Part]) -> Iterator[tuple[int, _Part]]:
        """Each with the index of its message."""
        for index, message in enumerate(self.messages):
            yield from [(index, part) for part in message.parts if isinstance(part, kind)]

    def starts_turn(self, index: int) -> bool:
        """Whether an assistant message is not the continuation of the one before it."""
        follows_assistant = index > 0 and self.messages[index - 1].role == "assistant"
        return not (follows_assistant and self.dialect.joins_turns)


def label(call: Call) -> str:
    """`call "c1" to "search"`, without the id where there is none."""
    id = f"{show(call.id, 80)} " if call.id else ""
    return f"call {id}to {show(call.name, 80)}"


def referenced_id(part: Part) -> str:
    """The id of the stored item that `part` stands for. Empty if it is no item reference."""
    item = as_object(part.value) if isinstance(part, Opaque) else {}
    return as_text(item.get("id")) if item.get("type") in (None, "item_reference") else ""
