"""What Gemini's `parameters` cannot hold, although `parametersJsonSchema` can."""

from collections.abc import Iterator

from loopcheck.data.jsontext import JSON
from loopcheck.wire.shapes import as_list, object_at

_UNKNOWN = "$schema $ref ref const additionalProperties exclusiveMinimum propertyNames"


def beyond_subset(schema: JSON) -> Iterator[str]:
    """Each thing in `schema` that the server is known to reject."""
    waiting = [schema]
    while waiting:
        if isinstance(node := waiting.pop(), dict):
            yield from (f"`{key}`" for key in _UNKNOWN.split() if node.get(key) is not None)
            if isinstance(node.get("type"), list):
                yield "a list of types"
            waiting += [*object_at(node, "properties").values(), node.get("items")]
            waiting += (
                each for key in ("anyOf", "any_of", "oneOf") for each in as_list(node.get(key))
            )
