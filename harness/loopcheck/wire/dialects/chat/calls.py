"""Decides which call a fragment of `tool_calls` belongs to.

The specification says: the one at its index. Real servers reuse, drop and shift indexes, and
repeat, blank and change ids, so index, id and name are all weighed.
"""

from loopcheck.data import display
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.reading.part_drafts import CallDraft
from loopcheck.wire.reading.reply_draft import Turn
from loopcheck.wire.shapes import as_object, as_text, without

Index = int | str | None


def split_signature(fields: JSONObject) -> tuple[str | None, JSONObject]:
    """Gemini's signature in `extra_content`, and the fields that are left without it."""
    content = as_object(fields.get("extra_content"))
    google = as_object(content.get("google"))
    signature = google.get("thought_signature")
    if not isinstance(signature, str):
        return None, fields
    if len(content) == len(google) == 1:
        return signature, without(fields, "extra_content")
    rest = {**content, "google": without(google, "thought_signature")}
    return signature, {**fields, "extra_content": rest}


class CallRouter:
    def __init__(self, turn: Turn) -> None:
        self.by_index: dict[Index, CallDraft] = {}  # the newest call at each index
        self._turn = turn
        self._faults = turn.faults
        self._by_id: dict[str, CallDraft] = {}
        self._drifted: dict[Index, CallDraft] = {}  # indexes that only nameless fragments had
        self._open: list[CallDraft] = []  # those not yet known to have all their arguments
        self._early_signature: str | None = None

    def read(self, entry: JSONObject) -> None:
        function = entry.get("function")
        if not isinstance(function, dict | None):
            self._turn.odd("function", function, may_hold_arguments=True)
        function = as_object(function)
        call_id, name = self._text(entry, "id"), self._text(function, "name")
        arguments = function.get("arguments")
        index = self._index(entry.get("index"))
        if not (call_id or name or arguments not in (None, "")):
            if not self.sign(entry, self.by_index.get(index), index) and not self._turn.calls:
                self._turn.odd("an entry of tool_calls", entry)
            return
        if index is None:
            self._faults.add("index-missing")
        call = self._owner(index, call_id, name, arguments)
        if call is None:
            call = self._open_call(index, call_id, entry)
        else:
            blank = "" in (entry.get("id"), function.get("name")) and call.name
            if blank or call_id == call.id or (name and name == call.name):
                self._faults.add("header-repeated")
            if name and name != call.name:
                self._faults.add("name-late", display.show(name, 60))
        self._identify(call, call_id, name)
        self._turn.add_arguments(call, arguments)
        self.sign(entry, call, index)

    def sign(self, fields: JSONObject, call: CallDraft | None = None, index: Index = None) -> bool:
        """Keep `extra_content` with its call: by default the latest, or else the next."""
        if not fields.get("extra_content"):
            return False
        signature, rest = split_signature({"extra_content": fields["extra_content"]})
        if call is None and index is None and self._turn.calls:
            call = self._turn.calls[-1]
        if call is None:
            self._early_signature = signature
        else:
            call.signature = signature or call.signature
            call.extra = self._turn.kept(rest) or call.extra
        return True

    def check_indexes(self) -> None:
        if set(self.by_index) != set(range(len(self.by_index))):
            shown = display.show(list(self.by_index), 60)
            self._faults.add("index-irregular", shown, event=self._turn.calls[0].event)

    def _text(self, fields: JSONObject, key: str) -> str:
        value = fields.get(key)
        if not isinstance(value, str | None):
            self._turn.odd(f"a call's {key}", value)
        return as_text(value)

    def _index(self, index: JSON) -> Index:
        if index is None or type(index) is int:
            return index
        self._turn.odd("a call's index", index)
        if isinstance(index, float) and index.is_integer():
            return int(index)
        if not isinstance(index, str):
            return None
        return int(index) if index.isdecimal() and len(index) < 10 else index

    def _owner(self, index: Index, call_id: str, name: str, arguments: JSON) -> CallDraft | None:
        """The call that a fragment continues, or None where it opens one."""
        at_index = self.by_index.get(index)
        known = at_index if at_index and at_index.id == call_id else self._by_id.get(call_id)
        if index is not None and at_index is None:
            return self._owner_at_new_index(index, known, call_id, name, arguments)
        if not (call_id or name) and index is None:
            return self._only_open_call()
        call = known or at_index or next(reversed(self._turn.calls), None)
        if call is None or not name:
            return call
        if call_id and call.id and call_id != call.id:
            return None
        return None if self._starts_another(call, index, call_id, name, arguments) else call

    def _owner_at_new_index(
        self, index: Index, known: CallDraft | None, call_id: str, name: str, arguments: JSON
    ) -> CallDraft | None:
        if name or (call_id and known is None):
            if not call_id and (guessed := self._drifted.get(index)):
                guessed.fault = "call-ambiguous"  # it was given what belongs to this late name
            return None
        call = known or self._drifted.get(index)
        if call is None:
            self._open = [other for other in self._open if not other.is_whole()]
            if len(self._open) != 1:
                self._give_up_on(self._open)
                return None
            call = self._drifted[index] = self._open[0]
        self._faults.add("index-drift")
        return call

    def _only_open_call(self) -> CallDraft | None:
        if not self._turn.calls:
            return None
        latest = self._turn.calls[-1]
        if others := [call for call in self._open if call is not latest and not call.is_whole()]:
            self._give_up_on([*others, latest])
        self._open = [latest]
        return latest

    def _give_up_on(self, calls: list[CallDraft]) -> None:
        for call in calls:
            call.fault = "call-ambiguous"
        self._open = []

    def _starts_another(
        self, call: CallDraft, index: Index, call_id: str, name: str, arguments: JSON
    ) -> bool:
        """Whether a name that comes with no new id opens a call, or only repeats a header."""
        if not call.name:
            return False
        opens_object = isinstance(arguments, dict) or as_text(arguments).lstrip().startswith("{")
        if name != call.name:
            if call.is_empty:  # a piece of the name, unless nothing ties it to this call
                return index is None and not call_id
            return call.is_whole()
        if call.id:
            return False
        if not (opens_object or not arguments) or not call.is_whole():
            return False
        return bool(arguments or call_id) or index is None

    def _open_call(self, index: Index, call_id: str, header: JSONObject) -> CallDraft:
        call = self._turn.open_call()
        call.signature, self._early_signature = self._early_signature, None
        if index in self.by_index:
            self._faults.add("index-reused", display.show(index, 60))
        if not header.get("type"):
            self._faults.add("type-missing")
        if index in self._drifted and not call_id:
            call.fault = "call-ambiguous"
        if index is not None:
            self.by_index[index] = call
        self._open.append(call)
        return call

    def _identify(self, call: CallDraft, call_id: str, name: str) -> None:
        if call_id and call.id is None:
            self._turn.text_room.spend(len(call_id))
            call.id = call_id
            self._by_id[call_id] = call
        elif call_id and call_id != call.id:
            self._faults.add("id-changed", display.show(call_id, 60))
        if name != call.name:
            self._turn.name_call(call, name.removeprefix(call.name))
