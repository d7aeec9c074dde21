"""What a parameter of a fixed tool takes, and plain values to give it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from loopcheck.data.conversation import ToolSpec
from loopcheck.data.jsontext import JSON, JSONObject, canonical, dumps, loads
from loopcheck.data.schema_options import Schema
from loopcheck.data.schemas import validator_of

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

_MOST_SAMPLES = 28
_DEEPEST = 4
_FORMATS = {
    "date": "2030-01-{:02}",
    "date-time": "2030-01-{:02}T12:00:00Z",
    "time": "12:{:02}:00",
    "duration": "P{}D",
    "email": "user{}@example.com",
    "uri": "https://example.com/{}",
    "uuid": "00000000-0000-4000-8000-{:012}",
    "ipv4": "192.0.2.{}",
}
_CHARACTERS = "123456789ABCDEFGHabcdefgh0_-. "


@dataclass(frozen=True, eq=False)
class Parameter:
    tool: ToolSpec
    name: str

    @cached_property
    def is_optional(self) -> bool:
        return self.name in self.tool.defaults

    @cached_property
    def _schema(self) -> JSONObject:
        root = self.tool.parameters
        definitions = {key: root[key] for key in ("$defs", "definitions") if key in root}
        return definitions | self.tool.properties[self.name]

    @cached_property
    def is_parsed(self) -> bool:
        """Whether it has a date, an address or the like anywhere in it."""
        return '"format":"' in dumps(self._options)

    @cached_property
    def _options(self) -> list[JSONObject]:
        return Schema(self.tool.parameters).options(self.tool.properties[self.name])

    def holds(self, value: JSON) -> bool:
        """Whether a typed tool takes `value`, and would hand it on unchanged."""
        kinds = {option["type"] for option in self._options}
        if type(value) is int and abs(value) > 2**53 and "number" in kinds:
            return False
        if isinstance(value, str) and self.is_parsed:
            return False
        if isinstance(value, dict) and any(option["properties"] for option in self._options):
            return False  # a model of its own would drop the keys that it does not know
        return is_valid(self._schema, value)

    @cached_property
    def samples(self) -> list[JSON]:
        """Different valid values. There are none where only the schema's author could know one."""
        schema, node = Schema(self.tool.parameters), self.tool.properties[self.name]
        made = (value for n in range(1, _MOST_SAMPLES + 1) for value in _made(schema, node, n, 0))
        different = {canonical(value): value for value in made}.values()
        valid = (value for value in different if is_valid(self._schema, value))
        return list(islice(valid, _MOST_SAMPLES))


def parameters_of(tool: ToolSpec) -> tuple[Parameter, ...]:
    return _parameters(dumps(tool.parameters))


@lru_cache(maxsize=256)
def _parameters(schema: str) -> tuple[Parameter, ...]:
    """Every case asks about the same few tools."""
    tool = ToolSpec("", "", loads(schema))
    return tuple(Parameter(tool, name) for name in tool.properties)


def with_known_values(tool: ToolSpec) -> JSONObject:
    """Its schema, with a list of values for each parameter that a typed tool would convert."""
    listed = {p.name: {"enum": p.samples} for p in parameters_of(tool) if p.is_parsed and p.samples}
    return tool.parameters | tool.root | {"properties": tool.properties | listed}


@lru_cache(maxsize=1024)
def _validator(schema: str) -> "Validator":
    return validator_of(loads(schema))


def is_valid(schema: JSONObject, value: JSON) -> bool:
    try:
        return _validator(dumps(schema)).is_valid(value)
    except Exception:  # jsonschema has no one exception for a schema that it cannot apply
        return False


def _made(schema: Schema, node: JSON, n: int, depth: int) -> Iterator[JSON]:
    """Guesses at the `n`th value of `node`, counted from 1."""
    for option in schema.options(node) if depth <= _DEEPEST else ():
        kind = option["type"]
        if listed := option["enum"] or option.get("examples"):
            yield from list(listed)[n - 1 : n]
        if option["enum"]:
            continue
        if kind in ("integer", "number"):
            yield from _numbers(option, n)
        elif kind == "boolean":
            yield n == 1
        elif kind == "array":
            items = (_made(schema, option.get("items", {}), n + k, depth + 1) for k in range(9))
            some = [item for each in items for item in islice(each, 1)]
            yield some[: option.get("minItems") or 1]
        elif kind == "object":
            parts = {key: option["properties"].get(key, {}) for key in option["required"]}
            yield {k: next(_made(schema, each, n, depth + 1), None) for k, each in parts.items()}
        elif kind != "null":
            yield from _strings(option, n)


def _numbers(option: JSONObject, n: int) -> Iterator[JSON]:
    yield n * option.get("multipleOf", 1)
    for bound, step in (("minimum", n - 1), ("exclusiveMinimum", n), ("maximum", 1 - n)):
        if bound in option:
            yield option[bound] + step
    yield n / 32


def _strings(option: JSONObject, n: int) -> Iterator[str]:
    if template := _FORMATS.get(str(option.get("format"))):
        yield template.format(n)
    elif isinstance(pattern := option.get("pattern"), str):
        try:
            yield _matching(re._parser.parse(pattern), n)  # type: ignore[attr-defined]
        except re.error:
            return
    else:
        text = "example" if n == 1 else f"example{n}"
        yield text.rjust(option.get("minLength", 0), "x")[-option.get("maxLength", 0) :]


def _matching(parsed: Any, n: int) -> str:
    """A text that the usual kinds of pattern match. The validator has the last word."""
    text = ""
    for operation, given in parsed:
        match str(operation):
            case "LITERAL":
                text += chr(given)
            case "MAX_REPEAT" | "MIN_REPEAT":
                least, most, inner = given
                times = max(least, min(most, 2))
                text += "".join(_matching(inner, n // 8**k) for k in range(times))
            case "SUBPATTERN":
                text += _matching(given[-1], n)
            case "BRANCH":
                text += _matching(given[1][n % len(given[1])], n)
            case "IN" | "ANY" | "NOT_LITERAL":
                one = re._parser.SubPattern(parsed.state, [(operation, given)])  # type: ignore[attr-defined]
                fitting = re._compiler.compile(one).findall(_CHARACTERS) or ["z"]  # type: ignore[attr-defined]
                text += fitting[n % len(fitting)]
    return text
