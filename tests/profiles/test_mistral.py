"""The Mistral profiles against the request validator of mistral-common 1.13.1, in serving mode."""

from importlib.metadata import version

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loopcheck.profiles import get_profile
from loopcheck.rules.requests import check_request
from loopcheck.wire import get_dialect

validator = pytest.importorskip("mistral_common.protocol.instruct.validator")
exceptions = pytest.importorskip("mistral_common.exceptions")

LIBRARY = "1.13.1"
pytestmark = pytest.mark.skipif(
    version("mistral-common") != LIBRARY, reason=f"the profiles follow mistral-common {LIBRARY}"
)


def mostly(usual, *odd):
    """Faults are rare, so that many conversations are valid and most others have only one."""
    return st.sampled_from([*usual] * (24 // len(usual)) + [*odd])


IDS = mostly([f"abcdEFG0{n}" for n in range(8)], "call_0001", "short", "null", "")
NAMES = mostly(["f", "get-it_2", "x" * 64], "a.b", "x" * 65)
ARGUMENTS = mostly(["{}", '{"a": 1}'], '{"a": ', "[]", "")
SCHEMAS = mostly(
    [{}, {"type": "object", "properties": {"a": {"type": ["string", "null"], "nullable": True}}}],
    {"type": "OBJECT"},
    {"required": "a"},
    {"properties": {"a": {"pattern": "("}}},
    {"properties": {"a": {"exclusiveMinimum": True}}},
)
USER = {"role": "user", "content": "Hi"}
SYSTEM = {"role": "system", "content": "Be brief"}
ANSWER = {"role": "assistant", "content": "Done"}


@st.composite
def tool_turns(draw):
    calls = [
        {
            "id": id,
            "type": "function",
            "function": {"name": draw(NAMES), "arguments": draw(ARGUMENTS)},
        }
        for id in draw(st.lists(IDS, min_size=1, max_size=3))
    ]
    results = [
        {"role": "tool", "tool_call_id": call["id"], "content": "ok"}
        | ({"name": draw(NAMES)} if draw(st.booleans()) else {})
        for call in draw(st.permutations(calls))
    ]
    content = draw(st.sampled_from([None, "", "Let me look", [{"type": "text", "text": "Hm"}]]))
    return [{"role": "assistant", "content": content, "tool_calls": calls}, *results]


PLAIN_TURNS = st.sampled_from(
    [[USER], [ANSWER, USER], [SYSTEM], [ANSWER]] * 3
    + [[ANSWER | {"tool_calls": []}], [ANSWER | {"prefix": True}], [USER | {"content": None}]]
    + [[SYSTEM | {"role": "developer"}]]
)


@st.composite
def bodies(draw):
    rest = [m for turn in draw(st.lists(tool_turns() | PLAIN_TURNS, max_size=3)) for m in turn]
    if rest and (edit := draw(st.sampled_from([None, None, "drop", "repeat", "move"]))):
        position = draw(st.integers(0, len(rest) - 1))
        message = rest[position] if edit == "repeat" else rest.pop(position)
        if edit != "drop":
            rest.insert(draw(st.integers(0, len(rest))), message)
    # The library leaves the first message out of its pairing check, so that one holds no call.
    messages = [draw(st.sampled_from([USER, SYSTEM])), *rest]
    tools = [{"type": "function", "function": {"name": draw(NAMES), "parameters": draw(SCHEMAS)}}]
    return {"model": "m", "messages": messages, "tools": tools}


def library_accepts(body, tokenizer):
    check = validator.get_validator(
        validator.TokenizerVersion(tokenizer), validator.ValidationMode.serving
    )
    try:
        check.validate_request(validator.ChatCompletionRequest(**body))
    except (exceptions.MistralCommonException, ValueError):  # the latter is from its models
        return False
    return True


def profile_accepts(body, name):
    request = get_dialect("openai-chat").read_request(body)
    findings = check_request(request, get_profile(name, "openai-chat"))
    return all(finding.severity != "error" for finding in findings)


def test_the_profiles_agree_with_the_library():
    verdicts = []

    @settings(max_examples=500)
    @given(bodies())
    def agree(body):
        v11 = library_accepts(body, "v11")
        assert profile_accepts(body, "mistral-v11") == v11
        for tokenizer in ("v13", "v15"):
            assert profile_accepts(body, "mistral-v13") == library_accepts(body, tokenizer)
        assert profile_accepts(body, "mistral") or not v11
        if any(message["role"] == "tool" for message in body["messages"]):
            verdicts.append(v11)

    agree()
    assert set(verdicts) == {True, False}
