"""The output items of a response: what each is made of, and which one an event is about."""

import re
from dataclasses import dataclass, field

from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.reading.part_drafts import Draft
from loopcheck.wire.shapes import as_list, as_object, as_text, int_or_none

_LEGAL_ID = re.compile(r"[A-Za-z0-9_-]+")


def is_legal_id(kind: JSON, item_id: JSON) -> bool:
    """Whether a server takes `item_id` as the id of an item of this type."""
    text = as_text(item_id)
    return bool(_LEGAL_ID.fullmatch(text)) and (kind != "function_call" or text.startswith("fc"))


def message_text(item: JSONObject) -> str:
    blocks = map(as_object, as_list(item.get("content")))
    texts = (as_text(block.get("text")) or as_text(block.get("refusal")) for block in blocks)
    return as_text(item.get("content")) or "".join(texts)


def reasoning_text(item: JSONObject) -> str:
    blocks = [*as_list(item.get("summary")), *as_list(item.get("content"))]
    return "".join(as_text(as_object(block).get("text")) for block in blocks)


@dataclass(eq=False, slots=True)
class Item:
    kind: str
    draft: Draft
    ids: set[str] = field(default_factory=set)  # its own, and a call's `call_id`
    is_done: bool = False
    has_final_arguments: bool = False


def ids_of(fields: JSONObject) -> set[str]:
    ids = set()
    for key in ("id", "call_id", "item_id"):
        if key in fields and (value := as_text(fields[key])):
            ids.add(value)
    return ids


class Items:
    """Servers drop or reuse `output_index`, and rotate or reuse ids, so neither will do alone."""

    def __init__(self) -> None:
        self.all: list[Item] = []
        self._by_index: dict[int | None, Item] = {}
        self._by_id: dict[str, Item] = {}

    def add(self, item: Item, event: JSONObject) -> None:
        self.all.append(item)
        self._by_id.update(dict.fromkeys(item.ids, item))
        if (index := int_or_none(event.get("output_index"))) is not None:
            self._by_index[index] = item

    def at_index(self, event: JSONObject) -> Item | None:
        return self._by_index.get(int_or_none(event.get("output_index")))

    def find(self, kind: str, ids: set[str], event: JSONObject) -> Item | None:
        at_index = self.at_index(event)
        if at_index and at_index.kind == kind and ids and ids <= at_index.ids:
            return at_index
        named = [self._by_id[key] for key in sorted(ids) if key in self._by_id]
        named.sort(key=lambda item: (not ids <= item.ids, item is not at_index))
        found = next((item for item in (*named, at_index) if item and item.kind == kind), None)
        if found or int_or_none(event.get("output_index")) is not None:
            return found
        unfinished = [item for item in self.all if item.kind == kind and not item.is_done]
        return unfinished[0] if len(unfinished) == 1 else None

    def pair_with(self, output: list[JSONObject]) -> list[Item | None]:
        """The streamed item that each entry of the final `output` repeats: by id, else in order."""
        waiting: dict[str, dict[Item, None]] = {}
        for item in self.all:
            waiting.setdefault(item.kind, {})[item] = None
        by_id = []
        for fields in output:
            peers = waiting.get(as_text(fields.get("type")), {})
            key = as_text(fields.get("call_id")) or as_text(fields.get("id"))
            match = next((item for item in peers if key in item.ids), None)
            if match:
                del peers[match]
            by_id.append(match)
        rest = {kind: iter(items) for kind, items in waiting.items()}
        return [
            match or next(rest.get(as_text(fields.get("type")), iter(())), None)
            for match, fields in zip(by_id, output, strict=True)
        ]
