"""Reads recorded traffic with the dialects, and finds which exchange follows which."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from loopcheck import wire
from loopcheck.data.conversation import Call, Message, Request, Result
from loopcheck.data.jsontext import object_or_none
from loopcheck.data.names import DialectName
from loopcheck.data.reply import Reply
from loopcheck.data.traffic import Recorded

_OPEN_RUNS = 256  # how many unfinished conversations a request is compared with
_ASKING = frozenset({"model", "messages", "input", "contents"})


@dataclass(frozen=True)
class Exchange:
    """A request for a turn, and its response."""

    position: int  # in the recording
    recorded: Recorded
    dialect: DialectName
    request: Request | None  # None where the recording does not hold it
    reply: Reply

    @property
    def failed(self) -> bool:
        """No client can take this turn at face value."""
        reply = self.reply
        reported = self.recorded.status >= 300 or reply.error is not None or reply.finish == "error"
        return reported or reply.damaged or not reply.complete

    @property
    def paused(self) -> bool:
        """The provider waits for the turn to be sent back, and for no result."""
        return self.reply.paused and not self.reply.calls

    @cached_property
    def messages(self) -> tuple[Message, ...]:
        return self.request.messages if self.request else ()

    @cached_property
    def user_texts(self) -> list[str]:
        return [text for m in self.messages if m.role == "user" and (text := m.text)]

    @cached_property
    def calls(self) -> list[Call]:
        """Those that the request replays."""
        return [call for message in self.messages for call in message.calls]

    @cached_property
    def results(self) -> list[Result]:
        return [result for message in self.messages for result in message.results]

    def repeats(self, earlier: "Exchange") -> bool:
        if self.request is None and earlier.request is None:
            return earlier.recorded.status >= 400 and self.dialect == earlier.dialect
        mine, theirs = self.recorded, earlier.recorded
        return (mine.url, mine.request_body) == (theirs.url, theirs.request_body)


@dataclass
class Turn:
    attempts: list[Exchange]
    # What the next request sent back for the last attempt, where the recording has one.
    replayed: list[Call] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)

    @property
    def last(self) -> Exchange:
        return self.attempts[-1]


Run = list[Turn]


def read_exchanges(
    traffic: Sequence[Recorded], dialect: DialectName | None = None
) -> dict[int, Exchange]:
    """The exchanges that are turns, by position. `dialect` replaces the detected one."""
    names = [_dialect_of(recorded, dialect) for recorded in traffic]
    # An error at an unusual path is in the dialect of the other answers from there.
    by_url = {each.url: name for each, name in zip(traffic, names, strict=True) if name}
    exchanges = {}
    for position, recorded in enumerate(traffic):
        name = names[position] or by_url.get(recorded.url)
        if name and recorded.method == "POST":
            speaker = wire.get_dialect(name)
            body = object_or_none(recorded.request_body or b"")
            request = speaker.read_request(body, recorded.url) if body else None
            reply = wire.read_response(speaker, recorded.body, recorded.status, request)
            exchanges[position] = Exchange(position, recorded, name, request, reply)
    return exchanges


def without_bystanders(
    traffic: Sequence[Recorded], dialect: DialectName | None = None
) -> list[Recorded]:
    """Of what was overheard, only the exchanges with a model. The rest is private."""
    # An app's own API may have a path such as `/v1/messages` too.
    asking = [each for each in traffic if each.overheard and _may_be_turn(each)]
    turns = {id(asking[position]) for position in read_exchanges(asking, dialect)}
    return [each for each in traffic if not each.overheard or id(each) in turns]


def find_runs(exchanges: Sequence[Exchange]) -> list[Run]:
    """One list of turns for each run of a tool loop, however the runs are interleaved."""
    runs: list[Run] = []
    waiting: list[Run] = []  # for a retry, results or the rest of a turn; the most recent first
    for exchange in exchanges:
        run = _retried(waiting, exchange) or _continued(waiting, exchange)
        if run is None:
            runs.append(run := [Turn([exchange])])
        waiting = [other for other in waiting[:_OPEN_RUNS] if other is not run]
        if exchange.failed or exchange.paused or exchange.reply.calls:
            waiting.insert(0, run)
    return runs


def _may_be_turn(recorded: Recorded) -> bool:
    if not recorded.request_body or wire.detect(recorded.body):
        return True
    return not _ASKING.isdisjoint(object_or_none(recorded.request_body) or ())


def _dialect_of(recorded: Recorded, chosen: DialectName | None) -> DialectName | None:
    detected = wire.detect(recorded.body, recorded.url)
    if chosen and (detected or not recorded.url or wire.is_stream(recorded.body)):
        return chosen
    return detected


def _retried(waiting: Sequence[Run], exchange: Exchange) -> Run | None:
    for run in waiting:
        if run[-1].last.failed and exchange.repeats(run[-1].last):
            run[-1].attempts.append(exchange)
            return run
    return None


def _continued(waiting: Sequence[Run], exchange: Exchange) -> Run | None:
    """The run that `exchange` carries on. A new user message answers a turn but ends its run."""
    unanswered = (run for run in waiting if not run[-1].results)
    fitting = [(fit, run) for run in unanswered if (fit := _fit(run[-1].last, exchange))]
    if not fitting:
        return None
    _, run = max(fitting, key=lambda each: (each[0], _likeness(each[1][-1].last, exchange)))
    turn = run[-1]
    stored = _is_stored(exchange)
    turn.replayed = exchange.calls[0 if stored else len(turn.last.calls) :]
    turn.results = exchange.results[0 if stored else len(turn.last.results) :]
    if turn.last.request and exchange.user_texts not in ([], turn.last.user_texts):
        return None
    run.append(Turn([exchange]))
    return run


def _fit(earlier: Exchange, later: Exchange) -> int:
    """How surely `later` answers the calls of `earlier`, or resumes it; 0 where it does not."""
    if earlier.dialect != later.dialect or not (earlier.reply.calls or earlier.paused):
        return 0
    if earlier.request is None or later.request is None:
        return 1
    if earlier.paused:
        return _resumes(earlier, later)
    if _is_stored(later):
        fresh, same_start = later.results, later.request.previous_id == earlier.reply.id
    else:
        fresh = later.results[len(earlier.results) :]
        same_start = later.user_texts[: len(earlier.user_texts)] == earlier.user_texts
    ids = {call.id for call in earlier.reply.calls if call.id}
    return bool(fresh) * (same_start + 2 * any(result.call_id in ids for result in fresh))


def _resumes(earlier: Exchange, later: Exchange) -> bool:
    """Whether `later` ends in the paused turn, with nothing new from the user or the tools."""
    if (later.user_texts, later.results) != (earlier.user_texts, earlier.results):
        return False
    sent_back = bool(later.messages) and later.messages[-1].role == "assistant"
    return sent_back and later.messages != earlier.messages


def _likeness(earlier: Exchange, later: Exchange) -> int:
    """Tells apart conversations that share their prompt and their ids, as `call_0` makes them."""
    if earlier.request is None or later.request is None:
        return 0
    made = [(call.name, call.arguments) for call in (*earlier.calls, *earlier.reply.calls)]
    said = [message.text for message in later.messages[len(earlier.messages) :]]
    return sum(
        (
            made == [(call.name, call.arguments) for call in later.calls],
            earlier.reply.text in said,
            later.messages[: len(earlier.messages)] == earlier.messages,
            later.request.system == earlier.request.system,
            later.request.model == earlier.request.model,
            later.request.tools == earlier.request.tools,
        )
    )


def _is_stored(exchange: Exchange) -> bool:
    """Whether the server keeps the conversation, so that the request holds only what is new."""
    request = exchange.request
    return bool(request and (request.previous_id or request.extra.get("conversation")))
