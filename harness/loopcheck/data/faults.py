"""The named ways in which a stream goes wrong. Cases, rules and generators share these words."""

from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    description: str


# A client cannot safely use the turn, or a call in it.
UNUSABLE = {
    "empty": "the response holds no event",
    "not-a-reply": "the body is neither a stream nor a reply in this dialect",
    "cut": "the body stops before the provider has ended the turn",
    "provider-error": "the provider reports a failure under a successful status",
    "damaged-event": "an event that may have held text or arguments is unreadable",
    "invalid-utf8": "an event is not valid UTF-8",
    "unknown-block": "a delta belongs to a block or item that never started",
    "call-cut": "a call is cut short",
    "call-nameless": "a call has no name",
    "call-ambiguous": "a fragment could belong to more than one call",
    "call-repeated": "a call comes twice with the same id, name and arguments",
    "name-markup": "a call's name holds the model's own call markup",
    "arguments-invalid": "a call's arguments are not one JSON object",
    "arguments-truncated": "a call's arguments stop part-way, yet the turn is marked as finished",
    "arguments-too-deep": "a call's arguments are nested past the limit",
    "arguments-in-text": "a call is empty, and its arguments are in the text as markup",
}
# Off the specification, but the intent can be recovered.
RECOVERABLE = {
    "junk": "an event's data is not JSON, and cannot have been part of the turn",
    "keep-alive-data": "a keep-alive is sent as data, not as a comment",
    "missing-blank-line": "events are not closed by a blank line",
    "odd-shape": "a field has a type that the dialect does not allow",
    "field-missing": "an event lacks a field that the dialect requires",
    "event-missing": "an event that the dialect requires never comes",
    "after-end": "events follow the end marker",
    "end-marker-missing": "the turn has a finish reason but no end marker",
    "finish-missing": "the turn has an end marker but no finish reason",
    "finish-early": "the turn goes on after a finish reason, or has several",
    "finish-mismatch": "the finish reason disagrees with whether the turn has calls",
    "surrogate-split": "a surrogate pair is split over two deltas",
    "surrogate-lone": "the text holds half of a surrogate pair",
    "text-mismatch": "the final text differs from the deltas",
    "leaked-markup": "the text holds the model's own call markup",
    "index-missing": "a fragment of a call has no index",
    "index-irregular": "call indexes are not the integers from 0 up",
    "index-reused": "two calls or blocks share an index",
    "index-drift": "the fragments of one call do not all have the same index",
    "wrong-block": "a delta is of the wrong kind for its block",
    "id-missing": "a call has no id",
    "id-changed": "the fragments of one call or item have different ids",
    "id-duplicate": "two calls share an id",
    "header-repeated": "later fragments of a call repeat its id or name, or send them blank",
    "name-late": "a call's name comes after its first fragment, or in pieces",
    "type-missing": "a call has no type",
    "arguments-empty": "a call's arguments are empty or null, not `{}`",
    "arguments-not-text": "arguments are a JSON value, where the dialect sends JSON text",
    "arguments-double-encoded": "arguments are a JSON string that holds the object",
    "arguments-cumulative": "each fragment repeats all the arguments so far",
    "arguments-resent": "the whole arguments are sent a second time",
    "arguments-placeholder": "a `{}` comes before the real arguments",
    "arguments-in-start": "a block's start holds the arguments, which belong in deltas",
    "arguments-mismatch": "the final arguments differ from the deltas",
}

FAULTS = {name: Fault(name, text) for name, text in (UNUSABLE | RECOVERABLE).items()}
