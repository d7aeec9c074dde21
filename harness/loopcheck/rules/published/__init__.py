"""Holds a provider's response to its vendor's published schema: fields, types, values and order."""

from collections.abc import Iterable, Iterator, Sequence

from loopcheck.data.findings import Finding, rule
from loopcheck.data.jsontext import object_or_none
from loopcheck.data.transcript import Exchange
from loopcheck.rules.provider import described
from loopcheck.rules.published.order import ORDERS, NumberedEvent
from loopcheck.rules.published.tables import SHAPES
from loopcheck.rules.published.walk import Departure, departures
from loopcheck.wire import Frame, framing_of
from loopcheck.wire.reader import DONE

# The stream rules that report a fault in each field, by how their names begin.
_REPORTED_BY = {
    "id": ("id-missing",),
    "call_id": ("id-missing",),
    "name": ("call-nameless",),
    "type": ("type-missing",),
    "index": ("index-missing",),
    "function": ("call-nameless",),
    "delta": ("arguments-not-text",),
    **dict.fromkeys(("arguments", "partial_json", "input", "args"), ("arguments-",)),
    "finish_reason": ("finish-",),
    "stop_reason": ("finish-",),
    "status": ("finish-",),
    "start": ("index-reused", "unknown-block"),
}


@rule(
    "provider.schema",
    "a field that clients rely on is missing, or is not what the published schema says",
    why="The vendor's own SDK, or a client that validates replies, raises or loses the reply.",
    fix="Send the field with the type and the values that the vendor's API reference gives.",
    since=3,
)
@rule(
    "provider.schema-minor",
    "the response is off the published schema, in a way that most clients overlook",
    why="A client with strict types, as in Rust, Go or Java, may refuse the whole reply.",
    fix="Send every field that the vendor's API reference requires, and close all that you open.",
    severity="warning",
    since=3,
)
@rule(
    "provider.event-order",
    "events do not come in the published order, or under their published names",
    why="The vendor's SDK builds the reply step by step, and raises or drops what is out of place.",
    fix="Open the reply, then each block at the next index, and send a block's deltas between its "
    "start and its stop.",
    since=3,
)
def check_published(exchange: Exchange) -> Iterator[Finding]:
    """One finding a rule, without what a stream rule reports. A failure has no schema to keep."""
    if exchange.failed or not (shapes := SHAPES.get(exchange.dialect_name)):
        return
    events, told = list(_events(exchange.body)), exchange.reply.findings
    body = object_or_none(exchange.body) if not events else None
    fields = list(departures(shapes, "body", body)) if body else []
    for event in events:
        path = f"{event.kind}: " if event.kind else ""
        found = departures(shapes, "event", event.data, path)
        fields += (each._replace(event=event.number) for each in found)
    in_order = ORDERS.get(exchange.dialect_name)
    fields, order = _untold(fields, told), _untold(in_order(events) if in_order else (), told)
    yield from _finding("provider.schema", [each for each in fields if each.vital])
    yield from _finding("provider.event-order", [each for each in order if each.vital])
    yield from _finding("provider.schema-minor", [e for e in fields + order if not e.vital])


def _events(body: bytes) -> Iterator[NumberedEvent]:
    if framing := framing_of(body):
        decoder = framing.decoder()
        frames = (each for each in decoder.feed(body) + decoder.close() if isinstance(each, Frame))
        for number, frame in enumerate(frames, 1):
            if frame.data.strip() == DONE.encode():
                return
            if (data := object_or_none(frame.data)) and "ping" not in (
                frame.name,
                data.get("type"),
            ):
                yield NumberedEvent(number, frame.name or "", data)


def _untold(found: Iterable[Departure], told: Sequence[Finding]) -> list[Departure]:
    """A stream rule gives only the first place of a fault, so the same words go everywhere."""
    found = list(found)
    known = {each.words for each in found if any(_tells(finding, each) for finding in told)}
    return [each for each in found if each.words not in known]


def _tells(finding: Finding, departure: Departure) -> bool:
    name, field = finding.rule.removeprefix("stream."), departure.field
    if name in ("odd-shape", "damaged-event"):
        is_of_a_type = departure.vital or ", not " in departure.words
        return is_of_a_type and (finding.event or 0) == departure.event
    if name == "field-missing":
        return field in finding.detail.split()
    if name == "event-missing":
        return finding.detail == ("output_item.added" if field == "start" else field)
    return name.startswith(_REPORTED_BY.get(field, ()))


def _finding(id: str, found: Sequence[Departure]) -> Iterator[Finding]:
    # A field that many kinds of event lack is named once, with the first of them.
    first: dict[str, Departure] = {}
    for each in found:
        first.setdefault(each.words.rpartition(": ")[2], each)
    lacks: dict[str, list[str]] = {}  # by place; any other departure stands alone
    for each in first.values():
        place = each.words.removesuffix(f"{each.field} is missing")
        lacks.setdefault(place, []).extend([each.field] if place != each.words else [])
    named = (
        f"{place.rstrip('.: ') or 'it'} lacks {', '.join(fields)}" if fields else place
        for place, fields in lacks.items()
    )
    if found:
        yield described(id, "; ".join(named), found[0].event or None)
