"""Gemini pairs a result with its call by name and order, wherever either of them lacks an id."""

import json

import pytest

from loopcheck.data.transcript import Exchange
from loopcheck.rules.matching import pairs_in
from loopcheck.traffic.derive import to_cassette
from loopcheck.wire import get_dialect
from profiles.sent import HELLO, A, B, candidate, gemini, invoke, model, respond, user
from support.editing import editing
from support.playing import play

TWO_ROUNDS = """
    turns:
      - calls: [{name: look, arguments: {at: Paris}}, {name: look, arguments: {at: Oslo}}]
      - calls: [{name: look, arguments: {at: Rome}}]
      - say: Done.
"""


def with_ids(calls, results, order=list):
    """A loop that sends these ids in each turn. `...` keeps an id, and None drops it."""

    def edit(body):
        for content in body["contents"]:
            for kind, ids in ("functionCall", calls), ("functionResponse", results):
                parts = [part[kind] for part in content["parts"] if kind in part]
                for part, id in zip(parts, ids, strict=False):
                    part["id"] = part["id"] if id is ... else id
            if content["role"] == "user":
                content["parts"] = order(content["parts"])
        return body

    return editing(edit)


@pytest.mark.parametrize(
    ("calls", "results"),
    [
        ((None, None), (..., ...)),
        ((None, None), ("look", "look")),
        ((..., ...), (None, None)),
        ((..., ...), (None, ...)),
        ((..., None), (None, ...)),
    ],
)
def test_an_id_on_one_side_only_is_sound(calls, results):
    assert play(TWO_ROUNDS, with_ids(calls, results), "gemini").findings == ()


@pytest.mark.parametrize(
    ("calls", "results", "order", "rule"),
    [
        ((None, None), (..., ...), lambda parts: parts[::-1], "replay.wrong-result"),
        ((..., ...), (None, None), lambda parts: parts[::-1], "replay.wrong-result"),
        ((None, None), (..., ...), lambda parts: parts[:1], "replay.unanswered-call"),
        ((None, None), (..., ...), lambda parts: parts + parts[:1], "replay.duplicate-result"),
        ((..., ...), (..., "other"), list, "replay.orphan-result"),
    ],
)
def test_results_that_do_not_pair_still_fail(calls, results, order, rule):
    assert rule in play(TWO_ROUNDS, with_ids(calls, results, order), "gemini").result.broken_rules


@pytest.mark.parametrize(("second_call", "first_result"), [(B, None), (None, None), (None, "z")])
def test_a_result_leaves_alone_the_call_that_a_later_one_names(second_call, first_result):
    calls = model(invoke(id=A), invoke(id=second_call))
    sent = gemini(HELLO, calls, user(respond(id=first_result), respond(id=A)))
    pairs = pairs_in(get_dialect("gemini").read_messages(sent.body["contents"]))
    assert [result.call_id for _, result in pairs] == [A, first_result]
    assert sent.rules() == set()


@pytest.mark.parametrize(
    ("call", "result", "is_kept"),
    [
        (invoke(), respond(id=A), True),
        (invoke(id=A), respond(), True),
        (invoke(id=A), respond(id=B), False),
        (invoke(), respond("g", id=A), False),
    ],
)
def test_a_recording_keeps_a_history_that_pairs(call, result, is_kept):
    body = gemini(HELLO, model(call), user(result), model({"text": "Done"}), HELLO).body
    reply = json.dumps(candidate({"text": "Bye"})).encode()
    url, dialect = "/v1beta/models/m:generateContent", get_dialect("gemini")
    exchange = Exchange(reply, url=url, request_body=json.dumps(body).encode(), dialect=dialect)
    assert bool(to_cassette([exchange], id="x", source="x").messages) == is_kept
