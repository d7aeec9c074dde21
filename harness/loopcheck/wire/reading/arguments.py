"""Decides what the text of a call's arguments means. A repair never touches valid JSON."""

import json
import re
from typing import NamedTuple

from loopcheck.data import jsontext, limits
from loopcheck.data.jsontext import JSONObject
from loopcheck.wire.shapes import too_deep

_SPACE = re.compile(r"[ \t\r\n]*")
_skip_value = json.JSONDecoder().raw_decode


class Settled(NamedTuple):
    arguments: JSONObject | None
    fault: str | None = None  # the stream rule that the text breaks


def settle(text: str, cumulative: str | None = None) -> Settled:
    """Read `text`. `cumulative` is its last fragment, if each one began with the one before."""
    try:
        settled = _settle(text, cumulative)
    except RecursionError:
        return Settled(None, "arguments-too-deep")
    if text.count("{") + text.count("[") > limits.NESTING and too_deep(settled.arguments):
        return Settled(None, "arguments-too-deep")
    return settled


def _settle(text: str, cumulative: str | None) -> Settled:
    if text.strip() in ("", "null"):
        return Settled({}, "arguments-empty")
    value = jsontext.parse_or_none(text)
    if isinstance(value, dict):
        return Settled(value)
    if isinstance(value, str) and (inner := jsontext.object_or_none(value)) is not None:
        return Settled(inner, "arguments-double-encoded")
    if objects := _joined_objects(text):
        first, *others = objects
        if not first and any(others):
            first, *others = others
            fault = "arguments-placeholder"
        else:
            fault = "arguments-resent"
        if not too_deep(first) and all(jsontext.same(first, other) for other in others):
            return Settled(first, fault)
    elif cumulative and (last := jsontext.object_or_none(cumulative)) is not None:
        return Settled(last, "arguments-cumulative")
    return Settled(None, "arguments-truncated" if _stops_early(text) else "arguments-invalid")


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
    objects = []
    end = 0
    while (start := _after_space(text, end)) < len(text):
        try:
            _, end = _skip_value(text, start)
        except ValueError:
            return []
        if (value := jsontext.object_or_none(text[start:end])) is None:
            return []
        objects.append(value)
    return objects


def _after_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start
