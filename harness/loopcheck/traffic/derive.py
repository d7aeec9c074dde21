"""Makes cassettes of recorded traffic: one that holds it all, or one case for each loop run."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from loopcheck import wire
from loopcheck.cassette.schema import Attempt, Cassette, Expect, ToolDef
from loopcheck.data.conversation import Message
from loopcheck.data.display import count
from loopcheck.data.exchange import Exchange
from loopcheck.data.names import TIERS, Tier
from loopcheck.traffic.conversations import Run, find_runs, read_exchanges, repeats
from loopcheck.traffic.literal import attempt_of, to_traffic
from loopcheck.traffic.meaning import doubts, meaning_of
from loopcheck.traffic.recorded_tools import misfits, tools_of_run

# The title of a file whose recorder is still running, or was killed. It holds only the traffic.
UNFINISHED = "An unfinished recording"

_NAMES_SHOWN = 3


def to_cassette(traffic: Sequence[Exchange], *, id: str, source: str) -> Cassette:
    """Every exchange, in order. A recording of one run of a loop is a whole case by itself."""
    exchanges = read_exchanges(traffic)
    attempts = _attempts(traffic, exchanges)
    runs = find_runs(list(exchanges.values()))
    blank = _blank(id, source)
    if len(runs) == 1:
        whole = _case(runs[0], attempts, blank)
    else:
        tiers = (tier for run in runs for tier, _ in _doubts(run, tools_of_run(run)))
        whole = replace(
            blank,
            title=f"A recording of {count(len(runs), 'conversation')}",
            tier=max(tiers, key=TIERS.index, default="spec"),
            dialects=tuple(dict.fromkeys(each.dialect_name for each in exchanges.values())),
        )
    return replace(whole, turns=_in_order(attempts, exchanges))


def conversations(traffic: Sequence[Exchange], *, id: str, source: str) -> list[Cassette]:
    """One case for each run of a loop. Where there are several, their ids end in -1, -2…"""
    exchanges = read_exchanges(traffic)
    runs = find_runs(list(exchanges.values()))
    return _cases(runs, _attempts(traffic, exchanges), _blank(id, source))


def split(recording: Cassette) -> list[Cassette]:
    """As `conversations`, for what `to_cassette` made. Edits to its turns are kept."""
    dialect = recording.dialects[0] if len(recording.dialects) == 1 else None
    exchanges = read_exchanges(to_traffic(recording), dialect)
    attempts = [replace(attempt, retries=()) for attempt in recording.attempts]
    turns = [each for position, each in exchanges.items() if not attempts[position].side]
    runs = find_runs(turns)
    if not runs or (len(runs) == 1 and recording.title != UNFINISHED):
        return [recording]
    for each in turns:
        attempt = attempts[each.position]
        attempts[each.position] = replace(attempt, means=attempt.means or meaning_of(each))
    return _cases(runs, attempts, recording)


def _blank(id: str, source: str) -> Cassette:
    return Cassette(id=id, source=source, turns=(), expect=Expect(derived=True))


def _attempts(traffic: Sequence[Exchange], exchanges: Mapping[int, Exchange]) -> list[Attempt]:
    return [
        replace(attempt, means=meaning_of(exchanges[position]))
        if position in exchanges
        else replace(attempt, side=True)
        for position, attempt in enumerate(map(attempt_of, traffic))
    ]


def _in_order(
    attempts: Sequence[Attempt], exchanges: Mapping[int, Exchange]
) -> tuple[Attempt, ...]:
    """As the player will meet them: a request that repeats the one before it is a retry."""
    turns: list[list[Attempt]] = []
    current: list[Attempt] = []
    previous = None
    for position, attempt in enumerate(attempts):
        if (exchange := exchanges.get(position)) is None:
            turns.append([attempt])
            continue
        if previous is None or not repeats(exchange, previous):
            turns.append(current := [])
        current.append(attempt)
        previous = exchange
    return tuple(map(_with_retries, turns))


def _with_retries(attempts: Sequence[Attempt]) -> Attempt:
    return replace(attempts[0], retries=tuple(attempts[1:]))


def _cases(runs: Sequence[Run], attempts: Sequence[Attempt], base: Cassette) -> list[Cassette]:
    ids = [f"{base.id}-{n}" for n in range(1, len(runs) + 1)] if len(runs) != 1 else [base.id]
    return [_case(run, attempts, replace(base, id=id)) for run, id in zip(runs, ids, strict=True)]


def _case(run: Run, attempts: Sequence[Attempt], base: Cassette) -> Cassette:
    first = run[0].attempts[0]
    tools = tools_of_run(run)
    found = _doubts(run, tools)
    reasons = ", ".join(dict.fromkeys(reason for _, reason in found))
    case = replace(
        base,
        title=_title(run),
        tier=max((tier for tier, _ in found), key=TIERS.index, default="spec"),
        why=f"Recorded traffic, with {reasons or 'no fault in its responses'}.",
        dialects=(first.dialect_name,),
        tools=tools,
        turns=tuple(_with_retries([attempts[e.position] for e in turn.attempts]) for turn in run),
    )
    return _opened_as(first, case)


def _doubts(run: Run, tools: Sequence[ToolDef]) -> list[tuple[Tier, str]]:
    found = [doubt for turn in run for doubt in doubts(turn)]
    return found + [("hostile", misfit) for misfit in misfits(run, tools)]


def _title(run: Run) -> str:
    names = list(dict.fromkeys(call.name for turn in run for call in turn.last.reply.calls))
    listed = ", ".join(names[:_NAMES_SHOWN]) + ("…" if len(names) > _NAMES_SHOWN else "")
    return f"Recorded: {count(len(run), 'turn')}, calling {listed or 'no tool'}"


def _opened_as(first: Exchange, case: Cassette) -> Cassette:
    """`case`, starting with the system prompt and the conversation of the recorded request."""
    if not first.has_request:
        return case
    system = [first.request.system, *(m.text for m in first.request.messages if m.role == "system")]
    messages = [message for message in first.request.messages if message.role != "system"]
    has_history = len(messages) > 1 and _stands_alone(messages)
    written = wire.get_dialect(first.dialect_name).write_messages(messages) if has_history else None
    return replace(
        case,
        system="\n\n".join(filter(None, system)) or None,
        messages=None if written is None else tuple(written),
        prompt=first.request.user_texts[-1] if first.request.user_texts else case.prompt,
    )


def _stands_alone(messages: Sequence[Message]) -> bool:
    """Whether a loop could send this history as it is, and not be blamed for its faults."""
    pending: list[str | None] = []
    seen: set[str | None] = set()
    for message in messages:
        if pending and not message.results and (message.role == "user" or not message.calls):
            return False
        for call in message.calls:
            if call.arguments is None or (call.id is not None and call.id in seen):
                return False
            seen.add(call.id)
            pending.append(call.id)
        for result in message.results:
            if result.call_id not in pending:
                return False
            pending.remove(result.call_id)
    return not pending and messages[-1].role != "assistant"
