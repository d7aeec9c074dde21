"""What the model means: tools, a starting history, and turns of text and calls, as a script."""

from collections.abc import Iterable, Mapping

import msgspec
from hypothesis import strategies as st

from loopcheck.cassette.schema import (
    Attempt,
    CallDef,
    Cassette,
    HistoryCallDef,
    HistoryDef,
    ToolDef,
)
from loopcheck.cassette.setup import spec_of
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.schemas import schema_error
from loopcheck.strategies.values import fitting, texts

ToolLike = ToolDef | Mapping[str, JSON]

_STOPS = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
_ROUTE = {
    "type": "object",
    "properties": {"stops": {"type": "array", "items": _STOPS}, "by": {"enum": ["rail", "road"]}},
    "required": ["stops"],
}
# Every parameter's name can stand in a Python signature, and in a Pydantic model.
_TOOLS = (
    ToolDef(name="search", takes={"q": "string"}),
    ToolDef(name="now", takes={}),
    ToolDef(name="write", takes={"path": "string", "text": "string"}),
    ToolDef(name="add", takes={"a": "integer", "b": "number"}),
    ToolDef(name="search_all", takes={"q": "string?", "limit": "integer?", "exact": "boolean?"}),
    ToolDef(name="store", takes={"value": "any"}),
    ToolDef(name="set-flags", takes={"on": "boolean", "flags": "object?"}),
    ToolDef(name="planTrip", parameters=_ROUTE),
)
_AWKWARD_IDS = ("call_0", "0", "call_0_1", "functions.search:0", "fc_1|call_1", "é 1", "x" * 64)
_SYSTEM_PROMPTS = (None, None, "Answer briefly.")
_FRAGMENTS = (16, 1000, 5, 3, 2, 1)
_ROUNDS = (1, 1, 1, 2, 2, 3, 0)
_CALLS_A_TURN = (1, 1, 2, 2, 3)


def tool_sets() -> st.SearchStrategy[tuple[ToolDef, ...]]:
    """One to three tools, with required, optional, nested and untyped parameters, or none."""
    some = st.lists(st.sampled_from(_TOOLS), min_size=1, max_size=3)
    return some.map(lambda tools: tuple({tool.name: tool for tool in tools}.values()))


def arguments(tool: ToolLike) -> st.SearchStrategy[JSONObject]:
    """Arguments that are valid for `tool`."""
    return fitting({"type": "object"} | spec_of(_tool(tool)).parameters)


def intents(
    *, tools: Iterable[ToolLike] | None = None, history: bool = False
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
    ids = st.lists(st.sampled_from(_AWKWARD_IDS), max_size=2, unique=True)

    @st.composite
    def intent(draw: st.DrawFn) -> Cassette:
        offered = draw(offers)
        fragment = draw(st.sampled_from(_FRAGMENTS))

        def call() -> CallDef:
            name = offered[draw(st.integers(0, len(offered) - 1))].name
            return CallDef(name=name, arguments=draw(arguments_of[name]))

        turns = []
        for _ in range(draw(st.sampled_from(_ROUNDS))):
            calls = tuple(call() for _ in range(draw(st.sampled_from(_CALLS_A_TURN))))
            turns.append(Attempt(say=draw(prefaces), calls=calls, fragment=fragment))
        earlier = _history({id: call() for id in draw(ids)}) if history else ()
        return Cassette(
            needs=("history",) if earlier else (),
            system=draw(st.sampled_from(_SYSTEM_PROMPTS)),
            history=earlier,
            tools=offered,
            turns=(*turns, Attempt(say=draw(said), fragment=fragment)),
        )

    return intent()


def _history(calls: dict[str, CallDef]) -> tuple[HistoryDef, ...]:
    if not calls:
        return ()
    made = (HistoryCallDef(id=id, name=c.name, arguments=c.arguments) for id, c in calls.items())
    return HistoryDef(user="Hello."), HistoryDef(calls=tuple(made)), HistoryDef(say="Done.")


def _tool(tool: ToolLike) -> ToolDef:
    try:
        checked = tool if isinstance(tool, ToolDef) else msgspec.convert(tool, ToolDef)
    except msgspec.ValidationError as error:
        raise LoopcheckError(f"not a tool: {error}") from None
    if checked not in _TOOLS and (cause := schema_error(spec_of(checked).parameters)):
        raise LoopcheckError(f"the tool {checked.name} has no valid JSON Schema: {cause}")
    return checked
