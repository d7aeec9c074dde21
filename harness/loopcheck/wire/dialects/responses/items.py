"""The output items of a response: what each is made of, and which one an event is about."""

import re
from collections import defaultdict
from dataclasses import dataclass

from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.reading.part_drafts import PartDraft
from loopcheck.wire.shapes import as_list, as_text, joined_text, only, text_at


def is_legal_id(kind: str, item_id: JSON) -> bool:
    """Whether a server takes `item_id` as the id of an item of this type."""
    pattern = "fc[A-Za-z0-9_-]*" if kind == "function_call" else "[A-Za-z0-9_-]+"
    return bool(re.fullmatch(pattern, as_text(item_id)))


def message_text(item: JSONObject) -> str:
    texts = (text_at(b, "text") or text_at(b, "refusal") for b in as_list(item.get("content")))
    return text_at(item, "content") or "".join(texts)


def reasoning_text(item: JSONObject) -> str:
    return joined_text(item.get("summary")) + joined_text(item.get("content"))


def ids_of(fields: JSONObject) -> set[str]:
    return {text_at(fields, key) for key in ("id", "call_id", "item_id") if key in fields} - {""}


def main_id(fields: JSONObject) -> str:
    return text_at(fields, "call_id") or text_at(fields, "id")


@dataclass(eq=False, slots=True)
class Item:
    kind: str
    part: PartDraft
    ids: set[str]  # its own, and a call's `call_id`
    is_done: bool = False
    has_final_arguments: bool = False


class Items:
    """Servers drop or reuse `output_index`, and rotate or reuse ids, so neither will do alone."""

    def __init__(self) -> None:
        self.all: list[Item] = []
        self._by_index: dict[int | None, Item] = {}
        self._by_id: dict[str, Item] = {}

    def add(self, item: Item, event: JSONObject) -> Item:
        self.all.append(item)
        self._by_id.update(dict.fromkeys(item.ids, item))
        if (index := only(int, event.get("output_index"))) is not None:
            self._by_index[index] = item
        return item

    def at_index(self, event: JSONObject) -> Item | None:
        return self._by_index.get(only(int, event.get("output_index")))

    def find(self, kind: str, ids: set[str], event: JSONObject) -> Item | None:
        at_index = self.at_index(event)
        if at_index and at_index.kind == kind and ids and ids <= at_index.ids:
            return at_index
        named = [self._by_id[key] for key in sorted(ids) if key in self._by_id]
        named.sort(key=lambda item: (not ids <= item.ids, item is not at_index))
        found = next((item for item in (*named, at_index) if item and item.kind == kind), None)
        if found or only(int, event.get("output_index")) is not None:
            return found
        unfinished = [item for item in self.all if item.kind == kind and not item.is_done]
        return unfinished[0] if len(unfinished) == 1 else None

    def pair_with(self, output: list[JSONObject]) -> list[Item | None]:
        """The streamed item that each entry of the final `output` repeats: by id, else in order."""
        waiting: dict[str, list[Item]] = defaultdict(list)
        for item in self.all:
            waiting[item.kind].append(item)
        pairs = []
        for fields in output:
            peers, key = waiting[fields["type"]], main_id(fields)
            if match := next((item for item in peers if key in item.ids), None):
                peers.remove(match)
            pairs.append((match, peers))
        return [match or (peers.pop(0) if peers else None) for match, peers in pairs]
