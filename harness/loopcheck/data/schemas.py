"""Applies JSON Schemas. jsonschema is slow to import, so that waits until there is one to apply."""

from typing import TYPE_CHECKING

from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import clip

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


def misfit(value: JSON, schema: JSONObject) -> str | None:
    """The first way in which `value` breaks `schema`, in words for the model."""
    try:
        error = next(validator_of(schema).iter_errors(value), None)
    except Exception:
        # Providers take schemas that are not JSON Schema, such as Gemini's with `"type": "OBJECT"`.
        # That is not the model's fault, and jsonschema has no one exception for it.
        return None
    return None if error is None else clip(f"{error.message} (at {error.json_path})", 400)


def schema_error(schema: JSONObject) -> str | None:
    """Why `schema` is no JSON Schema, if it is none."""
    if schema == {"type": "object"}:
        return None
    from jsonschema import SchemaError

    try:
        # No format checks: a `pattern` is in ECMAScript's syntax, which Python's may not cover.
        _draft_of(schema).check_schema(schema, format_checker=None)  # type: ignore[call-arg]
    except SchemaError as error:
        return f"{error.json_path}: {error.message}"
    except RecursionError:
        return "it is nested too deeply"
    return None


def validator_of(schema: JSONObject) -> "Validator":
    from referencing import Registry

    return _draft_of(schema)(schema, registry=Registry())  # with none, a `$ref` would be fetched


def _draft_of(schema: JSONObject) -> "type[Validator]":
    from jsonschema import Draft202012Validator, validators

    named = schema if isinstance(schema.get("$schema"), str) else {}
    return validators.validator_for(named, default=Draft202012Validator)
