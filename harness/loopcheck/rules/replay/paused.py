"""A paused turn goes back with the calls that the server ran, or the model must start again."""

from collections.abc import Iterable, Iterator

from loopcheck.data import jsontext
from loopcheck.data.conversation import Opaque, Part, Request
from loopcheck.data.display import show
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.reply import Reply
from loopcheck.wire.shapes import as_object, as_text


def lost_server_calls(reply: Reply, request: Request) -> Iterator[Finding]:
    if not reply.paused:
        return  # it was not read to its end, so its last block may be only a start
    sent = _blocks(part for message in request.messages for part in message.parts)
    for (kind, id), block in _blocks(reply.parts).items():
        if (again := sent.get((kind, id))) is None:
            message = f"the paused turn went back without its {show(kind)} block"
            yield Finding("replay.call-lost", "error", message, show(block))
        elif not jsontext.same(again.get("input"), block.get("input")):
            message = "a call that the server ran went back with other arguments"
            yield Finding("replay.arguments-changed", "error", message, show(block), show(again))


def _blocks(parts: Iterable[Part]) -> dict[tuple[str, str], JSONObject]:
    """The server's calls and results by type and id. SDKs add and drop their other fields."""
    blocks = (as_object(part.value) for part in parts if isinstance(part, Opaque))
    return {
        (as_text(block.get("type")), id): block
        for block in blocks
        if (id := as_text(block.get("tool_use_id") or block.get("id")))
    }
