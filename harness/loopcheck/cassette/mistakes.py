"""Says where a document departs from the schema, and what was probably meant."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec

from loopcheck.cassette.schema import (
    TOOL_SHORTHANDS,
    Attempt,
    Cassette,
    Expect,
    Policy,
    TaskDef,
    ToolDef,
    User,
)
from loopcheck.data.errors import unknown
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import clip, printable, show
from loopcheck.files import LineError
from loopcheck.files.yaml_reader import Loader, Place, colon_fix, entry_at, read_yaml

_TYPE_WORDS = {
    "str": "a string",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a mapping",
    "bytes": "base64 text",
}
_SECTIONS: dict[str, Any] = {"policy": Policy, "user": User, "expect": Expect, "turns": Attempt}


class Mistake(Exception):
    def __init__(self, place: Place, cause: str) -> None:
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
        where = f" (at {clip(path.removeprefix('.'))})" if path else ""
        super().__init__(printable(clip(cause, 600) + where))
        self.place = place


@contextmanager
def document_in(text: str | bytes, what: str, key: str, format: int) -> Iterator[JSONObject]:
    """The YAML in `text`, less the `key` that holds its format. Gives each `Mistake` its line."""
    try:
        if not isinstance(document := read_yaml(text), dict) or key not in document:
            raise Mistake((), f"not a {what}: it must open with `{key}: {format}`")
        if type(version := document.pop(key)) is not int or version < 1:
            raise Mistake((key,), f"the format's version is {format}, not {show(version)}")
        if version > format:
            cause = f"this {what} is in format {version}, and this loopcheck reads format {format}"
            raise Mistake((key,), f"{cause}; upgrade loopcheck")
        yield document
    except Mistake as mistake:
        start = entry_at(Loader(text).get_single_node(), mistake.place)[0]
        raise LineError(start.start_mark.line + 1 if start else 1, str(mistake)) from None


def converted(value: JSON, kind: Any, place: Place = ()) -> Any:
    """`value` as the type `kind`. Raises the first and innermost reason why it is none."""
    try:
        return msgspec.convert(value, kind, str_keys=True)
    except (msgspec.ValidationError, UnicodeError) as error:
        options = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
        only_words = all(get_origin(each) is Literal or each is NoneType for each in options)
        for option in options:
            _look_inside(value, option, place, only_words)
        raise Mistake(place, _reword(str(error), value)) from None


def _look_inside(value: JSON, kind: Any, place: Place, only_words: bool) -> None:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal and (isinstance(value, str) or only_words):
        word = clip(value) if isinstance(value, str) else show(value, 60)
        raise Mistake(place, unknown("value", word, arguments))
    if origin is tuple and isinstance(value, list):
        for index, item in enumerate(value):
            converted(item, arguments[0], (*place, index))
    elif origin is dict and isinstance(value, dict):
        for key, item in value.items():
            if arguments[0] is not int:
                converted(key, arguments[0], (*place, key))
            elif not key.isdecimal():
                raise Mistake((*place, key), f"the key {show(key)} must be a whole number")
            converted(item, arguments[1], (*place, key))
    elif isinstance(value, dict) and hasattr(kind, "__struct_fields__"):
        types = {field.name: field.type for field in msgspec.structs.fields(kind)}
        known = (*types, *TOOL_SHORTHANDS) if kind is ToolDef else types
        for key, item in value.items():
            if key not in types and (fix := colon_fix(key)):
                raise Mistake((*place, key), f"{show(key, 60)} is read as one key; {fix}")
            if key not in types:
                cause = _misplaced(key, kind) or unknown("key", clip(key), known)
                raise Mistake((*place, key), cause)
            converted(item, types[key], (*place, key))


def _misplaced(key: str, kind: Any) -> str:
    """Where a key belongs that is right, but at the wrong level."""
    owners = [
        f"`{field.name}`"
        for field in msgspec.structs.fields(kind)
        if field.name in _SECTIONS and key in _SECTIONS[field.name].__struct_fields__
    ]
    if kind is TaskDef and key in Cassette.__struct_fields__:
        return f"the key {key!r} holds for the whole case, so it belongs at the top"
    return f"the key {key!r} belongs under {' or '.join(owners)}" if owners else ""


def _reword(message: str, value: JSON) -> str:
    """msgspec's complaint, in the words of someone who writes YAML."""
    if missing := re.match(r"Object missing required field (`\w+`)", message):
        return f"the key {missing[1]} is missing"
    if "base64" in message or "`bytes` of length" in message:
        return f"expected a file's bytes, as `base64 FILE` prints them, not {show(value, 60)}"
    if "matching regex" in message:  # only an image's type has a pattern
        return f"expected a media type such as image/png, not {show(value, 60)}"
    if not (wrong := re.match(r"Expected `([^`]+)`( [<>]=? [\d.]+)?", message)):
        return message
    kinds = wrong[1].split(" | ")
    wanted = " or ".join(_TYPE_WORDS.get(kind, kind) for kind in kinds if kind != "null")
    hint = "; put it in quotes" if "str" in kinds and value is not None else ""
    first = value[0] if isinstance(value, list) and value else value
    if "object" in kinds and isinstance(first, str) and (fix := colon_fix(first)):
        hint = f"; {fix}" if first is value else f"; use braces, and {fix}"
    return f"expected {wanted}{wrong[2] or ''}, not {show(value, 60)}{hint}"
