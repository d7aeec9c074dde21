"""Decides what the text of a call's arguments means. A repair never touches valid JSON."""

import json
import re

from loopcheck.data.jsontext import STRICT, JSONObject, object_or_none, parse_or_none, same
from loopcheck.wire.shapes import too_deep

_NOT_SPACE = re.compile(r"[^ \t\r\n]")

# The arguments, unless the call must not run, and the fault that their text shows.
Parsed = tuple[JSONObject | None, str | None]


def parse_arguments(text: str, cumulative: str | None) -> Parsed:
    """Read `text`. `cumulative` is its last fragment, if each one began with the one before."""
    try:
        arguments, fault = _parse(text, cumulative)
    except RecursionError:
        return None, "arguments-too-deep"
    return (None, "arguments-too-deep") if too_deep(arguments) else (arguments, fault)


def _parse(text: str, cumulative: str | None) -> Parsed:
    if text.strip() in ("", "null"):
        return {}, "arguments-empty"
    value = parse_or_none(text)
    if isinstance(value, dict):
        return value, None
    if isinstance(value, str) and (inner := object_or_none(value)) is not None:
        return inner, "arguments-double-encoded"
    if objects := _joined_objects(text):
        has_placeholder = not objects[0] and any(objects)
        first, *others = objects[1:] if has_placeholder else objects
        if not too_deep(first) and all(same(first, other) for other in others):
            return first, "arguments-placeholder" if has_placeholder else "arguments-resent"
    elif cumulative and (last := object_or_none(cumulative)) is not None:
        return last, "arguments-cumulative"
    return None, "arguments-truncated" if _stops_early(text) else "arguments-invalid"


def _stops_early(text: str) -> bool:
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return error.pos == len(text) or error.msg.startswith("Unterminated string")
    except ValueError:  # an integer with too many digits
        pass
    return False


def _joined_objects(text: str) -> list[JSONObject]:
    """The objects that `text` holds back to back, or none where it holds anything else."""
    values, end = [], 0
    while start := _NOT_SPACE.search(text, end):
        try:
            value, end = STRICT.raw_decode(text, start.start())
        except ValueError:
            return []
        if not isinstance(value, dict):
            return []
        values.append(value)
    return values
