"""The provider rules. One exchange is judged from its request and its response alone."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from loopcheck.data.display import clip, count, printable, show
from loopcheck.data.exchange import Exchange
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSON
from loopcheck.recorder.capture import NO_RESPONSE
from loopcheck.runner.probe.exchange import visible_output
from loopcheck.wire import is_stream

PROVIDER_RULES = {
    "provider.server-error": "the status is 500 or above",
    "provider.rejected": "a valid request is turned down or redirected",
    "provider.replay-rejected": "the provider turns down its own output when it is sent back",
    "provider.dropped": "the connection breaks before the response is over",
    "provider.unfinished": "the response does not end",
    "provider.stream-ignored": "the response is a stream when none was asked for, or the reverse",
    "provider.content-type": "a stream is not marked as `text/event-stream`",
    "provider.tool-choice-ignored": "the reply goes against `tool_choice`",
    "provider.parallel-ignored": "the reply has several calls, although parallel calls are off",
    "provider.unknown-tool": "a call names a tool that is not on offer",
    "provider.id-reused": "a call has the id of an earlier call in the conversation",
    "provider.limit-ignored": "the reply is far longer than the token limit",
    "provider.cut-unmarked": "the token limit cut the reply, yet it is marked as finished",
    "provider.garbled": "arguments hold text that was decoded in the wrong way",
    "provider.stream-differs": "streaming changes which calls come back",
    "provider.mixed": "a reply holds a part of another request that ran beside it",
}

# Any other stream fault trips a client that trusts the specification, so here it is an error.
TOLERATED = ("stream.field-missing", "stream.event-missing", "stream.after-end")
# Statuses that speak of the account or the load, not of the request.
NOT_NOW = (401, 402, 403, 408, 429)

# How servers report, properly, that the model wrote a call that they could not parse.
_MODEL_FAILED = re.compile("MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL|tool_use_failed")
_WORDS_A_TOKEN = 2  # more than any tokenizer packs
_MISREAD_UTF8 = re.compile("[\xc2-\xf4][^\x00-\x7f]+")


def fault(rule: str, detail: str = "") -> Finding:
    description = PROVIDER_RULES[rule].replace("`", "")
    message = ": ".join(filter(None, (description, clip(detail, 400))))
    return Finding(rule, "error", printable(message))


def excuse(exchange: Exchange) -> str:
    """Why `exchange` shows nothing about the protocol; empty where it can be judged."""
    error = exchange.reply.error or ""
    if exchange.status in NOT_NOW:
        return f"the server would not answer: {error}"
    if exchange.status < 500 and _MODEL_FAILED.search(error):
        return f"the server reports that the model wrote a bad call: {error}"
    return ""


def judge(exchange: Exchange, refusal: str | None = "provider.rejected") -> list[Finding]:
    """The faults of `exchange`. `refusal` is the rule that turning the request down breaks."""
    status, failure = exchange.status, exchange.failure
    if status >= 500:
        return [fault("provider.server-error", exchange.reply.error or "")]
    if status >= 400:
        return [fault(refusal, exchange.reply.error or "")] if refusal else []
    if status >= 300:
        return [fault("provider.rejected", f"HTTP {status}, and redirects are not followed")]
    findings = []
    if failure:
        is_endless = failure.kind in ("timeout", "too-long")
        rule = "provider.unfinished" if is_endless else "provider.dropped"
        findings.append(fault(rule, failure.words))
    if status != NO_RESPONSE:
        findings += _stream_faults(exchange, may_refuse=refusal is None)
        findings += _limit(exchange)
    if not exchange.failed:
        for check in (_delivery, _tool_choice, _calls, _encoding):
            findings += check(exchange)
    return findings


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
            yield finding if finding.rule in TOLERATED else replace(finding, severity="error")


def _delivery(exchange: Exchange) -> Iterator[Finding]:
    streamed = is_stream(exchange.body)
    content_type = exchange.headers.get("content-type", "")
    if streamed != exchange.request.stream:
        yield fault("provider.stream-ignored", f"it is {'a stream' if streamed else 'one body'}")
    elif streamed and not content_type.lower().startswith("text/event-stream"):
        yield fault("provider.content-type", f"it is {show(content_type)}")


def _tool_choice(exchange: Exchange) -> Iterator[Finding]:
    choice, reply = exchange.request.tool_choice, exchange.reply
    if choice is None or choice.mode == "auto":
        return
    names = [call.name for call in reply.calls if call.name]
    if choice.mode == "none":
        wanted, ignored = "no call", bool(names)
    else:
        wanted = f"a call to {choice.name or 'any tool'}"
        # A cut reply may not have got as far as its call, nor as far as the end of a name.
        is_cut = reply.finish in ("length", "filtered")
        others = [name for name in names if choice.name and name != choice.name]
        ignored = any(not (is_cut and f"{choice.name}".startswith(name)) for name in others)
        ignored = ignored or not (reply.calls or is_cut)
    if ignored:
        got = ", ".join(names) or "no call"
        yield fault("provider.tool-choice-ignored", f"it asks for {wanted}, and got {got}")


def _calls(exchange: Exchange) -> Iterator[Finding]:
    request, calls = exchange.request, exchange.reply.calls
    if request.parallel_calls is False and len(calls) > 1:
        yield fault("provider.parallel-ignored", count(len(calls), "call"))
    offered = {tool.name for tool in request.tools}
    earlier = {call.id for message in request.messages for call in message.calls}
    for call in calls:
        if call.arguments is not None and call.name not in offered:
            yield fault("provider.unknown-tool", show(call.name))
        if call.id and call.id in earlier:
            yield fault("provider.id-reused", show(call.id))


def _limit(exchange: Exchange) -> Iterator[Finding]:
    limit, reply = exchange.request.max_tokens or 0, exchange.reply
    if (words := len(visible_output(exchange).split())) > _WORDS_A_TOKEN * limit:
        yield fault("provider.limit-ignored", f"{words:,} words under a limit of {limit:,}")
    if exchange.failed or reply.finish not in ("stop", "calls"):
        return
    # A reply may happen to end on its last token, so it must also break off visibly.
    if reply.calls:
        breaks_off = any(each.rule == "stream.arguments-truncated" for each in reply.findings)
    else:
        breaks_off = reply.text.rstrip()[-1:].isalnum() or reply.text.rstrip().endswith(",")
    if breaks_off and reply.usage.output_tokens == limit:
        yield fault("provider.cut-unmarked", f"it breaks off after all its {limit:,} tokens")


def _encoding(exchange: Exchange) -> Iterator[Finding]:
    """Only text that the request spelt out counts: the model did not choose to write it so."""
    asked = "".join(message.text for message in exchange.request.messages)
    for text in _strings([call.arguments for call in exchange.reply.calls]):
        # A model can write a broken byte too, but hardly one for every character beyond ASCII.
        rest = re.split("\ufffd+", text)
        all_lost = len(rest) > 2 and "".join(rest).isascii()
        misread = text not in asked and any(meant in asked for meant in _repairs(text))
        if misread or (all_lost and not asked.isascii() and "\ufffd" not in asked):
            yield fault("provider.garbled", show(text, 80))


def _repairs(text: str) -> Iterator[str]:
    """What the runs of `text` are, if UTF-8 was read as a one-byte encoding."""
    for run in _MISREAD_UTF8.findall(text):
        for encoding in ("latin-1", "cp1252"):
            with suppress(UnicodeError):
                yield run.encode(encoding).decode()


def _strings(value: JSON) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
