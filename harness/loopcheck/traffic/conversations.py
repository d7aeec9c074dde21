"""Reads recorded traffic with the dialects, and finds which exchange follows which."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from loopcheck import wire
from loopcheck.data.conversation import Call, Result
from loopcheck.data.exchange import Exchange
from loopcheck.data.jsontext import object_or_none
from loopcheck.data.names import DialectName

_OPEN_RUNS = 256  # how many unfinished conversations a request is compared with
_ASKING = frozenset({"model", "messages", "input", "contents"})


@dataclass
class RecordedTurn:
    """A request for a turn, and its retries."""

    attempts: list[Exchange]
    # What the next request sent back for the last attempt, where the recording has one.
    replayed: list[Call] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)

    @property
    def last(self) -> Exchange:
        return self.attempts[-1]


Run = list[RecordedTurn]


def read_exchanges(
    traffic: Sequence[Exchange], dialect: DialectName | None = None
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
            exchanges[position] = replace(recorded, dialect=speaker, position=position)
    return exchanges


def without_bystanders(
    traffic: Sequence[Exchange], dialect: DialectName | None = None
) -> list[Exchange]:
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
            runs.append(run := [RecordedTurn([exchange])])
        waiting = [other for other in waiting[:_OPEN_RUNS] if other is not run]
        if exchange.failed or exchange.paused or exchange.reply.calls:
            waiting.insert(0, run)
    return runs


def repeats(later: Exchange, earlier: Exchange) -> bool:
    if not (later.has_request or earlier.has_request):
        return earlier.status >= 400 and later.dialect == earlier.dialect
    return (later.url, later.request_body) == (earlier.url, earlier.request_body)


def _may_be_turn(recorded: Exchange) -> bool:
    if not recorded.request_body or wire.detect(recorded.body):
        return True
    return not _ASKING.isdisjoint(object_or_none(recorded.request_body) or ())


def _dialect_of(recorded: Exchange, chosen: DialectName | None) -> DialectName | None:
    detected = wire.detect(recorded.body, recorded.url)
    if chosen and (detected or not recorded.url or wire.is_stream(recorded.body)):
        return chosen
    return detected


def _retried(waiting: Sequence[Run], exchange: Exchange) -> Run | None:
    for run in waiting:
        if run[-1].last.failed and repeats(exchange, run[-1].last):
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
    turn.replayed = exchange.request.calls[0 if stored else len(turn.last.request.calls) :]
    turn.results = exchange.request.results[0 if stored else len(turn.last.request.results) :]
    if turn.last.has_request and exchange.request.user_texts not in (
        [],
        turn.last.request.user_texts,
    ):
        return None
    run.append(RecordedTurn([exchange]))
    return run


def _fit(earlier: Exchange, later: Exchange) -> int:
    """How surely `later` answers the calls of `earlier`, or resumes it; 0 where it does not."""
    if earlier.dialect != later.dialect or not (earlier.reply.calls or earlier.paused):
        return 0
    if not earlier.has_request or not later.has_request:
        return 1
    if earlier.paused:
        return _resumes(earlier, later)
    if _is_stored(later):
        fresh, same_start = later.request.results, later.request.previous_id == earlier.reply.id
    else:
        fresh = later.request.results[len(earlier.request.results) :]
        same_start = (
            later.request.user_texts[: len(earlier.request.user_texts)]
            == earlier.request.user_texts
        )
    ids = {call.id for call in earlier.reply.calls if call.id}
    return bool(fresh) * (same_start + 2 * any(result.call_id in ids for result in fresh))


def _resumes(earlier: Exchange, later: Exchange) -> bool:
    """Whether `later` ends in the paused turn, with nothing new from the user or the tools."""
    if (later.request.user_texts, later.request.results) != (
        earlier.request.user_texts,
        earlier.request.results,
    ):
        return False
    sent_back = bool(later.request.messages) and later.request.messages[-1].role == "assistant"
    return sent_back and later.request.messages != earlier.request.messages


def _likeness(earlier: Exchange, later: Exchange) -> int:
    """Tells apart conversations that share their prompt and their ids, as `call_0` makes them."""
    if not earlier.has_request or not later.has_request:
        return 0
    made = [(call.name, call.arguments) for call in (*earlier.request.calls, *earlier.reply.calls)]
    said = [message.text for message in later.request.messages[len(earlier.request.messages) :]]
    return sum(
        (
            made == [(call.name, call.arguments) for call in later.request.calls],
            earlier.reply.text in said,
            later.request.messages[: len(earlier.request.messages)] == earlier.request.messages,
            later.request.system == earlier.request.system,
            later.request.model == earlier.request.model,
            later.request.tools == earlier.request.tools,
        )
    )


def _is_stored(exchange: Exchange) -> bool:
    """Whether the server keeps the conversation, so that the request holds only what is new."""
    request = exchange.request
    return bool(request.previous_id or request.extra.get("conversation"))
