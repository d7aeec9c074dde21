"""What `cases` generates, and what the user can ask of it."""

import jsonschema
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import loopcheck
from loopcheck import strategies
from loopcheck.cassette.load import parse_cassette
from loopcheck.cassette.save import encode_cassette
from loopcheck.cassette.setup import Setup
from loopcheck.data.jsontext import dumps
from loopcheck.data.names import DIALECTS
from loopcheck.profiles import get_profile
from loopcheck.rules.requests import check_request
from loopcheck.runner.fuzz import sample
from support.broken_loops import careful
from support.playing import ONE_CALL, cassette

TIMED = ["endless", "held-open"]
BOOKING = {
    "name": "book",
    "parameters": {
        "type": "object",
        "properties": {
            "guest": {"$ref": "#/$defs/guest"},
            "nights": {"type": "integer", "minimum": 1},
            "note": {"type": "string", "description": "Anything else."},
        },
        "required": ["guest", "nights"],
        "$defs": {"guest": {"type": "string", "minLength": 2}},
    },
}


def quirks_of(case):
    return set(case.title.removeprefix("Generated, with ").split(", ")) - {"no quirk"}


def meant_calls(case):
    return [call for turn in case.turns for call in (turn.means or turn).calls]


# The other reading of a placeholder is a call with no arguments, whatever its tool requires.
@settings(max_examples=40)
@given(strategies.cases(dialects=DIALECTS, history=True, without=["arguments-placeholder"]))
def test_a_case_is_a_valid_cassette_whose_calls_fit_their_tools(case):
    assert parse_cassette(encode_cassette(case).decode(), "generated") == case
    specs = Setup(case, *case.dialects).specs
    for call in meant_calls(case):
        if call.name in specs:
            assert jsonschema.Draft202012Validator(specs[call.name].parameters).is_valid(
                call.arguments
            )
        else:
            assert "undeclared-call" in quirks_of(case)


@settings(max_examples=30)
@given(strategies.cases(dialects=DIALECTS, history=True, without=TIMED))
def test_every_replay_of_the_reference_loop_is_valid(case):
    outcome = loopcheck.check(case, "reference", strict=True)
    ids = [
        call.id
        for m in outcome.transcript.provider.exchanges[-1].request.messages
        for call in m.calls
    ]
    assert len(set(filter(None, ids))) == len(list(filter(None, ids)))
    if not case.history:  # whose awkward ids a server may refuse, through no fault of the loop
        profile = get_profile("default", *case.dialects)
        for exchange in outcome.transcript.provider.exchanges:
            assert not check_request(exchange.request, profile)


@settings(max_examples=25)
@given(strategies.cases(history=True, without=TIMED))
def test_a_sound_loop_of_other_make_meets_no_false_alarm(case):
    loopcheck.check(case, careful)


@pytest.mark.parametrize("tier", ["spec", "field", "hostile"])
def test_the_tier_can_be_restricted(tier):
    assert {case.tier for case in sample(strategies.cases(tiers=[tier]), 30, 0)} == {tier}


def test_the_quirks_can_be_restricted():
    cases = strategies.cases(quirks=["crlf", "gzip", "comments"], without=["gzip"])
    assert set().union(*map(quirks_of, sample(cases, 60, 0))) == {"crlf", "comments"}


@pytest.mark.parametrize(
    ("limits", "quirks"),
    [
        ({"quirks": ["line-ends"]}, {"crlf", "cr"}),
        ({"quirks": ["crlf", "cr", "comments"], "without": ["line-ends"]}, {"comments"}),
        # A name of both asks for the quirk alone, and leaves out the whole fault.
        ({"quirks": ["name-late"]}, {"name-late"}),
        ({"quirks": ["name-fragmented", "gzip"], "without": ["name-late"]}, {"gzip"}),
    ],
)
def test_a_fault_stands_for_its_quirks(limits, quirks):
    assert set().union(*map(quirks_of, sample(strategies.cases(**limits), 40, 0))) == quirks


@settings(max_examples=30)
@given(strategies.cases(tools=[BOOKING], tiers=["spec", "field"]))
def test_users_bring_their_own_tools(case):
    assert [tool.name for tool in case.tools] == ["book"]
    for call in meant_calls(case):
        assert jsonschema.Draft202012Validator(BOOKING["parameters"]).is_valid(call.arguments)
        assert call.arguments["nights"] < 2**53


@settings(max_examples=20)
@given(strategies.cases(intent=st.just(cassette(ONE_CALL)), tiers=["field"]))
def test_users_bring_their_own_intent(case):
    assert [call.arguments for call in meant_calls(case)] == [{"city": "Paris"}]


def test_values_are_awkward():
    text = dumps(sample(st.lists(strategies.json_values(), min_size=40, max_size=40), 10, 0))
    for piece in ("😀", "\u2028", "}{", "[DONE]", '[{"a":[{"a":[{"a":', "false", '""'):
        assert piece in text


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({"dialects": ["openai"]}, "unknown dialect"),
        ({"dialects": []}, "at least one dialect"),
        ({"tiers": ["policy"]}, "unknown tier"),
        ({"without": ["endles"]}, "did you mean 'endless'"),
        ({"tiers": ["hostile"], "quirks": ["crlf"]}, "makes a hostile case"),
        ({"tools": []}, "at least one tool"),
        ({"tools": [{"nam": "x"}]}, "not a tool"),
        ({"tools": [{"name": "x", "parameters": {"type": "thing"}}]}, "no valid JSON Schema"),
        ({"intent": st.nothing(), "history": True}, "not both"),
    ],
)
def test_a_mistake_is_explained_before_any_case_is_drawn(limits, cause):
    with pytest.raises(loopcheck.LoopcheckError, match=cause):
        strategies.cases(**limits)


def test_a_falsifying_example_is_shown_as_a_cassette():
    @strategies.settings(phases=[Phase.generate])
    @given(strategies.cases(quirks=["crlf"]))
    def has_no_quirk(case):
        assert not quirks_of(case)

    with pytest.raises(AssertionError) as raised:
        has_no_quirk()
    assert "title: Generated, with crlf" in "\n".join(raised.value.__notes__)
