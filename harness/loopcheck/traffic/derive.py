"""Turns recorded traffic into cassettes and back, with every byte and boundary kept."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, pairwise

from msgspec.structs import replace

from loopcheck import wire
from loopcheck.cassette.checks import is_legal_header
from loopcheck.cassette.schema import (
    AnswerDef,
    Attempt,
    Cassette,
    Expect,
    FindingDef,
    RecordedRequest,
    ToolDef,
)
from loopcheck.data.conversation import Call, Message, Result, Style, ToolSpec
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSONObject, canonical
from loopcheck.data.names import TIERS, Tier
from loopcheck.data.schemas import misfit, schema_error
from loopcheck.data.text import count, to_bytes
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.conversations import LoopRun, find_runs, repeats, with_dialects
from loopcheck.traffic.meanings import meaning_of
from loopcheck.traffic.polls import finished
from loopcheck.wire.shapes import as_object, as_text, without

# The title of a file whose recorder is still running, or was killed. It holds only the traffic.
UNFINISHED = "An unfinished recording"
BLANK = Cassette(turns=(), expect=Expect(derived=True))

_NAMES_SHOWN = 3
_OPEN: JSONObject = {"type": "object"}
# A repeated group, or a row of repeats: what lets a regular expression backtrack for years.
_MAY_BACKTRACK = re.compile(r"\)[*+{]|\A(?:[^*+{]*+[*+{]){5}")
# These describe one transfer of the body, which a replay does afresh.
_TRANSFER_HEADERS = ("connection", "content-encoding", "content-length", "transfer-encoding")


def to_cassette(
    traffic: Sequence[Exchange], *, id: str, source: str, findings: Sequence[Sequence[Finding]] = ()
) -> Cassette:
    """Every exchange, in order. A recording of one run of a loop is a whole case by itself.

    `findings` has those of each exchange, where they are to be kept.
    """
    traffic = with_dialects(traffic)
    attempts, traffic = list(map(attempt_of, traffic)), finished(traffic)
    for at, found in enumerate(findings):
        kept = (
            FindingDef(rule=f.rule, severity=f.severity, message=f.message, event=f.event)
            for f in found
        )
        attempts[at] = replace(attempts[at], findings=tuple(kept))
    cases = _cases(find_runs(traffic), attempts, blank := replace(BLANK, id=id, source=source))
    several = replace(
        blank,
        title=f"A recording of {count(len(cases), 'conversation')}",
        tier=max((case.tier for case in cases), key=TIERS.index, default="spec"),
        dialects=tuple(dict.fromkeys(each.dialect_name for each in traffic if each.dialect)),
    )
    return replace(cases[0] if len(cases) == 1 else several, turns=_in_order(traffic, attempts))


def conversations(traffic: Sequence[Exchange], *, id: str, source: str) -> list[Cassette]:
    """One case for each run of a loop. Where there are several, their ids end in -1, -2…"""
    traffic, blank = finished(with_dialects(traffic)), replace(BLANK, id=id, source=source)
    return _cases(find_runs(traffic), list(map(attempt_of, traffic)), blank)


def split(recording: Cassette) -> list[Cassette]:
    """As `conversations`, for what `to_cassette` made. Edits to its turns are kept."""
    runs = find_runs(_read(recording))
    if not runs or (len(runs) == 1 and recording.title != UNFINISHED):
        return [recording]
    return _cases(runs, recording.attempts, recording)


def without_waiting(recording: Cassette) -> Cassette:
    """A loop is given at once the response that the recorded client polled for."""
    attempts = recording.attempts
    if not any(each.request and each.request.method == "GET" for each in attempts):
        return recording
    ended = finished(traffic := _read(recording))
    for at in (at for at, exchange in enumerate(ended) if exchange is not traffic[at]):
        attempts[at] = replace(attempt_of(ended[at]), means=attempts[at].means)
    if attempts == recording.attempts:
        return recording
    return replace(recording, turns=_in_order(ended, attempts))


def with_retries(unfinished: Cassette) -> Cassette:
    """A running recorder writes each exchange as a turn, even one that is a retry."""
    return replace(unfinished, turns=_in_order(finished(_read(unfinished)), unfinished.attempts))


def _read(recording: Cassette) -> list[Exchange]:
    dialect = recording.dialects[0] if len(recording.dialects) == 1 else None
    traffic = with_dialects(to_traffic(recording), dialect)
    for exchange, attempt in zip(traffic, recording.attempts, strict=True):
        exchange.dialect = None if attempt.side else exchange.dialect
    return traffic


def _in_order(traffic: Sequence[Exchange], attempts: Sequence[Attempt]) -> tuple[Attempt, ...]:
    """As the player will meet them: a request that repeats the one before it is a retry."""
    turns: list[list[Exchange]] = []
    current: list[Exchange] = []
    for exchange in traffic:
        if not exchange.dialect:
            turns.append([exchange])
        elif current and repeats(exchange, current[-1]):
            current.append(exchange)
        else:
            turns.append(current := [exchange])
    return tuple(_turn(exchanges, attempts) for exchanges in turns)


def _turn(exchanges: Sequence[Exchange], attempts: Sequence[Attempt]) -> Attempt:
    """The attempts of a request and its retries, with what each meant."""
    tries = []
    for exchange in exchanges:
        attempt = attempts[exchange.position]
        means = attempt.means or (meaning_of(exchange) if exchange.dialect else None)
        tries.append(replace(attempt, means=means, retries=()))
    return replace(tries[0], retries=tuple(tries[1:]))


def _cases(runs: Sequence[LoopRun], attempts: Sequence[Attempt], base: Cassette) -> list[Cassette]:
    cases = []
    for number, run in enumerate(runs, 1):
        first, tools = run.turns[0][0], _tools(run)
        doubts = list(_doubts(run, tools))
        reasons = ", ".join(dict.fromkeys(reason for _, reason in doubts))
        case = replace(
            base,
            id=f"{base.id}-{number}" if len(runs) > 1 else base.id,
            title=_title(run),
            tier=max((tier for tier, _ in doubts), key=TIERS.index, default="spec"),
            why=f"Recorded traffic, with {reasons or 'no fault in its responses'}.",
            dialects=(first.dialect_name,),
            tools=tools,
            turns=tuple(_turn(exchanges, attempts) for exchanges in run.turns),
        )
        cases.append(_opened_as(first, case) if first.has_request else case)
    return cases


def _doubts(run: LoopRun, tools: Sequence[ToolDef]) -> Iterator[tuple[Tier, str]]:
    """Each reason why the run is not `spec`, with the tier that it calls for."""
    for exchange in run.exchanges:
        reply, status = exchange.reply, exchange.status
        if exchange.failed:
            yield "hostile", f"status {status}" if status >= 300 else "a turn that fails"
        if reply.finish in ("length", "filtered"):
            yield "hostile", "a turn that the provider stops early"
        if any(call.arguments is None for call in reply.calls):
            yield "hostile", "a call that must not run"
        for finding in reply.findings:
            yield "hostile" if finding.severity == "error" else "field", finding.rule
        if exchange.ending != "clean":
            yield "field", f"the ending `{exchange.ending}`"
        replayed = run.replayed.get(exchange.position)
        if replayed and _keys(replayed) != _keys(reply.calls):
            yield "hostile", "calls that differ from those that the recorded client replayed"
    # A sound loop may turn these down, although their stream is in order.
    schemas = {tool.name: tool.parameters or _OPEN for tool in tools}
    for call in run.calls:
        if call.name not in schemas:
            yield "hostile", "a call to a tool that is not on offer"
        elif call.arguments is not None and not _fits(call.arguments, schemas[call.name]):
            yield "hostile", "arguments that do not fit their tool's schema"


def _keys(calls: list[Call]) -> list[str]:
    return sorted(canonical([call.name, call.arguments or {}]) for call in calls)


def _title(run: LoopRun) -> str:
    names = list(dict.fromkeys(call.name for turn in run.turns for call in turn[-1].reply.calls))
    listed = ", ".join(names[:_NAMES_SHOWN]) + ("…" if len(names) > _NAMES_SHOWN else "")
    return f"Recorded: {count(len(run.turns), 'turn')}, calling {listed or 'no tool'}"


def _opened_as(first: Exchange, case: Cassette) -> Cassette:
    """`case`, starting with the system prompt and the conversation of the recorded request."""
    request, dialect = first.request, wire.get_dialect(first.dialect_name)
    system = [request.system, *(each.text for each in request.messages if each.role == "system")]
    messages = [each for each in request.messages if each.role != "system"]
    has_history = len(messages) > 1 and _stands_alone(messages, dialect.needs_ids)
    return replace(
        case,
        system="\n\n".join(filter(None, system)) or None,
        messages=tuple(dialect.write_messages(messages, Style())) if has_history else None,
        prompt=request.user_texts[-1] if request.user_texts else case.prompt,
    )


def _stands_alone(messages: Sequence[Message], needs_ids: bool) -> bool:
    """Whether a loop could send this history as it is, and not be blamed for its mistakes."""
    pending: list[Call] = []
    seen: set[str | None] = set()
    for message in messages:
        if pending and not message.results and (message.role == "user" or not message.calls):
            return False
        for call in message.calls:
            if call.arguments is None or (call.id is not None and call.id in seen):
                return False
            seen.add(call.id)
            pending.append(call)
        for result in message.results:
            id, name = result.call_id, None if needs_ids else result.name
            by_id = (call for call in pending if call.id == id)
            by_name = (call for call in pending if call.name == name and not (call.id and id))
            if not (answered := next(by_id, None) or next(by_name, None)):
                return False
            pending.remove(answered)
    return not pending and messages[-1].role != "assistant"


def _tools(run: LoopRun) -> tuple[ToolDef, ...]:
    """As its requests declare them, and with the results that the following ones hold."""
    specs: dict[str, ToolSpec] = {}
    for exchange in run.exchanges:
        for spec in exchange.request.tools:
            specs.setdefault(spec.name, spec)
    answered = [pair for turn in run.turns for pair in _answered(run, turn[-1])]
    # A tool that the client ran is on offer even where no request lists it, as after a search.
    called = [call for call, result in answered if not result.is_error] if specs else run.calls
    # Nor is one that is no plain function among a request's `tools`.
    for call in (*called, *(call for call in run.calls if not call.is_plain)):
        specs.setdefault(call.name, ToolSpec(call.name, "", _OPEN))
    return tuple(
        ToolDef(
            name=name,
            description=spec.description,
            parameters=_OPEN if schema_error(spec.parameters) else spec.parameters or _OPEN,
            answers=_answers([(call, result) for call, result in answered if call.name == name]),
        )
        for name, spec in specs.items()
        if name
    )


def _answered(run: LoopRun, exchange: Exchange) -> Iterator[tuple[Call, Result]]:
    """Clients rewrite and reuse ids, so a result goes to the call that it fits best."""
    calls = [call for call in exchange.reply.calls if call.arguments is not None]
    replayed = list(run.replayed.get(exchange.position, ()))
    for result in run.results.get(exchange.position, ()):
        sent = next((call for call in replayed if call.id == result.call_id), None)
        if sent:
            replayed.remove(sent)
        name = result.name or (sent and sent.name)
        fits = [
            (call.id == result.call_id, bool(sent and call.arguments == sent.arguments), -index)
            for index, call in enumerate(calls)
            if not name or call.name == name
        ]
        if fits:
            yield calls.pop(-max(fits)[-1]), result


def _answers(answered: Sequence[tuple[Call, Result]]) -> tuple[AnswerDef, ...]:
    """A tool that always said the same says that to any arguments."""
    answers = tuple(
        AnswerDef(when=call.arguments, raises=said.content)
        if said.is_error
        else AnswerDef(when=call.arguments, returns=said.content)
        for call, said in answered
    )
    is_constant = len({(said.is_error, said.content) for _, said in answered}) == 1
    return (replace(answers[0], when=None),) if is_constant else answers


def _fits(arguments: JSONObject, schema: JSONObject) -> bool:
    tamed = json.loads(json.dumps(schema), object_hook=_tamed)
    return schema == _OPEN or misfit(arguments, tamed) is None


def _tamed(schema: JSONObject) -> JSONObject:
    """`schema` without the patterns that could hang, since a match cannot be given a deadline."""
    if _MAY_BACKTRACK.search(as_text(schema.get("pattern"))):
        del schema["pattern"]
    if any(map(_MAY_BACKTRACK.search, as_object(schema.get("patternProperties")))):
        schema["patternProperties"] = {"^": True}
    return schema


def attempt_of(exchange: Exchange) -> Attempt:
    """An exchange that has been given no dialect is taken for no turn."""
    sent = exchange.request_body
    request = RecordedRequest(
        method=exchange.method,
        url=exchange.url,
        headers=_sendable(exchange.request_headers),
        body=None if sent is None else sent.decode(errors="surrogateescape"),
    )
    chunks, delays = _writes(exchange)
    return Attempt(
        request=None if request == RecordedRequest() else request,
        body=exchange.body.decode(errors="surrogateescape"),
        # Browsers record a request that got no response with a status of 0.
        status=exchange.status if 200 <= exchange.status <= 599 else 502,
        headers=_sendable(exchange.headers),
        chunks=" ".join(map(str, chunks)),
        delays=" ".join(f"{delay * 1000:.1f}".removesuffix(".0") for delay in delays),
        ending=exchange.ending,
        side=exchange.dialect is None,
    )


def is_verbatim(cassette: Cassette) -> bool:
    """Whether each attempt's `body` is exactly what goes on the wire, as in a recording."""
    return all(
        attempt.body is not None and attempt.truncate is None and attempt.endless is None
        for attempt in cassette.attempts
    )


