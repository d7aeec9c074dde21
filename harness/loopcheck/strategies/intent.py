"""What the model means: a script of text and calls, with values that break careless code."""

from collections.abc import Iterable
from functools import reduce

import msgspec
from hypothesis import strategies as st

from loopcheck.cassette.schema import (
    AnswerDef,
    Attempt,
    CallDef,
    Cassette,
    HistoryDef,
    ToolDef,
    given,
)
from loopcheck.cassette.setup import spec_of
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.schema_options import Schema
from loopcheck.data.schemas import misfit, schema_error
from loopcheck.strategies import schemas

_LARGEST_EXACT = 2**53 - 1  # larger integers come only from the quirk `big-integer`
_MOST_REFERENCES = 3  # inside one another, before a recursive value has to end

# Hypothesis shrinks towards the start of each list.
_WORDS = ("a", "Paris", "42", "ha", "haha", "it is")
_SPACES = (" ", "  ", "\n", "\t", "\r\n", "\n\n", "\u2028", "\u2029", "\x85", "\xa0")
_UNICODE = ("é", "e\u0301", "日本", "😀", "𝒳", "👩\u200d👧", "\ufeff", "\ufffd", "\x00", "\x1b")
# Each is changed by some way of tidying text.
_LOOK_ALIKES = (
    *("Ée\u0301", "\ufb01\u00b2", "\u200b\u200d", "\u202e\u200f", "\ufeff\x1b", "😀"),
    *("\r\n", " \n\n\n\t", "  \xa0", "\u2019'", "<&amp;"),
)
_SYNTAX = ("}{", "{}", "}", "{", '"', "\\", "\\n", "\\u00e9", '{"a":1}', "null", "'", ",]", "&amp;")
_MARKERS = ("[DONE]", "data: ", ": ping", "<tool_call>", "</tool_call>", "[TOOL_CALLS]", "error")
_PIECES = (_WORDS, _SPACES, _UNICODE, _LOOK_ALIKES, _SYNTAX, _MARKERS)
_INTEGERS = (0, 1, -1, 10, 1000, 111111, 2**31, _LARGEST_EXACT, -_LARGEST_EXACT)
_FLOATS = (0.0, 0.5, -0.1, 1.0, 12.25, 1e-7, 1e21, 0.30000000000000004)
_ANNOTATIONS = {"title", "description", "default", "examples", "$defs", "definitions", "$schema"}


