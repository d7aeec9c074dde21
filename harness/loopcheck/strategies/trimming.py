"""Intents that outgrow a limit on their messages."""

from hypothesis import strategies as st
from msgspec.structs import replace

from loopcheck.cassette.schema import Attempt, CallDef, Cassette
from loopcheck.cassette.setup import tools_of
from loopcheck.strategies.intent import arguments

# The system prompt, the user's message, a summary with its reply, and a turn's reasoning and text.
_BESIDE_CALLS = 6
_CALLS_A_TURN = st.sampled_from((1, 1, 2, 3))


def with_limits(intents: st.SearchStrategy[Cassette]) -> st.SearchStrategy[Cassette]:
    """Some of `intents` get a `max_messages`, and enough rounds to pass it in any dialect."""
    return st.one_of(intents, intents, _lengthened(intents))


@st.composite
def _lengthened(draw: st.DrawFn, intents: st.SearchStrategy[Cassette]) -> Cassette:
    intent = draw(intents)
    if not (tools := tools_of(intent)):
        return intent
    calls = st.one_of(
        [st.builds(CallDef, name=st.just(t.name), arguments=arguments(t)) for t in tools]
    )
    # A few calls over and over keep an example small, and make rounds that look alike.
    known = st.sampled_from(draw(st.lists(calls, min_size=1, max_size=4)))
    largest = max([draw(_CALLS_A_TURN), *(len(turn.calls) for turn in intent.turns)])
    limit = _BESIDE_CALLS + 2 * largest + draw(st.integers(0, 3))
    batches = st.lists(known, min_size=1, max_size=largest)
    rounds = [Attempt(calls=tuple(draw(batches))) for _ in range(limit // 2 + 1)]
    at = draw(st.integers(0, max(0, len(intent.turns) - 1)))
    turns = (*intent.turns[:at], *rounds, *intent.turns[at:])
    return replace(intent, turns=turns, policy=replace(intent.policy, max_messages=limit))