def to_traffic(cassette: Cassette) -> list[Exchange]:
    """The exchanges of a cassette whose attempts all have a `body`."""
    if not is_verbatim(cassette):
        raise LoopcheckError(f"{cassette.id or 'the cassette'} is not a recording")
    return list(map(_exchange_of, cassette.attempts))


def _exchange_of(attempt: Attempt) -> Exchange:
    request = attempt.request or RecordedRequest()
    return Exchange(
        body=to_bytes(attempt.body or ""),
        status=attempt.status,
        headers={name.lower(): value for name, value in attempt.headers.items()},
        chunks=tuple(map(int, attempt.chunks.split())),
        delays=tuple(float(delay) / 1000 for delay in attempt.delays.split()),
        ending=attempt.ending,
        method=request.method,
        url=request.url,
        request_headers={name.lower(): value for name, value in request.headers.items()},
        request_body=None if request.body is None else to_bytes(request.body),
    )


def _writes(exchange: Exchange) -> tuple[list[int], list[float]]:
    """Lengths above zero that add up to the body, and their delays where all are known."""
    if not exchange.chunks:
        return [], []
    size = len(exchange.body)
    ends = [0, *(min(end, size) for end in accumulate(exchange.chunks[:-1])), size]
    lengths = [end - start for start, end in pairwise(ends)]
    delays = exchange.delays if len(exchange.delays) == len(lengths) else ()
    return list(filter(None, lengths)), [max(delay, 0) for delay in compress(delays, lengths)]


def _sendable(headers: dict[str, str]) -> dict[str, str]:
    lasting = without(headers, *_TRANSFER_HEADERS)
    return {name: value for name, value in lasting.items() if is_legal_header(name, value)}
