"""Whether arguments fit a tool's JSON Schema."""

from functools import lru_cache
from typing import TYPE_CHECKING

from loopcheck.data.display import clip
from loopcheck.data.jsontext import JSONObject, encode, loads

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


def misfit(arguments: JSONObject, schema: JSONObject) -> str | None:
    """The first way in which `arguments` break `schema`, in words for the model."""
    try:
        error = next(_validator(encode(schema)).iter_errors(arguments), None)
    except Exception:
        # Providers take schemas that are not JSON Schema, such as Gemini's with `"type": "OBJECT"`.
        # That is not the model's fault, and jsonschema has no one exception for it.
        return None
    return None if error is None else clip(f"{error.message} (at {error.json_path})", 400)


@lru_cache(maxsize=256)
def _validator(text: bytes) -> "Validator":
    # Slow to import, and a run that calls no tool never needs them.
    from jsonschema import Draft202012Validator, validators
    from referencing import Registry

    schema = loads(text)
    kind = validators.validator_for(schema, default=Draft202012Validator)
    return kind(schema, registry=Registry())  # with none, a remote `$ref` would be fetched
