"""Builds a call's arguments from Vertex AI's `partialArgs`: values, each at a JSON path."""

import re
from io import StringIO
from itertools import pairwise

from loopcheck.data import limits
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.shapes import as_text

_STEP = re.compile(r"""\.([^.\[]+)|\[(\d{1,9})\]|\['([^']*)'\]|\["([^"]*)"\]""")


def put(arguments: JSONObject, entry: JSONObject) -> None:
    """Add one entry. Raises ValueError where its path does not fit what is there."""
    steps = _steps(as_text(entry.get("jsonPath")))
    node: JSON = arguments
    for step, following in pairwise(steps):
        node = _child(node, step, [] if isinstance(following, int) else {})
    if isinstance(text := entry.get("stringValue"), str):
        buffer = _child(node, steps[-1], StringIO())
        if not isinstance(buffer, StringIO):
            raise ValueError("a string is added to another kind of value")
        buffer.write(text)
    elif entry.keys() & {"numberValue", "boolValue", "nullValue"}:
        _child(node, steps[-1], None)
        node[steps[-1]] = entry.get("numberValue", entry.get("boolValue"))


def finished(value: JSON) -> JSON:
    """`value` with each string that was being joined made whole."""
    if isinstance(value, dict):
        return {key: finished(item) for key, item in value.items()}
    if isinstance(value, list):
        return [finished(item) for item in value]
    return value.getvalue() if isinstance(value, StringIO) else value


def _steps(path: str) -> list[str | int]:
    rest = path[1:] if path.startswith("$") else f".{path}"
    found = list(_STEP.finditer(rest))
    if not 0 < len(found) <= limits.NESTING or "".join(step[0] for step in found) != rest:
        raise ValueError("the path is unreadable")
    return [int(step[2]) if step[2] else step[1] or step[3] or step[4] or "" for step in found]


def _child(node: JSON, step: str | int, default: JSON) -> JSON:
    if isinstance(node, dict) and isinstance(step, str):
        return node.setdefault(step, default)
    if not (isinstance(node, list) and isinstance(step, int) and step <= len(node)):
        raise ValueError("the path leaves a gap, or leads through another kind of value")
    if step == len(node):
        node.append(default)
    return node[step]
