"""A Responses request may name an item that the server keeps, in place of sending it again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from loopcheck.data.conversation import Call, Message, Opaque, Part, Reasoning, TextPart
from loopcheck.wire.shapes import as_object, as_text, text_at


def referenced_id(part: Part) -> str:
    """The id of the stored item that `part` stands for. Empty if it is no item reference."""
    item = as_object(part.value) if isinstance(part, Opaque) else {}
    return as_text(item.get("id")) if item.get("type") in (None, "item_reference") else ""


def item_id(part: Part) -> str:
    """The id of the Responses item that `part` is, or is in. Empty where there is none."""
    if isinstance(part, TextPart):
        return text_at(part.extra.get("item"), "id")
    return as_text(part.extra.get("id")) if isinstance(part, Reasoning | Call) else ""


def resolved(messages: Sequence[Message], turns: Iterable[Message]) -> Iterator[Message]:
    """With the items of `turns` in place of the references to them. An unknown one stays."""
    items: defaultdict[str, list[Part]] = defaultdict(list)
    for part in (part for turn in turns for part in turn.parts):
        if id := text_at(part.value, "id") if isinstance(part, Opaque) else item_id(part):
            items[id].append(part)

    def taken(reference: Part) -> Part:
        # Some servers use an id again in each turn.
        same_id = items[referenced_id(reference)]
        return same_id.pop(0) if same_id[1:] else same_id[0]

    for message in messages:
        for is_kept, run in groupby(message.parts, lambda part: referenced_id(part) in items):
            parts = tuple(taken(part) if is_kept else part for part in run)
            yield replace(message, parts=parts, stored=is_kept)
        if not message.parts:
            yield message
