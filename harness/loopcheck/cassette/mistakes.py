"""Says where a document departs from the schema, and what was probably meant."""

import re
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec

from loopcheck.cassette.schema import TOOL_SHORTHANDS, ToolDef
from loopcheck.data.errors import unknown
from loopcheck.data.jsontext import JSON
from loopcheck.data.text import clip, printable, show
from loopcheck.files.yaml_reader import Place, colon_fix

_TYPE_WORDS = {
    "str": "a string",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a mapping",
}


class Mistake(NamedTuple):
    place: Place
    cause: str

    def __str__(self) -> str:
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.place)
        where = f" (at {clip(path.removeprefix('.'))})" if path else ""
        return printable(clip(self.cause, 600) + where)


def find_mistake(value: JSON, kind: Any, place: Place = ()) -> Mistake | None:
    """The first and innermost reason why `value` is not of the type `kind`."""
    try:
        msgspec.convert(value, kind, str_keys=True)
    except (msgspec.ValidationError, UnicodeError) as error:
        options = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
        only_words = all(get_origin(each) is Literal or each is NoneType for each in options)
        inner = (found for option in options for found in _inside(value, option, place, only_words))
        return next(filter(None, inner), None) or Mistake(place, _reword(str(error), value))
    return None


def _inside(value: JSON, kind: Any, place: Place, only_words: bool) -> Iterator[Mistake | None]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal and (isinstance(value, str) or only_words):
        word = clip(value) if isinstance(value, str) else show(value, 60)
        yield Mistake(place, unknown("value", word, arguments))
    elif origin is tuple and isinstance(value, list):
        for index, item in enumerate(value):
            yield find_mistake(item, arguments[0], (*place, index))
    elif origin is dict and isinstance(value, dict):
        for key, item in value.items():
            if arguments[0] is not int:
                yield find_mistake(key, arguments[0], (*place, key))
            elif not key.isdecimal():
                yield Mistake((*place, key), f"the key {show(key)} must be a whole number")
            yield find_mistake(item, arguments[1], (*place, key))
    elif isinstance(value, dict) and hasattr(kind, "__struct_fields__"):
        types = {field.name: field.type for field in msgspec.structs.fields(kind)}
        known = (*types, *TOOL_SHORTHANDS) if kind is ToolDef else types
        for key, item in value.items():
            if key not in types and (fix := colon_fix(key)):
                yield Mistake((*place, key), f"{show(key, 60)} is read as one key; {fix}")
            elif key not in types:
                yield Mistake((*place, key), unknown("key", clip(key), known))
            else:
                yield find_mistake(item, types[key], (*place, key))


def _reword(message: str, value: JSON) -> str:
    """msgspec's complaint, in the words of someone who writes YAML."""
    if missing := re.match(r"Object missing required field (`\w+`)", message):
        return f"the key {missing[1]} is missing"
    if not (wrong := re.match(r"Expected `([^`]+)`( [<>]=? [\d.]+)?", message)):
        return message
    kinds = wrong[1].split(" | ")
    wanted = " or ".join(_TYPE_WORDS.get(kind, kind) for kind in kinds if kind != "null")
    hint = "; put it in quotes" if "str" in kinds and value is not None else ""
    first = value[0] if isinstance(value, list) and value else value
    if "object" in kinds and isinstance(first, str) and (fix := colon_fix(first)):
        hint = f"; {fix}" if first is value else f"; use braces, and {fix}"
    return f"expected {wanted}{wrong[2] or ''}, not {show(value, 60)}{hint}"
