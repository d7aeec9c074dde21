"""What `loopcheck inspect` finds in a file: each exchange's calls, text and faults."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from loopcheck import wire
from loopcheck.cassette.schema import Cassette
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.exchange import Exchange
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.names import DialectName, Ending
from loopcheck.data.reply import Reply
from loopcheck.files.reading import naming
from loopcheck.profiles import get_profile, profile_for_url
from loopcheck.rules.requests import check_request
from loopcheck.traffic.conversations import read_exchanges
from loopcheck.traffic.redaction.redactor import Redactor
from loopcheck.traffic.sources import dialect_for, read_source, traffic_of


class InspectedCall(msgspec.Struct, frozen=True):
    id: str | None
    name: str
    arguments: JSONObject | None  # None where the call must not run
    problem: str | None  # why not


class InspectedTurn(msgspec.Struct, frozen=True, kw_only=True):
    """One exchange. One that is no turn, such as a token request, has no dialect."""

    position: int
    dialect: DialectName | None = None
    method: str
    url: str
    status: int | None  # None where the file holds only a body
    streamed: bool
    ending: Ending
    profile: str | None = None  # that its request was held to
    text: str = ""
    calls: tuple[InspectedCall, ...] = ()
    finish: str | None = None
    error: str | None = None  # the provider's own report of a failure
    findings: tuple[Finding, ...] = ()


class Inspection(msgspec.Struct, frozen=True):
    turns: tuple[InspectedTurn, ...]

    def count(self, severity: str) -> int:
        return sum(found.severity == severity for turn in self.turns for found in turn.findings)


def inspect_file(
    path: Path, dialect: DialectName | None = None, profile: str | None = None
) -> Inspection:
    """`dialect` and `profile` replace the detected dialect and the recorded host's profile."""
    with naming(path):
        source = read_source(path)
        if isinstance(source, Cassette):
            traffic = traffic_of(source, dialect)
            if not source.expect.derived or len(source.dialects) == 1:
                dialect = dialect or dialect_for(source)
        else:
            traffic = Redactor().apply_all(source)
        exchanges = read_exchanges(traffic, dialect)
        if not any(each.url or each.headers for each in traffic) and not exchanges:
            raise LoopcheckError("the stream is in no dialect that loopcheck knows; try --dialect")
        return Inspection(tuple(_turns(traffic, exchanges, profile)))


def _turns(
    traffic: Sequence[Exchange], exchanges: dict[int, Exchange], profile: str | None
) -> Iterator[InspectedTurn]:
    issued: dict[DialectName, list[Reply]] = {}
    for position, recorded in enumerate(traffic):
        has_head = recorded.url or recorded.headers or recorded.status != 200
        turn = InspectedTurn(
            position=position,
            method=recorded.method,
            url=recorded.url,
            status=recorded.status if has_head else None,
            streamed=wire.is_stream(recorded.body),
            ending=recorded.ending,
        )
        if (exchange := exchanges.get(position)) is None:
            yield turn
            continue
        reply, earlier = exchange.reply, issued.setdefault(exchange.dialect_name, [])
        held_to, findings = _judge_request(exchange, profile, earlier)
        earlier.append(reply)
        yield replace(
            turn,
            dialect=exchange.dialect_name,
            profile=held_to,
            text=reply.text,
            calls=tuple(InspectedCall(c.id, c.name, c.arguments, c.problem) for c in reply.calls),
            finish="paused" if exchange.paused else reply.finish,
            error=reply.error,
            findings=(*findings, *reply.findings),
        )


def _judge_request(
    exchange: Exchange, chosen: str | None, issued: Sequence[Reply]
) -> tuple[str | None, list[Finding]]:
    """The profile's name and its findings. Of an unknown server, nothing is certain."""
    request, dialect = exchange.request, exchange.dialect_name
    if not exchange.has_request:
        return None, []
    known = (
        get_profile(chosen, dialect)
        if chosen
        else profile_for_url(exchange.url, dialect, request.model)
    )
    if known:
        return known.name, check_request(request, known, issued)
    findings = check_request(request, get_profile("default", dialect), issued)
    return "default", [replace(finding, severity="warning") for finding in findings]
