"""Properties of minted ids and of the mapping of a history's ids."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loopcheck.data.conversation import Call, Message, Result
from loopcheck.profiles import get_profile
from loopcheck.reference.history import Ids, map_ids

SUFFIX = ":123e4567-e89b-42d3-a456-426614174000"
OTHER_SUFFIX = SUFFIX.replace("123e", "ffff")
STEMS = st.sampled_from(["a:b", "a_b", "", "call00001", "call00002", "x" * 70, "x" * 71])
IDS = st.builds(
    str.__add__,
    STEMS | st.text(max_size=3),
    st.sampled_from(["", SUFFIX, OTHER_SUFFIX, SUFFIX * 2]),
)
ACCEPTS = st.sampled_from(
    [
        get_profile("default", "openai-chat").accepts_id,
        get_profile("openai", "openai-chat").accepts_id,
        get_profile("mistral", "openai-chat").accepts_id,
        get_profile("anthropic", "anthropic-messages").accepts_id,
    ]
)


def conversation(turns):
    messages = []
    for turn, ids in enumerate(turns):
        named = [(each, f"tool{turn}_{place}") for place, each in enumerate(ids)]
        messages.append(Message("assistant", tuple(Call(each, name, {}) for each, name in named)))
        messages.append(Message("tool", tuple(Result(each, name, "") for each, name in named)))
    return messages


def ids_of(messages):
    return [call.id for message in messages for call in message.calls]


@given(st.lists(IDS), st.lists(st.lists(st.none() | IDS)), ACCEPTS)
def test_claimed_ids_are_legal_and_unique(taken, turns, accepts):
    ids = Ids(accepts, taken)
    claimed = [each for turn in turns for each in ids.claim(turn)]
    assert len(set(claimed) - set(taken)) == len(claimed) == sum(map(len, turns))
    assert all(map(accepts, claimed))


@given(st.lists(st.lists(IDS, max_size=4), max_size=4), ACCEPTS)
def test_mapping_is_injective_idempotent_and_keeps_pairs(turns, accepts):
    before = conversation(turns)
    after = map_ids(before, accepts)
    ids = ids_of(after)
    assert len(set(ids)) == len(ids)
    assert all(map(accepts, ids))
    assert map_ids(after, accepts) == after
    assert [result.call_id for message in after for result in message.results] == ids
    for old, new in zip(ids_of(before), ids, strict=True):
        if accepts(old) and ids_of(before).count(old) == 1 and len(old) < len(SUFFIX):
            assert new == old


@pytest.mark.parametrize(
    ("stored", "replayed"),
    [
        (["a" + SUFFIX, "b" + SUFFIX], ["a", "b"]),
        (["a" + SUFFIX, "a" + OTHER_SUFFIX], ["a" + SUFFIX, "a" + OTHER_SUFFIX]),
        (["a" + SUFFIX, "a"], ["a" + SUFFIX, "a"]),
        ([None, None], [None, None]),
    ],
)
def test_a_stored_suffix_is_dropped_unless_two_would_collide(stored, replayed):
    assert ids_of(map_ids(conversation([stored]), bool)) == replayed
