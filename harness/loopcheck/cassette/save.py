"""Writes a cassette as a person would: no defaults, and the shorthands that the loader takes."""

from functools import cache
from pathlib import Path

import msgspec

from loopcheck.cassette.load import VERSION_KEY
from loopcheck.cassette.mistakes import TOOL_SHORTHANDS
from loopcheck.cassette.schema import FORMAT, Cassette, EventDef, ToolDef
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.files.writing import write_atomically
from loopcheck.files.yaml_writer import encode_yaml


def dump_cassette(cassette: Cassette) -> str:
    """The text that `parse_cassette` reads back as `cassette`."""
    return encode_cassette(cassette).decode()


def encode_cassette(cassette: Cassette) -> bytes:
    return encode_yaml({VERSION_KEY: FORMAT, **_plain(cassette)})


def save_cassette(cassette: Cassette, path: Path) -> None:
    """Write the file whole or not at all, replacing any that is there."""
    write_atomically(path, encode_cassette(cassette))


def _plain(value: object) -> JSON:
    if isinstance(value, msgspec.Struct):
        return _shorten(value, _fields(value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


def _fields(node: msgspec.Struct) -> JSONObject:
    return {
        name: _plain(getattr(node, name))
        for name, default in _defaults(type(node)).items()
        if getattr(node, name) != default
    }


@cache
def _defaults(kind: type) -> JSONObject:
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(kind)
    }


def _shorten(node: msgspec.Struct, fields: JSONObject) -> JSON:
    if isinstance(node, EventDef) and len(fields) == 1 and isinstance(node.data, str):
        return node.data
    if isinstance(node, ToolDef) and len(node.answers) == 1:
        (answer,) = fields["answers"]
        if len(answer) == 1 and set(answer) <= set(TOOL_SHORTHANDS):
            del fields["answers"]
            return fields | answer
    return fields
