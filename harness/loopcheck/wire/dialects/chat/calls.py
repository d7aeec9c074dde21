"""Decides which call a fragment of `tool_calls` belongs to.

The specification says: the one at its index. Real servers reuse, drop and shift indexes, and
repeat, blank and change ids, so index, id and name are all weighed.
"""

from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import show
from loopcheck.wire.drafts import CallDraft, ReplyDraft
from loopcheck.wire.shapes import as_text, object_at, without

Index = int | str | None


def take_signature(fields: JSONObject) -> str | None:
    """Remove Gemini's signature from the `extra_content` of `fields`, and give it."""
    content = object_at(fields, "extra_content")
    google = object_at(content, "google")
    if not isinstance(signature := google.get("thought_signature"), str):
        return None
    fields["extra_content"] = {**content, "google": without(google, "thought_signature")}
    if len(content) == len(google) == 1:
        del fields["extra_content"]
    return signature


class CallRouter:
    def __init__(self, draft: ReplyDraft) -> None:
        self._draft = draft
        self._faults = draft.faults
        self._calls = draft.calls
        self._by_index: dict[Index, CallDraft] = {}  # the newest call at each index
        self._by_id: dict[str, CallDraft] = {}
        self._drifted: dict[Index, CallDraft] = {}  # indexes that only nameless fragments had
        self._open: list[CallDraft] = []  # those not yet known to have all their arguments
        self._early_signature: str | None = None

    def read(self, entry: JSONObject) -> None:
        expect = self._draft.expect
        function = expect(dict, "function", entry.get("function"), may_hold_arguments=True) or {}
        id = expect(str, "a call's id", entry.get("id")) or ""
        name = expect(str, "a call's name", function.get("name")) or ""
        index, arguments = self._index(entry.get("index")), function.get("arguments")
        if not (id or name or arguments not in (None, "")):
            if not self.sign(entry, self._by_index.get(index), index) and not self._calls:
                self._draft.odd("an entry of tool_calls", entry)
            return
        if index is None:
            self._faults.add("index-missing")
        if call := self._owner(index, id, name, arguments):
            blank = "" in (entry.get("id"), function.get("name")) and call.name
            if blank or id == call.id or (name and name == call.name):
                self._faults.add("header-repeated")
            if name and name != call.name:
                self._faults.add("name-late", show(name, 60))
        else:
            call = self._open_call(index, id, entry)
        if id and call.id is None:
            self._draft.text_limit.spend(len(id))
            call.id, self._by_id[id] = id, call
        elif id and id != call.id:
            self._faults.add("id-changed", show(id, 60))
        if name and name != call.name:
            self._draft.name_call(call, name.removeprefix(call.name))
        call.add(arguments)
        self.sign(entry, call, index)

    def sign(self, fields: JSONObject, call: CallDraft | None = None, index: Index = None) -> bool:
        """Keep `extra_content` with its call: by default the latest, or else the next."""
        if not fields.get("extra_content"):
            return False
        extra = {"extra_content": fields["extra_content"]}
        signature = take_signature(extra)
        if call is None and index is None and self._calls:
            call = self._calls[-1]
        if call is None:
            self._early_signature = signature
        else:
            call.signature = signature or call.signature
            call.extra = self._draft.kept(extra) or call.extra
        return True

    def check_indexes(self) -> None:
        if set(self._by_index) != set(range(len(self._by_index))):
            shown = show(list(self._by_index), 60)
            self._faults.add("index-irregular", shown, event=self._calls[0].event)

    def _index(self, index: JSON) -> Index:
        if index is None or type(index) is int:
            return index
        self._draft.odd("a call's index", index)
        if isinstance(index, str):
            return int(index) if index.isdecimal() and len(index) < 10 else index
        return int(index) if isinstance(index, float) and index.is_integer() else None

    def _owner(self, index: Index, id: str, name: str, arguments: JSON) -> CallDraft | None:
        """The call that a fragment continues, or None where it opens one."""
        at_index = self._by_index.get(index)
        known = at_index if at_index and at_index.id == id else self._by_id.get(id)
        if index is not None and at_index is None:
            return self._owner_at_new_index(index, known, id, name)
        if not self._calls:
            return None
        call = known or at_index or self._calls[-1]
        if not (id or name) and index is None:  # only the latest call can take it
            if others := [each for each in self._open if each is not call and not each.is_whole()]:
                self._give_up_on([*others, call])
            self._open = [call]
        return None if name and _starts_another(call, index, id, name, arguments) else call

    def _owner_at_new_index(
        self, index: Index, known: CallDraft | None, id: str, name: str
    ) -> CallDraft | None:
        if name or (id and known is None):
            if not id and (guessed := self._drifted.get(index)):
                guessed.fault = "call-ambiguous"  # it was given what belongs to this late name
            return None
        if not (call := known or self._drifted.get(index)):
            self._open = [other for other in self._open if not other.is_whole()]
            if len(self._open) != 1:
                self._give_up_on(self._open)
                return None
            call = self._drifted[index] = self._open[0]
        self._faults.add("index-drift")
        return call

    def _give_up_on(self, calls: list[CallDraft]) -> None:
        for call in calls:
            call.fault = "call-ambiguous"
        self._open = []

    def _open_call(self, index: Index, id: str, entry: JSONObject) -> CallDraft:
        call = self._draft.open_call()
        call.signature, self._early_signature = self._early_signature, None
        if index in self._by_index:
            self._faults.add("index-reused", show(index, 60))
        if not entry.get("type"):
            self._faults.add("type-missing")
        if index in self._drifted and not id:
            call.fault = "call-ambiguous"
        if index is not None:
            self._by_index[index] = call
        self._open.append(call)
        return call


def _starts_another(call: CallDraft, index: Index, id: str, name: str, arguments: JSON) -> bool:
    """Whether a fragment with a name opens a call, or only repeats or completes a header."""
    if id and call.id and id != call.id:
        return True
    if not call.name:
        return False
    if name != call.name:
        # With no arguments yet it is a piece of the name, unless nothing ties it to this call.
        return index is None and not id if call.is_empty else call.is_whole()
    opens_object = isinstance(arguments, dict) or as_text(arguments).lstrip().startswith("{")
    looks_new = opens_object if arguments else bool(id) or index is None
    return looks_new and not call.id and call.is_whole()
