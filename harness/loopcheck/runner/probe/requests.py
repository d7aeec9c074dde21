"""The strategy for valid requests: tool schemas, prompts, histories and options."""

import json
import re

from hypothesis import strategies as st

from loopcheck.cassette.tools import spec_of
from loopcheck.data.conversation import (
    Call,
    Message,
    Request,
    Result,
    TextPart,
    ToolChoice,
    ToolSpec,
)
from loopcheck.data.jsontext import JSONObject
from loopcheck.profiles import Profile
from loopcheck.runner.probe.prompts import record, said, user
from loopcheck.strategies import strings, texts, tool_sets
from loopcheck.strategies.values import fitting

# Hypothesis shrinks towards the start of each list.
_NAMES = ("a", "city", "type", "name", "arguments", "two words", "é")
_LEAVES: tuple[JSONObject, ...] = (
    {"type": "string"},
    {"type": "integer"},
    {"type": "number"},
    {"type": "boolean"},
    {"type": "string", "enum": ["on", "off", 'a "b"']},
    {"type": "object"},
    {},
)
_CHOICES = (None, ToolChoice("auto"), ToolChoice("required"), ToolChoice("none"))
_LIMITS = (None, None, None, 16, 32)
_CALL_MARKUP = re.compile(r"</?tool_call>|\[TOOL_CALLS\]")


def _records(fields: st.SearchStrategy[JSONObject]) -> st.SearchStrategy[JSONObject]:
    properties = st.dictionaries(st.sampled_from(_NAMES), fields, max_size=3)
    return properties.map(lambda each: record(**each))


_schemas = st.recursive(
    st.sampled_from(_LEAVES),
    lambda inner: inner.map(lambda items: {"type": "array", "items": items}) | _records(inner),
    max_leaves=4,
)
_made_up = st.builds(ToolSpec, st.just("submit"), strings(), _records(_schemas))
_known = tool_sets().map(lambda tools: tuple(map(spec_of, tools)))
_offers = _made_up.map(lambda tool: (tool,)) | _known


@st.composite
def requests(draw: st.DrawFn, profile: Profile) -> Request:
    """A request that asks for a call with given arguments, perhaps after earlier calls."""
    tools = draw(_offers)

    def call(number: int) -> Call:
        tool = tools[draw(st.integers(0, len(tools) - 1))]
        return Call(f"call{number:05}", tool.name, draw(fitting(tool.parameters)))

    messages: list[Message] = []
    most = profile.max_calls_per_message or 2
    if earlier := [call(number) for number in range(draw(st.integers(0, most)))]:
        results = tuple(Result(c.id, c.name, draw(strings())) for c in earlier)
        answer = said(TextPart(_harmless(draw(texts()))))
        messages += _asking_for(earlier), said(*earlier), Message("tool", results), answer
    wanted = [call(0) for _ in range(draw(st.integers(1, 2)))]
    return Request(
        "",
        (*messages, _asking_for(wanted)),
        system=draw(st.none() | texts().map(_harmless)),
        tools=tools,
        tool_choice=draw(st.sampled_from((*_CHOICES, ToolChoice("named", tools[-1].name)))),
        parallel_calls=draw(st.sampled_from((None, True, False))),
        max_tokens=draw(st.sampled_from(_LIMITS)),
        stream=not draw(st.booleans()),
    )


def _asking_for(calls: list[Call]) -> Message:
    steps = (f"{c.name} with {json.dumps(c.arguments, ensure_ascii=False)}" for c in calls)
    return user(_harmless(f"Call {', and also '.join(steps)}. Use a tool."))


def _harmless(text: str) -> str:
    """A model may quote its prompt, and markup in a quotation would look like a leak."""
    return _CALL_MARKUP.sub("tag", text)
