"""Text and JSON values that break careless code, and values that fit a JSON Schema."""

from functools import reduce

from hypothesis import strategies as st

from loopcheck.data.jsontext import JSON, JSONObject

LARGEST_EXACT = 2**53 - 1  # larger integers come only from the quirk `big-integer`

# Hypothesis shrinks towards the start of each list.
_WORDS = ("a", "Paris", "42", "ha", "haha", "it is")
_SPACES = (" ", "  ", "\n", "\t", "\r\n", "\n\n", "\u2028", "\u2029", "\x85", "\xa0")
_UNICODE = ("é", "e\u0301", "日本", "😀", "𝒳", "👩\u200d👧", "\ufeff", "\ufffd", "\x00", "\x1b")
_SYNTAX = ("}{", "{}", "}", "{", '"', "\\", "\\n", "\\u00e9", '{"a":1}', "null", "'", ",]", "&amp;")
_MARKERS = ("[DONE]", "data: ", ": ping", "<tool_call>", "</tool_call>", "[TOOL_CALLS]", "error")
_KEYS = ("a", "b", "", "name", "arguments", "é", "a.b", "__proto__")
_INTEGERS = (0, 1, -1, 10, 1000, 111111, 2**31, LARGEST_EXACT, -LARGEST_EXACT)
_FLOATS = (0.0, 0.5, -0.1, 1.0, 12.25, 1e-7, 1e21, 0.30000000000000004)
_ANNOTATIONS = {"title", "description", "default", "examples", "$defs", "definitions", "$schema"}
_DEEPEST = 40


def below(limit: int) -> st.SearchStrategy[int]:
    """Integers from 0 to just below `limit`, which depend on the seed alone.

    Into ranges past 100, Hypothesis mixes the constants of whatever modules are loaded.
    """
    if limit <= 100:
        return st.sampled_from(range(limit))
    digits = st.tuples(below(-(-limit // 100)), below(100))
    return digits.map(lambda drawn: (100 * drawn[0] + drawn[1]) % limit)


_characters = below(0x20000).map(lambda n: "😀" if 0xD800 <= n <= 0xDFFF else chr(n))
_pieces = st.one_of(
    *map(st.sampled_from, (_WORDS, _SPACES, _UNICODE, _SYNTAX, _MARKERS)), _characters
)
_stutters = st.builds(str.__mul__, _pieces, st.integers(2, 12))
_strings = st.lists(_pieces, max_size=5).map("".join) | _stutters
_integers = st.sampled_from(_INTEGERS)
_numbers = st.sampled_from(_FLOATS + _INTEGERS)
_scalars = st.one_of(_strings, _numbers, st.sampled_from([None, False, True, "", 0]))
_keys = st.sampled_from(_KEYS)


def _nested(value: JSON, depth: int) -> JSON:
    return reduce(lambda inner, level: [inner] if level % 2 else {"a": inner}, range(depth), value)


_values = st.one_of(
    _scalars,
    st.lists(_scalars, max_size=3),
    st.dictionaries(_keys, _scalars, max_size=3),
    st.builds(_nested, _scalars, st.integers(1, _DEEPEST)),
)
_BY_TYPE: dict[str, st.SearchStrategy[JSON]] = {
    "string": _strings,
    "integer": _integers,
    "number": _numbers,
    "boolean": st.booleans(),
    "null": st.none(),
}


def strings() -> st.SearchStrategy[str]:
    """Astral and combining characters, odd spaces, repeats, and what looks like JSON or SSE."""
    return _strings


def texts() -> st.SearchStrategy[str]:
    """What a model might say: `strings` that are not blank."""
    said = _strings.map(lambda text: text if text.strip() else f"Hi{text}there")
    return st.builds(str.__add__, said, st.sampled_from(("", ".", " 😀")))


def json_values() -> st.SearchStrategy[JSON]:
    """Any JSON value, falsy and deeply nested ones included."""
    return _values


def fitting(schema: JSONObject, root: JSONObject | None = None) -> st.SearchStrategy[JSON]:
    """Values that are valid under `schema`, a part of `root`. They are awkward where it allows."""
    root = root or schema
    kind, keywords = schema.get("type"), schema.keys() - _ANNOTATIONS - {"type"}
    if kind is None and not keywords:
        return _values
    if isinstance(kind, str) and kind in _BY_TYPE and not keywords:
        return _BY_TYPE[kind]
    if keywords == {"enum"}:
        return st.sampled_from(schema["enum"])
    if kind == "array" and keywords <= {"items"} and isinstance(schema.get("items", {}), dict):
        return st.lists(fitting(schema.get("items", {}), root), max_size=3)
    if kind == "object" and not keywords and schema is not root:
        return st.dictionaries(_keys, _values, max_size=2)
    if kind == "object" and keywords <= {"properties", "required", "additionalProperties"}:
        properties, required = schema.get("properties", {}), schema.get("required", ())
        described = all(isinstance(each, dict) for each in properties.values())
        if described and set(required) <= set(properties):
            fields = {name: fitting(each, root) for name, each in properties.items()}
            return st.fixed_dictionaries(
                {name: field for name, field in fields.items() if name in required},
                optional={name: field for name, field in fields.items() if name not in required},
            )
    return _constrained(schema, root)


def _constrained(schema: JSONObject, root: JSONObject) -> st.SearchStrategy[JSON]:
    from hypothesis_jsonschema import from_schema  # slow to import

    whole = {key: root[key] for key in ("$defs", "definitions") if key in root} | schema
    if schema is root:  # a framework that reads signatures drops the names that it was not given
        whole = {"additionalProperties": False} | whole
    values: st.SearchStrategy[JSON] = from_schema(whole)
    return values.filter(_is_exact)


def _is_exact(value: JSON) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_exact, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int) or abs(value) <= LARGEST_EXACT
