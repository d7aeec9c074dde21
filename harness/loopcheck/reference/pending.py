"""Announces calls whose arguments are still arriving, and closes those that never start."""

from collections.abc import Mapping, Sequence

from loopcheck.data.conversation import Call
from loopcheck.reference.events import ToolDropped, ToolPending
from loopcheck.reference.ids import Ids
from loopcheck.reference.tools import Tool


class Pending:
    """One turn's announcements. An announced id is final, so the turn's ids are settled here."""

    def __init__(self, ids: Ids, tools: Mapping[str, Tool]) -> None:
        self._ids = ids
        self._unannounced = {name for name, tool in tools.items() if tool.announce}
        self._announced: dict[tuple[int, str], str] = {}  # ids, by position and name
        self._started: set[str] = set()

    def announce(self, opened: Call) -> ToolPending | None:
        """Only a tool's first call of the turn is announced."""
        if opened.name not in self._unannounced:
            return None
        self._unannounced.remove(opened.name)
        call_id = self._announced[opened.position, opened.name] = self._ids.claim(opened.id)
        return ToolPending(call_id, opened.name)

    def ids_for(self, calls: Sequence[Call]) -> list[str]:
        known = [self._announced.get((place, call.name)) for place, call in enumerate(calls)]
        rest = [call.id for call, given in zip(calls, known, strict=True) if given is None]
        claimed = iter(self._ids.claim_all(rest))
        return [given or next(claimed) for given in known]

    def started(self, call_id: str) -> None:
        self._started.add(call_id)

    def drop_rest(self) -> list[ToolDropped]:
        announced, self._announced = self._announced.values(), {}
        return [ToolDropped(call_id) for call_id in announced if call_id not in self._started]
