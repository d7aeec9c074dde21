"""The assistant's turns in a request, each matched with the reply that it replays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from loopcheck.data.conversation import Call, Part, Reasoning, Reply, TextPart, text_in, thoughts_in
from loopcheck.data.jsontext import same
from loopcheck.rules.requests.sent import SentRequest, referenced_id
from loopcheck.wire.shapes import as_object, as_text


@dataclass(slots=True)
class AssistantTurn:
    index: int  # of its first message
    parts: list[Part]
    current: bool = True  # no user has spoken since
    source: Reply | None = None  # None for a turn from before the replies that are known
    split_from: Reply | None = None  # set where the turn holds only a reply's later calls

    @property
    def first_call(self) -> Call | None:
        return _first_call(self.parts)


def turns_of(sent: SentRequest) -> list[AssistantTurn]:
    stored = {id: part for reply in sent.issued for part in reply.parts if (id := item_id(part))}
    turns: list[AssistantTurn] = []
    last_user = -1
    for index, message in enumerate(sent.messages):
        if message.role == "assistant":
            if sent.starts_turn(index):
                turns.append(AssistantTurn(index, []))
            turns[-1].parts += (stored.get(referenced_id(p), p) for p in message.parts)
        elif message.role == "user" and not message.results:
            last_user = index
    matcher = _ReplyMatcher(sent.issued, {call.id for call in sent.request.calls})
    for turn in reversed(turns):
        turn.current = turn.index > last_user
        turn.split_from = matcher.split_from(turn)
        turn.source = None if turn.split_from else matcher.take(turn)
    return turns


def signatures(parts: Sequence[Part]) -> dict[str, Reasoning | TextPart | Call]:
    """The signed parts, by the spelling of their signatures."""
    return {
        spelling(part.signature): part
        for part in parts
        if isinstance(part, Reasoning | TextPart | Call) and part.signature
    }


def spelling(signature: str) -> str:
    """One spelling for both base64 alphabets, with padding or without."""
    return signature.replace("-", "+").replace("_", "/").rstrip("=")


def item_id(part: Part) -> str:
    """The id of the Responses item that `part` is, or is in. Empty where there is none."""
    if isinstance(part, TextPart):
        return as_text(as_object(part.extra.get("item")).get("id"))
    return as_text(part.extra.get("id")) if isinstance(part, Reasoning | Call) else ""


class _ReplyMatcher:
    """Hands out the replies, latest first and each once, so that older history matches none."""

    def __init__(self, issued: Sequence[Reply], sent_ids: set[str | None]) -> None:
        self._issued = issued
        self._sent_ids = sent_ids - {None, ""}
        self._calls = [_first_call(reply.parts) for reply in issued]
        self._ids = [{call.id for call in reply.calls} for reply in issued]
        self._left = len(issued)

    def split_from(self, turn: AssistantTurn) -> Reply | None:
        """The reply that `turn` goes on with, where another turn holds that reply's first call."""
        id = call.id if (call := turn.first_call) else None
        if (position := next(self._with_id(id), None)) is None:
            return None
        first = self._issued[position].calls[0].id
        return self._issued[position] if first != id and first in self._sent_ids else None

    def take(self, turn: AssistantTurn) -> Reply | None:
        """Loops rewrite ids and models repeat calls, so of several replies the likest is taken."""
        signed, texts = _marks(turn.parts)
        best, best_likeness = None, -1
        for position in self._candidates(turn):
            given, given_texts = _marks(self._issued[position].parts)
            likeness = 2 * bool(signed & given or signed == given) + (texts == given_texts)
            if likeness > best_likeness:
                best, best_likeness = position, likeness
            if (signed, texts) == (given, given_texts):
                break
        if best is None:
            return None
        self._left = best
        return self._issued[best]

    def _with_id(self, id: str | None) -> Iterator[int]:
        return (n for n in reversed(range(self._left)) if id and id in self._ids[n])

    def _candidates(self, turn: AssistantTurn) -> Iterator[int]:
        earlier = reversed(range(self._left))
        if (call := turn.first_call) is None:
            text = text_in(turn.parts)
            answers = (n for n in earlier if not self._calls[n])
            yield from (n for n in answers if text and self._issued[n].text == text)
            return
        yield from self._with_id(call.id)
        for position in earlier:
            first = self._calls[position]
            if first and first.name == call.name and same(first.arguments, call.arguments):
                yield position


def _first_call(parts: Sequence[Part]) -> Call | None:
    return next((part for part in parts if isinstance(part, Call)), None)


def _marks(parts: Sequence[Part]) -> tuple[set[str], list[str]]:
    return set(signatures(parts)), [thought.text for thought in thoughts_in(parts)]
