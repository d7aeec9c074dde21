"""Looks into JSON of unknown shape. A value of the wrong type counts as absent."""

from loopcheck.data import jsontext, limits
from loopcheck.data.jsontext import JSON, JSONObject

_CONTAINERS = (dict, list)


def as_object(value: JSON) -> JSONObject:
    return value if isinstance(value, dict) else {}


def as_list(value: JSON) -> list[JSON]:
    return value if isinstance(value, list) else []


def as_text(value: JSON) -> str:
    return value if isinstance(value, str) else ""


def text_or_none(value: JSON) -> str | None:
    return value if isinstance(value, str) else None


def int_or_none(value: JSON) -> int | None:
    return value if type(value) is int else None


def bool_or_none(value: JSON) -> bool | None:
    return value if isinstance(value, bool) else None


def total(fields: JSONObject, *keys: str) -> int:
    """The sum of those of `keys` that hold integers."""
    return sum(value for value in map(fields.get, keys) if type(value) is int)


def without(fields: JSONObject, *keys: str) -> JSONObject:
    rest = fields.copy()
    for key in keys:
        rest.pop(key, None)
    return rest


def present(**fields: JSON) -> JSONObject:
    """The fields that are not None."""
    return {key: value for key, value in fields.items() if value is not None}


def too_deep(value: JSON) -> bool:
    """Whether `value` is nested past the limit. Uses no recursion."""
    if not value or not isinstance(value, _CONTAINERS):
        return False
    level = [value]
    for _ in range(limits.NESTING):
        level = [
            child
            for node in level
            if isinstance(node, _CONTAINERS)
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, _CONTAINERS)
        ]
        if not level:
            return False
    return True


def json_text(value: JSON) -> str:
    """`value` as JSON text, or an ellipsis where it is too deep to write."""
    return "…" if too_deep(value) else jsontext.dumps(value)
