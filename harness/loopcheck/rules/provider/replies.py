"""A provider's reply that arrived whole does what the request asked."""

import re
from collections.abc import Iterator
from contextlib import suppress

from loopcheck.data.findings import RULES, Finding, broken, rule
from loopcheck.data.jsontext import JSON
from loopcheck.data.text import clip, count, printable, show
from loopcheck.data.transcript import Exchange
from loopcheck.wire import framing_of

_MISREAD_UTF8 = re.compile("[\xc2-\xf4][^\x00-\x7f]+")


def described(id: str, detail: str) -> Finding:
    """A finding whose message is the rule's summary, and then `detail`."""
    summary, detail = RULES[id].summary.replace("`", ""), printable(clip(detail, 400))
    return broken(id, f"{summary}: {detail}" if detail else summary, detail=detail)


@rule(
    "provider.cut-unmarked",
    "the token limit cut the reply, yet it is marked as finished",
    why="The client takes half an answer, or half a call, for the whole.",
    fix="Whenever the limit stops the model, give that as the finish reason, also in a call.",
)
def check_cut(exchange: Exchange) -> Iterator[Finding]:
    limit, reply = exchange.request.max_tokens or 0, exchange.reply
    # A reply may happen to end on its last token, so it must also break off visibly.
    if reply.calls:
        breaks_off = any(each.rule == "stream.arguments-truncated" for each in reply.findings)
    else:
        breaks_off = reply.text.rstrip()[-1:].isalnum() or reply.text.rstrip().endswith(",")
    if breaks_off and reply.finish in ("stop", "calls") and reply.usage.output_tokens == limit:
        yield described("provider.cut-unmarked", f"it breaks off after all its {limit:,} tokens")


@rule(
    "provider.stream-ignored",
    "the response is a stream when none was asked for, or the reverse",
    why="The client reads the body in the way that it asked for, and finds nothing or crashes.",
    fix="Stream exactly when the request asks for it, also when it offers tools.",
)
@rule(
    "provider.content-type",
    "a stream is not marked as `text/event-stream`",
    why="Some clients refuse the stream, and proxies hold it back until it ends.",
    fix="Send `Content-Type: text/event-stream` with every stream.",
)
def check_delivery(exchange: Exchange) -> Iterator[Finding]:
    framing = framing_of(exchange.body)
    content_type = exchange.headers.get("content-type", "")
    if bool(framing) != exchange.request.stream:
        came = "a stream" if framing else "one body"
        yield described("provider.stream-ignored", f"it is {came}")
    elif framing and not content_type.lower().startswith(framing.content_type):
        yield described("provider.content-type", f"it is {show(content_type)}")


@rule(
    "provider.tool-choice-ignored",
    "the reply goes against `tool_choice`",
    why="Loops rely on it to get structured output, and to make the model stop calling.",
    fix="Constrain the model to the choice, or refuse a choice that you cannot enforce.",
)
def check_tool_choice(exchange: Exchange) -> Iterator[Finding]:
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
        yield described("provider.tool-choice-ignored", f"it asks for {wanted}, and got {got}")


@rule(
    "provider.parallel-ignored",
    "the reply has several calls, although parallel calls are off",
    why="A loop that switched them off may run only the first, or run dependent steps blindly.",
    fix="End the turn after its first call when the request switches parallel calls off.",
)
@rule(
    "provider.unknown-tool",
    "a call names a tool that is not on offer",
    why="The client has nothing to run, so the turn is wasted or the loop fails.",
    fix="Send the name exactly as it was offered, without your chat template's prefix.",
)
@rule(
    "provider.id-reused",
    "a call has the id of an earlier call in the conversation",
    why="Clients that file results by id skip the call, or give it the earlier result.",
    fix="Make each id at random. Do not count from zero in every reply.",
)
def check_calls(exchange: Exchange) -> Iterator[Finding]:
    request, calls = exchange.request, exchange.reply.calls
    if request.parallel_calls is False and len(calls) > 1:
        yield described("provider.parallel-ignored", count(len(calls), "call"))
    offered, earlier = {tool.name for tool in request.tools}, {call.id for call in request.calls}
    for call in calls:
        if call.arguments is not None and call.name not in offered:
            yield described("provider.unknown-tool", show(call.name))
        if call.id and call.id in earlier:
            yield described("provider.id-reused", show(call.id))


@rule(
    "provider.garbled",
    "arguments hold text that was decoded in the wrong way",
    why="Tools store and search for damaged names and words, and nothing reports an error.",
    fix="Decode tokens as UTF-8, and hold bytes back until they make a whole character.",
)
def check_encoding(exchange: Exchange) -> Iterator[Finding]:
    """Only text that the request spelt out counts: the model did not choose to write it so."""
    asked = "".join(message.text for message in exchange.request.messages)
    for text in _strings([call.arguments for call in exchange.reply.calls]):
        # A model can write a broken byte too, but hardly one for every character beyond ASCII.
        rest = re.split("\ufffd+", text)
        all_lost = len(rest) > 2 and "".join(rest).isascii()
        misread = text not in asked and any(meant in asked for meant in _repairs(text))
        if misread or (all_lost and not asked.isascii() and "\ufffd" not in asked):
            yield described("provider.garbled", show(text, 80))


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
