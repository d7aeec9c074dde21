"""Judges a live provider's exchanges, from their requests and responses alone."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from loopcheck.data.conversation import thoughts_in
from loopcheck.data.findings import Finding, checks_in, rule
from loopcheck.data.jsontext import dumps
from loopcheck.data.transcript import Exchange
from loopcheck.rules.provider import replies
from loopcheck.rules.provider.replies import described

# Statuses that speak of the account or the load, not of the request.
NOT_NOW = (401, 402, 403, 408, 429)
# Any other stream fault trips a client that trusts the specification, so here it is an error.
_TOLERATED = ("stream.field-missing", "stream.event-missing", "stream.after-end")
# How servers report, properly, that the model wrote a call that they could not parse.
_MODEL_FAILED = re.compile("MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL|tool_use_failed")
_WORDS_A_TOKEN = 2  # more than any tokenizer packs


def excuse(exchange: Exchange) -> str:
    """Why `exchange` shows nothing about the protocol; empty where it can be judged."""
    error = exchange.reply.error or ""
    if exchange.status in NOT_NOW:
        return f"the server would not answer: {error}"
    if exchange.status < 500 and _MODEL_FAILED.search(error):
        return f"the server reports that the model wrote a bad call: {error}"
    return ""


def judge(exchange: Exchange, refusal: str | None = "provider.rejected") -> list[Finding]:
    """`refusal` is the rule that turning the request down breaks, if there is one."""
    if exchange.status >= 300:
        return list(_status(exchange, refusal))
    findings = list(_connection(exchange))
    if exchange.status:  # a request that was never answered has none
        findings += [*_stream_faults(exchange, may_refuse=refusal is None), *_length(exchange)]
    if not exchange.failed:
        findings += (finding for check in checks_in(replies) for finding in check(exchange))
    return findings


@rule(
    "provider.server-error",
    "the status is 500 or above",
    why="Clients take a 5xx for a passing outage, and keep retrying a request that cannot work.",
    fix="Check the request before you use it, and answer a bad one with a 400 that says why.",
)
@rule(
    "provider.rejected",
    "a valid request is turned down or redirected",
    why="A client that follows the dialect cannot use the server.",
    fix="Accept the request. If you refuse an option on purpose, record that in a baseline.",
)
@rule(
    "provider.replay-rejected",
    "the provider turns down its own output when it is sent back",
    why="Every loop sends the reply back with its results, so none gets past its first call.",
    fix="Accept every id, name and reasoning field that you send.",
)
def _status(exchange: Exchange, refusal: str | None) -> Iterator[Finding]:
    status = exchange.status
    if status >= 500:
        yield described("provider.server-error", exchange.reply.error or "")
    elif status < 400:
        yield described("provider.rejected", f"HTTP {status}, and redirects are not followed")
    elif refusal:
        yield described(refusal, exchange.reply.error or "")


@rule(
    "provider.dropped",
    "the connection breaks before the response is over",
    why="The client is left with a part of the reply, and no word on what went wrong.",
    fix="Report a failure in an error event, and then end the response properly.",
)
@rule(
    "provider.unfinished",
    "the response does not end",
    why="The client waits until its own deadline, or for ever if it has none.",
    fix="Send the end marker and end the response as soon as the model stops.",
)
def _connection(exchange: Exchange) -> Iterator[Finding]:
    if failure := exchange.failure:
        is_endless = failure.kind in ("timeout", "too-long")
        yield described("provider.unfinished" if is_endless else "provider.dropped", failure.words)


def _stream_faults(exchange: Exchange, *, may_refuse: bool) -> Iterator[Finding]:
    reply = exchange.reply
    explained: set[str] = set()
    if exchange.failure:
        explained |= {"stream.cut", "stream.call-cut", "stream.empty"}
    if reply.finish in ("length", "filtered"):  # the client is told, whatever the cut left behind
        explained |= {"stream.call-cut", "stream.call-nameless", "stream.leaked-markup"}
    if reply.error is not None:
        explained |= {"stream.call-cut", *(["stream.provider-error"] if may_refuse else [])}
    for finding in reply.findings:
        if finding.rule not in explained:
            yield finding if finding.rule in _TOLERATED else replace(finding, severity="error")


@rule(
    "provider.limit-ignored",
    "the reply is far longer than the token limit",
    why="The limit is the client's only hold on what a reply costs and how long it takes.",
    fix="Stop at the limit, under each name that the dialect has for it.",
)
def _length(exchange: Exchange) -> Iterator[Finding]:
    limit = exchange.request.max_tokens or 0
    if (words := len(_visible_output(exchange).split())) > _WORDS_A_TOKEN * limit:
        yield described("provider.limit-ignored", f"{words:,} words under a limit of {limit:,}")


@rule(
    "provider.stream-differs",
    "streaming changes which calls come back",
    why="A loop that works in one mode fails in the other. To rule out chance, each mode must "
    "give one answer of its own four times running.",
    fix="Parse the model's output with the same code in both modes.",
)
def modes_differ(streamed: str, whole: str, times: int) -> Finding:
    detail = f"{streamed} streamed and {whole} not, {times} times in a row"
    return described("provider.stream-differs", detail)


@rule(
    "provider.mixed",
    "a reply holds a part of another request that ran beside it",
    why="One user's data reaches another, and a tool runs on a stranger's arguments.",
    fix="Give each request its own parser and buffers.",
)
def check_mixing(exchange: Exchange, own: str, codes: Sequence[str]) -> Iterator[Finding]:
    """Each of the requests that ran together held one of `codes`."""
    if others := [code for code in codes if code != own and code in output(exchange)]:
        yield described("provider.mixed", f"asked about {own}, it names {others[0]}")


def output(exchange: Exchange) -> str:
    """All that the model wrote: reasoning, text and calls."""
    thoughts = [part.text for part in thoughts_in(exchange.reply.parts)]
    return " ".join([*thoughts, _visible_output(exchange)])


def _visible_output(exchange: Exchange) -> str:
    calls = (f"{c.name} {c.raw or dumps(c.arguments or {})}" for c in exchange.reply.calls)
    return " ".join([exchange.reply.text, *calls])
