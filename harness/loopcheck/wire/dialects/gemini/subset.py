"""What Gemini's `parameters` cannot hold, although `parametersJsonSchema` can."""

from collections.abc import Iterator

from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.shapes import as_list, object_at

_UNKNOWN = "$schema $ref ref const additionalProperties exclusiveMinimum propertyNames"


def beyond_subset(schema: JSON) -> Iterator[str]:
    """Each thing in `schema` that the server is known to reject."""
    for node in _nodes(schema):
        yield from (f"`{key}`" for key in _UNKNOWN.split() if node.get(key) is not None)
        if isinstance(node.get("type"), list):
            yield "a list of types"


def has_unquoted_choice(schema: JSON) -> bool:
    """`enum` is a list of strings in the API's own types, so no server can parse another."""
    choices = (each for node in _nodes(schema) for each in as_list(node.get("enum")))
    return any(not isinstance(each, str | None) for each in choices)


def _nodes(schema: JSON) -> Iterator[JSONObject]:
    waiting = [schema]
    while waiting:
        if isinstance(node := waiting.pop(), dict):
            yield node
            waiting += [*object_at(node, "properties").values(), node.get("items")]
            waiting += (
                each for key in ("anyOf", "any_of", "oneOf") for each in as_list(node.get(key))
            )
