"""What a recorded turn meant, and how far that reading can be trusted."""

from collections.abc import Iterator

from loopcheck.cassette.schema import CallDef, MeansDef
from loopcheck.data.conversation import Call
from loopcheck.data.exchange import Exchange
from loopcheck.data.jsontext import canonical
from loopcheck.data.names import Tier
from loopcheck.traffic.conversations import RecordedTurn


def meaning_of(exchange: Exchange) -> MeansDef:
    reply = exchange.reply
    calls = tuple(
        CallDef(
            name=call.name,
            arguments=call.arguments or {},
            id=call.id,
            run="never" if call.arguments is None else None,
        )
        for call in reply.calls
    )
    cut = reply.finish == "length" and not calls
    return MeansDef(
        say=reply.text, calls=calls, fails=exchange.failed, token_limit=cut, paused=exchange.paused
    )


def doubts(turn: RecordedTurn) -> Iterator[tuple[Tier, str]]:
    """Each reason why the turn is not `spec`, with the tier that it calls for."""
    for exchange in turn.attempts:
        reply, status, ending = exchange.reply, exchange.status, exchange.ending
        if exchange.failed:
            yield "hostile", f"status {status}" if status >= 300 else "a turn that fails"
        if reply.finish in ("length", "filtered"):
            yield "hostile", "a turn that the provider stops early"
        if any(call.arguments is None for call in reply.calls):
            yield "hostile", "a call that must not run"
        for finding in reply.findings:
            yield "hostile" if finding.severity == "error" else "field", finding.rule
        if ending != "clean":
            yield "field", f"the ending `{ending}`"
    if turn.replayed and _keys(turn.replayed) != _keys(turn.last.reply.calls):
        yield "hostile", "calls that differ from those that the recorded client replayed"


def _keys(calls: list[Call]) -> list[str]:
    return sorted(canonical([call.name, call.arguments or {}]) for call in calls)
