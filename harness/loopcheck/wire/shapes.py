"""Looks into JSON of unknown shape. A value of the wrong type counts as absent."""

from typing import TypeVar

from loopcheck.data import jsontext, limits
from loopcheck.data.jsontext import JSON, JSONObject

T = TypeVar("T")


def as_object(value: JSON) -> JSONObject:
    return value if isinstance(value, dict) else {}


def as_list(value: JSON) -> list[JSON]:
    return value if isinstance(value, list) else []


def as_text(value: JSON) -> str:
    return value if isinstance(value, str) else ""


def only(kind: type[T], value: JSON) -> T | None:
    return value if type(value) is kind else None


def object_at(fields: JSONObject, key: str) -> JSONObject:
    return as_object(fields.get(key))


def text_at(fields: JSON, key: str) -> str:
    return as_text(fields.get(key)) if isinstance(fields, dict) else ""


def joined_text(blocks: JSON, separator: str = "") -> str:
    """The `text` of each block in a list."""
    return separator.join(text_at(block, "text") for block in as_list(blocks))


def total(fields: JSONObject, *keys: str) -> int:
    """The sum of those of `keys` that hold integers."""
    return sum(only(int, fields.get(key)) or 0 for key in keys)


def without(fields: JSONObject, *keys: str) -> JSONObject:
    return {key: value for key, value in fields.items() if key not in keys}


def present(**fields: JSON) -> JSONObject:
    """The fields that are not None."""
    return {key: value for key, value in fields.items() if value is not None}


def too_deep(value: JSON) -> bool:
    """Whether `value` is nested past the limit. Uses no recursion."""
    level = [value]
    for _ in range(limits.NESTING + 1):
        if not (nodes := [node for node in level if isinstance(node, (dict, list))]):
            return False
        level = [child for n in nodes for child in (n.values() if isinstance(n, dict) else n)]
    return True


def json_text(value: JSON) -> str:
    """`value` as JSON text, or an ellipsis where it is too deep to write."""
    return "…" if too_deep(value) else jsontext.dumps(value)
