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
# No stream rule reports these: they are legal, or do not show in the body of one response.
_WITHOUT_A_RULE = {
    # The response as a whole
    "error-status": "the request is answered with an HTTP error",
    "rate-limited": "an HTTP error asks for a wait before the next attempt",
    "endless": "the stream goes on, or stalls, for ever",
    "held-open": "the body stays open after the end marker",
    "json-body": "one JSON body answers a request for a stream",
    "gzip": "the response is compressed",
    # Bytes and lines
    "uneven-writes": "a write holds part of an event, or several events",
    "split-characters": "a write ends inside a character",
    "line-ends": "lines end in CR or CR LF",
    "line-separators": "the data holds a character that only Unicode takes for a line end",
    "line-spacing": "a field has no space after its colon, or is padded with spaces",
    "comments": "a comment, or a field other than `data`, comes between events",
    "last-event-unterminated": "no blank line follows the last event",
    # Events
    "unknown-event": "a ping, or an event that the dialect does not define, comes in the stream",
    "empty-chunk": "a chunk has no choice or no delta, as when it reports usage or a filter",
    "shared-chunk": "one chunk holds what usually comes in several",
    "null-fields": "a delta has null or empty fields that say nothing",
    "uneven-deltas": "deltas are empty, equal, or end at awkward places",
    "output-missing": "the final event does not list what was streamed",
    # Text
    "content-list": "content is a list of typed blocks, where text is usual",
    "text-blocks": "the text comes in several blocks, or in a blank one",
    "reasoning": "the turn has reasoning or a signature, which may have to be sent back",
    "refusal": "the model declines, or a filter stops the answer",
    "token-limit": "the token limit ends the answer",
    "unmarked-call": "the text holds a call that nothing marks as one for certain",
    # Calls
    "interleaved": "the fragments of parallel calls alternate",
    "id-late": "a call's id comes after its first fragment",
    "id-reused": "a call has the id of one in an earlier turn",
    "id-long": "a call's id is longer than some servers take back",
    "calls-without-ids": "calls have no id, in a dialect that allows it",
    "empty-tool-input": "a call without arguments sends none, in a dialect that allows it",
    "arguments-in-end": "the arguments come only in the closing events",
    "arguments-by-path": "the arguments come as values at JSON paths",
    "arguments-altered": "the server has changed characters inside valid arguments",
    "json-respelt": "arguments are indented, or spelt with escapes",
    "big-integer": "an argument is an integer past 2^53",
    "large-arguments": "a call's arguments take tens of kilobytes or more",
    "many-calls": "a turn has more than ten calls",
    "same-call-twice": "the model makes the same call twice, on purpose",
    "server-tool": "the provider runs a tool of its own, and may pause the turn for it",
    "undeclared-call": "the model calls a tool that is not on offer",
    "calls-forever": "the model never stops calling tools",
    "tool-raises": "the model calls a tool that raises",
}

FAULTS = {
    name: Fault(name, text) for name, text in (UNUSABLE | RECOVERABLE | _WITHOUT_A_RULE).items()
}
