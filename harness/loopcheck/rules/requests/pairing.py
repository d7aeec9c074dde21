"""Every call has one result, and that result comes straight after it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from loopcheck.data.conversation import Call, Request, Result, TextPart
from loopcheck.data.display import show
from loopcheck.rules.requests.breach import Breach, Replay, judges, label, referenced_id

_Key = tuple[str, str]
_STORED = "the previous response"


@dataclass(slots=True)
class _Asked:
    call: Call
    index: int | None  # of its message; None for a call in the stored response
    turn: int
    answered: bool = False


class _Ledger:
    """The calls so far, filed under each key by which a result may refer to them."""

    def __init__(self, *, by_name: bool) -> None:
        self.asked: list[_Asked] = []
        self._by_name = by_name
        self._open: defaultdict[_Key, list[_Asked]] = defaultdict(list)

    def add(self, asked: _Asked) -> None:
        self.asked.append(asked)
        call = asked.call
        if call.id or not self._by_name:
            self._open["id", call.id or ""].append(asked)
        else:
            self._open["no id", call.name].append(asked)
        if self._by_name:
            self._open["name", call.name].append(asked)

    def answer(self, result: Result) -> _Asked | None:
        """Close the latest open call that `result` refers to, if there is one."""
        for key in self._keys(result):
            calls = self._open.get(key, [])
            while calls:
                asked = calls.pop()
                if not asked.answered:
                    asked.answered = True
                    return asked
        return None

    def knows(self, result: Result) -> bool:
        return any(key in self._open for key in self._keys(result))

    def _keys(self, result: Result) -> list[_Key]:
        if not self._by_name:
            return [("id", result.call_id or "")]
        name = result.name or ""
        if result.call_id:
            return [("id", result.call_id), ("no id", name)]
        return [("no id", name), ("name", name)]


@judges(
    "calls-answered",
    "results-matched",
    "one-result",
    "results-next",
    "results-first",
    "results-together",
)
def check_pairing(replay: Replay) -> Iterator[Breach]:
    ledger = _Ledger(by_name=not replay.profile.needs_ids)
    for call in _stored_calls(replay):
        ledger.add(_Asked(call, None, 0))
    partly_stored = _is_partly_stored(replay.request)
    turn = 0  # moves on at each message that ends the wait for results
    first_answer: dict[int, int] = {}  # the message in which a turn's results begin
    for index, message in enumerate(replay.request.messages):
        from_model = message.role == "assistant"
        if replay.starts_turn(index) if from_model else not message.results:
            turn += 1
        leading = True
        for part in message.parts:
            if isinstance(part, Call):
                ledger.add(_Asked(part, index, turn))
            if not isinstance(part, Result):
                leading = False
            elif asked := ledger.answer(part):
                if from_model or asked.turn != turn:
                    yield _misplaced("results-next", replay, index, asked)
                elif first_answer.setdefault(turn, index) != index:
                    yield _misplaced("results-together", replay, index, asked)
                elif not leading:
                    yield _misplaced("results-first", replay, index, asked)
            elif ledger.knows(part):
                yield _stray("one-result", replay, index, part, "was answered already")
            elif not partly_stored:
                yield _stray("results-matched", replay, index, part, "is no earlier call")
    for asked in ledger.asked:
        if not asked.answered:
            subject = label(asked.call)
            where = _STORED if asked.index is None else replay.place(asked.index)
            yield Breach("calls-answered", where, f"{subject} has no result", subject=subject)


@judges("calls-last")
def check_text_after_calls(replay: Replay) -> Iterator[Breach]:
    for index, message in enumerate(replay.request.messages):
        kinds = [type(part) for part in message.parts]
        if Call in kinds and TextPart in kinds[kinds.index(Call) :]:
            problem = "the assistant's text stands between a call and its result"
            yield Breach("calls-last", replay.place(index), problem)


def _stored_calls(replay: Replay) -> list[Call]:
    """The calls of the response that the request continues, unless it sends them again."""
    if not (previous := replay.request.previous_id):
        return []
    stored = next((reply.calls for reply in reversed(replay.issued) if reply.id == previous), [])
    sent = {call.id for _, call in replay.calls}
    return [call for call in stored if call.id not in sent]


def _is_partly_stored(request: Request) -> bool:
    """Whether the server holds a part of the conversation, where any call may be."""
    return bool(request.previous_id or request.extra.get("conversation")) or any(
        referenced_id(part) for message in request.messages for part in message.parts
    )


def _stray(demand: str, replay: Replay, index: int, result: Result, fault: str) -> Breach:
    subject = show(result.call_id or result.name, 80)
    problem = f"there is a result for {subject}, which {fault}"
    return Breach(demand, replay.place(index), problem, subject=subject)


_MISPLACED = {
    "results-next": "does not come straight after its call",
    "results-together": "is not in one message with the turn's other results",
    "results-first": "comes after other content in its message",
}


def _misplaced(demand: str, replay: Replay, index: int, asked: _Asked) -> Breach:
    subject = label(asked.call)
    origin = _STORED if asked.index is None else f"message {asked.index + 1}"
    problem = f"the result of {subject} in {origin} {_MISPLACED[demand]}"
    return Breach(demand, replay.place(index), problem, subject=subject)
