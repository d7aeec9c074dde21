"""JSON in and out, and what it means for two values to be the same."""

import json
from typing import Any, NoReturn, TypeAlias

import msgspec

JSON: TypeAlias = Any
JSONObject: TypeAlias = dict[str, Any]
TYPE_NAMES: dict[type, str] = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}

# The server's and the loop's benchmarks need msgspec. `json` takes the lone surrogates it refuses.
_decode = msgspec.json.Decoder().decode
_encode = msgspec.json.Encoder().encode
_encode_sorted = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=repr).encode


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


STRICT = json.JSONDecoder(parse_constant=_refuse)


def loads(text: str | bytes) -> JSON:
    """Parse strict JSON. Every failure is a ValueError."""
    try:
        try:
            return _decode(text)
        except (msgspec.DecodeError, UnicodeError):
            return STRICT.decode(text if isinstance(text, str) else text.decode())
    except RecursionError:
        raise ValueError("JSON is nested too deeply") from None


def parse_or_none(text: str | bytes) -> JSON:
    """The value of `text`, or None where it is not JSON."""
    try:
        return loads(text)
    except ValueError:
        return None


def object_or_none(text: str | bytes) -> JSONObject | None:
    """The object in `text`, or None where it holds anything else."""
    value = parse_or_none(text)
    return value if isinstance(value, dict) else None


def encode(value: JSON) -> bytes:
    """Compact UTF-8 JSON. Text stays unescaped unless it holds a lone surrogate."""
    try:
        return _encode(value)
    except (UnicodeEncodeError, OverflowError):
        return json.dumps(value, separators=(",", ":")).encode()


def dumps(value: JSON) -> str:
    return encode(value).decode()


def same(left: JSON, right: JSON) -> bool:
    """Equality as JSON means it: numbers compare by value, and a boolean is no number."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same(v, right[k]) for k, v in left.items())
    if isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return len(left) == len(right) and all(map(same, left, right))
    return isinstance(left, bool) == isinstance(right, bool) and bool(left == right)


def canonical(value: JSON) -> str:
    """A key that is equal for two values exactly when they are the `same`."""
    return _encode_sorted(_plain(value))


def _plain(value: JSON) -> JSON:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
