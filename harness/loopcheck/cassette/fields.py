"""How `expect.requests` names a request and its fields, and the mistakes that can be made in it."""

import re
from collections.abc import Collection

from loopcheck.cassette.mistakes import Mistake
from loopcheck.cassette.schema import Cassette, Expect, FieldDef, given
from loopcheck.cassette.setup import tools_of
from loopcheck.data.errors import unknown
from loopcheck.data.jsontext import JSON, TYPE_NAMES
from loopcheck.data.text import clip, show
from loopcheck.files.yaml_reader import Place

# The fields of a `Request` that are the same in every dialect, with the type of a value.
NEUTRAL = {
    "tool_choice": str,
    "parallel_calls": bool,
    "max_tokens": int,
    "stream": bool,
    "thinking": bool,
    "model": str,
    "system": str,
}
_NUMBERS = re.compile(r"[1-9][0-9]{0,8}\+?|last")
_STEP = re.compile(r'\.([^.\[\]"\s]+)|\[(-?[0-9]{1,9})\]|\["([^"]*)"\]')
_PATH = re.compile(rf"body(?:{_STEP.pattern})*|headers\.[\w-]+")


def requests_in(key: str, made: int) -> range:
    """The requests that `2`, `2+` or `last` stands for. A plain number may be past `made`."""
    first = max(made, 1) if key == "last" else int(key.rstrip("+"))
    return range(first, (made if key.endswith("+") else first) + 1)


def steps_in(path: str) -> list[str | int]:
    """The keys and positions that follow `body` or `headers`."""
    return [int(position) if position else a or b for a, position, b in _STEP.findall(path)]


def as_tests(wanted: JSON) -> FieldDef:
    return wanted if isinstance(wanted, FieldDef) else FieldDef(equals=wanted)


def check_fields(cassette: Cassette, expect: Expect, at: Place) -> None:
    """`expect` is that of the task at this place."""
    forced = cassette.policy.tool_choice
    asked = cassette.client.tool_choice if cassette.client else None
    names_tools = expect.requests or forced is not None or asked is not None
    tools = [tool.name for tool in tools_of(cassette)] if names_tools else []
    if asked is not None:
        _choice(asked, ("auto", "none", "required", *tools), ("client", "tool_choice"))
    if forced is not None:
        _choice(forced, ("required", *tools), ("policy", "tool_choice"))
    for key, fields in expect.requests.items():
        place = (*at, "expect", "requests", key)
        if not _NUMBERS.fullmatch(key):
            hint = "write a number from 1, `2+` for that one and all later ones, or `last`"
            raise Mistake(place, f"{show(key, 60)} names no request; {hint}")
        for name, wanted in fields.items():
            if isinstance(wanted, tuple):
                cause = "for a list, write `{equals: …}`, `{one_of: …}` or `{none_of: …}`"
                raise Mistake((*place, name), cause)
            _field(name, as_tests(wanted), tools, (*place, name))


def _field(name: str, tests: FieldDef, tools: Collection[str], place: Place) -> None:
    if name not in NEUTRAL and not _PATH.fullmatch(name):
        if name.startswith(("body", "headers")):
            hint = 'write `body.a[0].b`, `body["a.b"]` or `headers.NAME`'
            raise Mistake(place, f"{show(name, 60)} is no path; {hint}")
        cause = unknown("field", clip(name), NEUTRAL)
        raise Mistake(place, f"{cause} (a dialect's own field is written `body.{clip(name, 40)}`)")
    if not (asked := given(tests)):
        raise Mistake(place, f"give a value, or one of {', '.join(FieldDef.__struct_fields__)}")
    if tests.one_of == ():
        raise Mistake(place, "`one_of` needs at least one value")
    if tests.absent and len(asked) > 1:
        raise Mistake(place, "a field that is `absent` has no value to test")
    if not (kind := NEUTRAL.get(name)):
        return
    if (kind is not int and "at_most" in asked) or (
        kind is not str and {"contains", "lacks"} & {*asked}
    ):
        cause = "`at_most` is for a number, and `contains` and `lacks` are for text"
        raise Mistake(place, f"`{name}` is of the type {TYPE_NAMES[kind]}; {cause}")
    for value in (asked.get("equals"), *(tests.one_of or ()), *tests.none_of):
        if value is not None and type(value) is not kind:
            cause = f"`{name}` is of the type {TYPE_NAMES[kind]}, and {show(value, 60)} is not"
            raise Mistake(place, cause)
        if isinstance(value, str) and name == "tool_choice":
            _choice(value, ("auto", "none", "required", *tools), place)


def _choice(value: str, known: Collection[str], place: Place) -> None:
    if value not in known:
        raise Mistake(place, unknown("tool choice", clip(value), known))
