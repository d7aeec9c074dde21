"""Gives a stream in the framing that its request asks for, where a dialect has several."""

from dataclasses import replace

from msgspec import structs

from loopcheck.cassette.schema import Attempt, EventDef
from loopcheck.data.jsontext import object_or_none
from loopcheck.data.text import to_bytes
from loopcheck.playback.render import as_script
from loopcheck.wire import Dialect


def reframed(attempt: Attempt, dialect: Dialect, path: str) -> tuple[Attempt, Dialect, str]:
    """What to send and what writes it; and why not to judge, if the case's point is lost."""
    if not (framing := dialect.other_framing(path)):
        return attempt, dialect, ""
    usual, writer = dialect.framing, replace(dialect, framing=framing)
    lost = "the case is about server-sent events, and the request asked for a JSON array"
    if attempt.body and attempt.status < 400 and usual.is_stream(body := to_bytes(attempt.body)):
        frames = [each for each in usual.decoder().feed(body) if not isinstance(each, bytes)]
        if not all(events := [object_or_none(frame.data) for frame in frames]):
            return as_script(attempt), writer, lost
        listed = tuple(EventDef(data=each) for each in events)
        return structs.replace(attempt, body=None, events=listed, chunks=""), writer, ""
    if any(each.raw is not None or isinstance(each.data, str) for each in attempt.events or ()):
        return as_script(attempt), writer, lost
    return attempt, writer, "" if attempt.line_end == "lf" else lost
