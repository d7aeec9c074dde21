"""What SDKs and agents need of a stream's events, although loopcheck's readers can do without."""

from collections import Counter
from collections.abc import Iterator

from loopcheck.data.jsontext import JSON, JSONObject, object_or_none
from loopcheck.data.text import count
from loopcheck.data.transcript import Exchange
from loopcheck.wire import get_dialect
from loopcheck.wire.framing import Frame
from loopcheck.wire.shapes import as_list, object_at, text_at


def lapses(exchange: Exchange) -> Iterator[str]:
    """Of a reply that ended well."""
    framing, calls = get_dialect(exchange.dialect_name).framing, exchange.reply.calls
    if not exchange.request.stream or exchange.reply.finish not in ("stop", "calls"):
        return
    frames = [each for each in framing.decoder().feed(exchange.body) if isinstance(each, Frame)]
    named = [(frame.name, object_or_none(frame.data) or {}) for frame in frames]
    events = [event for _, event in named]
    if _of_type(events, "message_start"):
        if any(name != e["type"] for name, e in named if text_at(e, "type").startswith("content_")):
            yield "an event lacks its name, so Anthropic's SDKs skip it"
        starts = _of_type(events, "content_block_start")
        stops = Counter(str(each.get("index")) for each in _of_type(events, "content_block_stop"))
        for start in starts:
            times = stops[str(start.get("index"))]
            if text_at(start.get("content_block"), "type") == "tool_use" and times != 1:
                yield f"a call has {count(times, '`content_block_stop` event')}"
    for ending in _of_type(events, "response.completed"):
        done = [each.get("item") for each in _of_type(events, "response.output_item.done")]
        output = as_list(object_at(ending, "response").get("output"))
        for where, items in (("`output_item.done`", done), ("`response.completed`", output)):
            found, due = _of_type(items, "function_call"), sum(c.kind == "function" for c in calls)
            if len(found) != due:
                yield f"{where} has {count(len(found), 'call')}, and the reply has {due}"
        if exchange.reply.text.strip() and not _of_type(output, "message"):
            yield "`response.completed` lacks the text"


def _of_type(values: list[JSON], kind: str) -> list[JSONObject]:
    return [each for each in values if text_at(each, "type") == kind]
