"""Every call has one result, and that result comes straight after it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from loopcheck.data.conversation import Call, Opaque, Result, TextPart
from loopcheck.data.findings import check, rule
from loopcheck.data.text import show
from loopcheck.rules.requests.sent import SentRequest, Violation, label, referenced_id

_STORED = "the previous response"
_MISPLACED = {
    "results-next": "does not come straight after its call",
    "results-together": "is not in one message with the turn's other results",
    "results-first": "comes after other content in its message",
}


@dataclass(slots=True)
class _SentCall:
    call: Call
    index: int | None  # of its message; None for a call in the stored response
    turn: int
    answered: bool = False


class _CallsSoFar:
    """Files each call under every key by which a result may refer to it."""

    def __init__(self, *, needs_ids: bool) -> None:
        self.all: list[_SentCall] = []
        self._needs_ids = needs_ids
        self._filed: defaultdict[tuple[str, str], list[_SentCall]] = defaultdict(list)

    def add(self, call: Call, index: int | None, turn: int) -> None:
        self.all.append(entry := _SentCall(call, index, turn))
        own = ("id", call.id or "") if call.id or self._needs_ids else ("no id", call.name)
        for key in own, ("name", call.name):
            self._filed[key].append(entry)

    def answer(self, result: Result) -> _SentCall | None:
        """Close the latest open call that `result` refers to, if there is one."""
        for entries in self.filed_for(result):
            while entries:
                if not (entry := entries.pop()).answered:
                    entry.answered = True
                    return entry
        return None

    def filed_for(self, result: Result) -> list[list[_SentCall]]:
        id, name = result.call_id or "", result.name or ""
        keys = [("id", id)]
        if not self._needs_ids:
            keys = [("id", id), ("no id", name)] if id else [("no id", name), ("name", name)]
        return [self._filed[key] for key in keys if key in self._filed]


@rule(
    "replay.unanswered-call",
    "a call has no result",
    why="The server rejects this request and all later ones. The calls of a response named by "
    "`previous_response_id` need their results too.",
    fix="Send a result for every call, also for one that failed, was skipped or was declined.",
    demands="calls-answered",
)
@rule(
    "replay.orphan-result",
    "a result belongs to no earlier call",
    why="The server rejects the request. Where it stores a part of the conversation, the call "
    "may be there, so this is not checked.",
    fix="Send the assistant's message before its results, with the same ids in both.",
    demands="results-matched",
)
@rule(
    "replay.duplicate-result",
    "a call has more than one result",
    why="The server rejects the request, or the model believes that the tool ran twice.",
    fix="Add each result to the conversation once.",
    demands="one-result",
)
@rule(
    "replay.misplaced-result",
    "a result does not come straight after its call",
    why="Servers look for a turn's results right after it, and reject a request that lacks them.",
    fix="Put all results straight after their turn, in one message if the dialect groups them. "
    "Add any note after the last result.",
    demands="results-next results-first results-together calls-last",
)
def check_pairing(sent: SentRequest) -> Iterator[Violation]:
    calls = _CallsSoFar(needs_ids=sent.dialect.needs_ids)
    for call in _stored_calls(sent):
        calls.add(call, None, 0)
    # Where the server holds a part of the conversation, any call may be there.
    partly_stored = sent.request.previous_id or sent.request.extra.get("conversation")
    partly_stored = partly_stored or any(referenced_id(part) for _, part in sent.parts(Opaque))
    turn = 0  # moves on at each message that ends the wait for results
    first_answer: dict[int, int] = {}  # the message in which a turn's results begin
    for index, message in enumerate(sent.messages):
        from_model = message.role == "assistant"
        if sent.starts_turn(index) if from_model else not message.results:
            turn += 1
        leading = True
        for part in message.parts:
            if isinstance(part, Call):
                calls.add(part, index, turn)
            if not isinstance(part, Result):
                leading = False
            elif entry := calls.answer(part):
                if from_model or entry.turn != turn:
                    yield _misplaced("results-next", index, entry)
                elif first_answer.setdefault(turn, index) != index:
                    yield _misplaced("results-together", index, entry)
                elif not leading:
                    yield _misplaced("results-first", index, entry)
            elif calls.filed_for(part):
                yield _stray("one-result", index, part, "was answered already")
            elif not partly_stored:
                yield _stray("results-matched", index, part, "is no earlier call")
    for entry in calls.all:
        if not entry.answered:
            where, subject = _STORED if entry.index is None else entry.index, label(entry.call)
            yield Violation("calls-answered", where, f"{subject} has no result", subject=subject)


@check
def check_text_after_calls(sent: SentRequest) -> Iterator[Violation]:
    for index, message in enumerate(sent.messages):
        kinds = [type(part) for part in message.parts]
        if Call in kinds and TextPart in kinds[kinds.index(Call) :]:
            problem = "the assistant's text stands between a call and its result"
            yield Violation("calls-last", index, problem)


def _stored_calls(sent: SentRequest) -> list[Call]:
    """The calls of the response that the request continues, unless it sends them again."""
    stored = {reply.id: reply for reply in sent.issued if reply.id}
    reply, ids = stored.get(sent.request.previous_id or ""), {c.id for c in sent.request.calls}
    return [call for call in reply.calls if call.id not in ids] if reply else []


def _stray(demand: str, index: int, result: Result, why: str) -> Violation:
    subject = show(result.call_id or result.name, 80)
    problem = f"there is a result for {subject}, which {why}"
    return Violation(demand, index, problem, subject=subject)


def _misplaced(demand: str, index: int, entry: _SentCall) -> Violation:
    origin = _STORED if entry.index is None else f"message {entry.index + 1}"
    problem = f"the result of {label(entry.call)} in {origin} {_MISPLACED[demand]}"
    return Violation(demand, index, problem, subject=label(entry.call))
