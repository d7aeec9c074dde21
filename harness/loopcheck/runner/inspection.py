"""Reads each exchange of a file and checks it, for `loopcheck inspect`."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from loopcheck.cassette.schema import Cassette
from loopcheck.data.conversation import Reply
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import Finding
from loopcheck.data.names import DialectName
from loopcheck.data.transcript import Exchange
from loopcheck.files import naming
from loopcheck.profiles import get_profile, profile_for_url
from loopcheck.rules.requests import check_request
from loopcheck.traffic.conversations import with_dialects
from loopcheck.traffic.redaction import Redactor
from loopcheck.traffic.sources import dialect_for, read_source, traffic_of


class Inspection(NamedTuple):
    exchange: Exchange
    profile: str | None  # that its request was held to
    findings: list[Finding]


def inspect_file(
    path: Path, dialect: DialectName | None = None, profile: str | None = None
) -> list[Inspection]:
    """`dialect` and `profile` replace the detected dialect and the recorded host's profile."""
    with naming(path):
        source = read_source(path)
        if isinstance(source, Cassette):
            traffic = traffic_of(source, dialect)
            if not source.expect.derived or len(source.dialects) == 1:
                dialect = dialect or dialect_for(source)
        else:
            traffic = Redactor().apply_all(source)
        traffic = with_dialects(traffic, dialect)
        if not any(each.url or each.headers or each.dialect for each in traffic):
            raise LoopcheckError("the stream is in no dialect that loopcheck knows; try --dialect")
        issued: dict[object, list[Reply]] = {each.dialect: [] for each in traffic}
        return [_inspect(exchange, profile, issued[exchange.dialect]) for exchange in traffic]


def _inspect(exchange: Exchange, chosen: str | None, issued: list[Reply]) -> Inspection:
    """`issued` holds the earlier replies in the exchange's dialect, and gains this one."""
    findings, name = [], None
    if exchange.has_request:
        request, dialect = exchange.request, exchange.dialect_name
        of_host = profile_for_url(exchange.url, dialect, request.model)
        profile = of_host if of_host and not chosen else get_profile(chosen or "default", dialect)
        findings, name = check_request(request, profile, issued), profile.name
        if not (chosen or of_host):  # of an unknown server, nothing is certain
            findings = [replace(finding, severity="warning") for finding in findings]
    issued.append(exchange.reply)
    return Inspection(exchange, name, [*findings, *exchange.reply.findings])