def below(limit: int) -> st.SearchStrategy[int]:
    """Integers from 0 to just below `limit`, which depend on the seed alone.

    Into ranges past 100, Hypothesis mixes the constants of whatever modules are loaded.
    """
    if limit <= 100:
        return st.sampled_from(range(limit))
    digits = st.tuples(below(-(-limit // 100)), below(100))
    return digits.map(lambda drawn: (100 * drawn[0] + drawn[1]) % limit)


_characters = below(0x20000).map(lambda n: "😀" if 0xD800 <= n <= 0xDFFF else chr(n))
_pieces = st.one_of(*map(st.sampled_from, _PIECES), _characters)
_stutters = st.builds(str.__mul__, _pieces, st.integers(2, 12))
_strings = st.lists(_pieces, max_size=5).map("".join) | _stutters
_numbers = st.sampled_from(_FLOATS + _INTEGERS)
_scalars = st.one_of(_strings, _numbers, st.sampled_from([None, False, True, "", 0]))
_untidy = st.lists(st.sampled_from(_LOOK_ALIKES), min_size=1, max_size=4).map("".join)
_quotes = _untidy.map("The line reads a{}z.".format)
_keys = st.sampled_from(("a", "b", "", "name", "arguments", "é", "a.b", "__proto__")) | _untidy


def _nested(value: JSON, depth: int) -> JSON:
    return reduce(lambda inner, level: [inner] if level % 2 else {"a": inner}, range(depth), value)


def json_values() -> st.SearchStrategy[JSON]:
    """Any JSON value, falsy and deeply nested ones included."""
    return st.one_of(
        _scalars,
        st.lists(_scalars, max_size=3),
        st.dictionaries(_keys, _scalars, max_size=3),
        st.builds(_nested, _scalars, st.integers(1, 40)),
    )


_BY_TYPE: dict[str | None, st.SearchStrategy[JSON]] = {
    None: json_values(),
    "object": st.dictionaries(_keys, json_values(), max_size=2),
    "string": _strings,
    "integer": st.sampled_from(_INTEGERS),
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


def fitting(
    schema: JSONObject, root: JSONObject | None = None, within: tuple[str, ...] = ()
) -> st.SearchStrategy[JSON]:
    """Values that are valid under `schema`, a part of `root`. They are awkward where it allows.

    `within` holds the references that led here, so that recursion ends.
    """
    root = root or schema
    kind, keywords = schema.get("type"), schema.keys() - _ANNOTATIONS - {"type"}
    definitions = {key: root[key] for key in ("$defs", "definitions") if key in root}

    def inner(part: JSONObject) -> st.SearchStrategy[JSON]:
        return fitting(part, root, within)

    if isinstance(kind, str | None) and kind in _BY_TYPE and not keywords and schema is not root:
        return _BY_TYPE[kind]
    if keywords == {"$ref"} and isinstance(target := Schema(root).target(schema), dict):
        if schema["$ref"] in within and len(within) >= _MOST_REFERENCES:
            return st.nothing()
        if kind in (None, target.get("type")):
            return fitting(target, root, (*within, schema["$ref"]))
    if keywords in ({"enum"}, {"const"}):
        return st.sampled_from(schema.get("enum") or [schema.get("const")])
    if isinstance(kind, list):
        return st.one_of([inner(schema | {"type": each}) for each in kind])
    if kind is None and keywords in ({"anyOf"}, {"oneOf"}):
        members = schema.get("anyOf") or schema["oneOf"]
        union = st.one_of([inner(each) for each in members if isinstance(each, dict)])
        if "anyOf" in schema:
            return union
        return union.filter(lambda value: not misfit(value, definitions | schema))
    if kind == "array" and keywords <= {"items"} and isinstance(schema.get("items", {}), dict):
        items = inner(schema.get("items", {}))
        return st.builds(list) if items.is_empty else st.lists(items, max_size=3)
    if kind == "object" and keywords <= {"properties", "required", "additionalProperties"}:
        properties, required = schema.get("properties", {}), schema.get("required", ())
        more = schema.get("additionalProperties")
        is_map = not (properties or required or schema is root)
        if is_map and isinstance(more, dict) and not (values := inner(more)).is_empty:
            return st.dictionaries(_keys, values, max_size=2)
        described = all(isinstance(each, dict) for each in properties.values())
        if described and set(required) <= set(properties):
            fields = {name: inner(each) for name, each in properties.items()}
            return st.fixed_dictionaries(
                {name: field for name, field in fields.items() if name in required},
                optional={name: field for name, field in fields.items() if name not in required},
            )
    from hypothesis_jsonschema import from_schema  # slow to import

    whole = definitions | schema
    if schema is root:  # a framework that reads signatures drops the names that it was not given
        whole = {"additionalProperties": False} | whole
    drawn: st.SearchStrategy[JSON] = from_schema(whole)
    return drawn.filter(_is_exact)


def _is_exact(value: JSON) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_exact, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int) or abs(value) <= _LARGEST_EXACT


# Every parameter's name can stand in a Python signature, and in a Pydantic model.
_TOOLS = (
    ToolDef(name="search", takes={"q": "string"}),
    ToolDef(name="now", takes={}),
    ToolDef(name="write", takes={"path": "string", "text": "string"}),
    ToolDef(name="add", takes={"a": "integer", "b": "number"}),
    ToolDef(name="search_all", takes={"q": "string?", "limit": "integer?", "exact": "boolean?"}),
    ToolDef(name="store", takes={"value": "any"}),
    ToolDef(name="set-flags", takes={"on": "boolean", "flags": "object?"}),
    ToolDef(name="planTrip", parameters=schemas.ROUTE),
    ToolDef(name="outline", parameters=schemas.OUTLINE),
    ToolDef(name="pay", parameters=schemas.PAYMENT),
)
_AWKWARD_IDS = ("call_0", "0", "call_0_1", "functions.search:0", "fc_1|call_1", "é 1", "x" * 64)
_ROUNDS = (1, 1, 1, 2, 2, 3, 0)
_CALLS_A_TURN = (1, 1, 2, 2, 3)


def tool_sets() -> st.SearchStrategy[tuple[ToolDef, ...]]:
    """One to three tools, whose parameters may be optional, nested, recursive, unions or none."""
    some = st.lists(st.sampled_from(_TOOLS), min_size=1, max_size=3)
    return some.map(lambda tools: tuple({tool.name: tool for tool in tools}.values()))


def arguments(tool: ToolDef | JSONObject) -> st.SearchStrategy[JSONObject]:
    """Arguments that are valid for `tool`."""
    return fitting({"type": "object"} | spec_of(_tool(tool)).parameters)


def intents(
    *, tools: Iterable[ToolDef | JSONObject] | None = None, history: bool = False
) -> st.SearchStrategy[Cassette]:
    """Valid scripted cases for any dialect: up to three rounds of calls, then an answer.

    A tool is a mapping with a `name`, and with `parameters` (a JSON Schema) or `takes`. With
    `history`, some cases start in mid-conversation, and need that capability.
    """
    known = _TOOLS if tools is None else tuple(map(_tool, tools))
    if not known or len({tool.name for tool in known}) < len(known):
        raise LoopcheckError("`tools` needs at least one tool, and no name twice")
    # Built once: a strategy that is made inside a composite is validated at every draw.
    arguments_of = {tool.name: arguments(tool) for tool in known}
    offers = tool_sets() if tools is None else st.just(known)
    said, prefaces = texts(), st.just("") | texts()
    quotes, usual_prompt = st.just("") | _quotes, Cassette(turns=()).prompt
    ids = st.lists(st.sampled_from(_AWKWARD_IDS), max_size=2, unique=True)

    @st.composite
    def intent(draw: st.DrawFn) -> Cassette:
        offered = draw(offers)
        fragment = draw(st.sampled_from((16, 1000, 5, 3, 2, 1)))

        def call() -> CallDef:
            name = offered[draw(st.integers(0, len(offered) - 1))].name
            return CallDef(name=name, arguments=draw(arguments_of[name]))

        turns = []
        for _ in range(draw(st.sampled_from(_ROUNDS))):
            calls = tuple(call() for _ in range(draw(st.sampled_from(_CALLS_A_TURN))))
            turns.append(Attempt(say=draw(prefaces), calls=calls, fragment=fragment))
        earlier = [given(call()) | {"id": id} for id in draw(ids)] if history else []
        # Some cases quote a line wherever text goes to the model.
        quote = draw(quotes)
        if quote and tools is None:
            answers = (AnswerDef(returns=quote),)
            offered = (msgspec.structs.replace(offered[0], answers=answers), *offered[1:])
        steps = [{"user": quote or "Hello."}, {"calls": earlier}, {"say": quote or "Done."}]
        return Cassette(
            needs=("history",) if earlier else (),
            system=draw(st.sampled_from((None, None, f"Answer briefly. {quote}".strip()))),
            prompt=draw(st.sampled_from((usual_prompt, quote or usual_prompt))),
            history=msgspec.convert(steps if earlier else [], tuple[HistoryDef, ...]),
            tools=offered,
            turns=(*turns, Attempt(say=draw(said), fragment=fragment)),
        )

    return intent()


def _tool(tool: ToolDef | JSONObject) -> ToolDef:
    try:
        checked = tool if isinstance(tool, ToolDef) else msgspec.convert(tool, ToolDef)
    except msgspec.ValidationError as error:
        raise LoopcheckError(f"not a tool: {error}") from None
    if checked not in _TOOLS and (cause := schema_error(spec_of(checked).parameters)):
        raise LoopcheckError(f"the tool {checked.name} has no valid JSON Schema: {cause}")
    return checked
