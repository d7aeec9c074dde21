"""Generated cases, in every dialect that the loop speaks. docs/fuzzing.md says what they hold."""

import pytest
from hypothesis import given

import loopcheck
from loopcheck import strategies
from loopcheck.data.names import DIALECTS
from loopcheck.subjects import DRIVERS

EXAMPLES = 10


@pytest.fixture(scope="module")
def abilities(loopcheck_loop):
    with DRIVERS.lend(loopcheck_loop, None) as driver:
        return driver.abilities


@pytest.fixture(params=DIALECTS)
def dialect(request, abilities):
    if request.param not in abilities.dialects:
        pytest.skip(f"the loop does not speak {request.param}")
    return request.param


def holds_for(cases, loop):
    @strategies.settings(max_examples=EXAMPLES)
    @given(cases)
    def the_loop_conforms(case):
        loopcheck.check(case, loop)

    the_loop_conforms()


@pytest.mark.parametrize("tier", ["spec", "field", "hostile"])
def test_generated_cases(loopcheck_loop, abilities, dialect, tier):
    history = "history" in abilities.supports
    holds_for(strategies.cases(dialects=[dialect], tiers=[tier], history=history), loopcheck_loop)


def test_any_framing_of_a_valid_stream(loopcheck_loop, dialect):
    cases = strategies.intents().flatmap(lambda case: strategies.reframed(case, dialects=[dialect]))
    holds_for(cases, loopcheck_loop)


def test_a_stream_that_breaks_off_anywhere(loopcheck_loop, dialect):
    cases = strategies.intents().flatmap(lambda case: strategies.damaged(case, dialects=[dialect]))
    holds_for(cases, loopcheck_loop)
