"""Each replayed turn is held against the reply that it came from, and against no other."""

from dataclasses import replace

from loopcheck.data.conversation import Call, Message, Reply, Request, Result, TextPart
from loopcheck.profiles import get_profile
from loopcheck.rules.requests import check_request
from profiles.sent import (
    HELLO,
    OTHER_SIGNATURE,
    REDACTED,
    SIGNATURE,
    TEXT,
    THINKING,
    A,
    B,
    candidate,
    claude,
    gemini,
    invoke,
    message,
    model,
    respond,
    use,
    used,
    user,
)

ALTERED = {("replay.reasoning-altered", "error")}
SIGNED_REPLIES = candidate(invoke("f", SIGNATURE)), candidate(invoke("f", OTHER_SIGNATURE))


def steps(*signatures):
    """The same call, with no id, once for each signature."""
    turns = [each for s in signatures for each in (model(invoke("f", s)), user(respond()))]
    return gemini(HELLO, *turns)


def test_a_call_that_the_server_left_unsigned_is_not_the_loops_fault():
    assert steps(None).after(candidate(invoke())).findings("gemini-3") == []


def test_one_unsigned_call_does_not_excuse_the_next_to_that_tool():
    replies = candidate(invoke()), candidate(invoke("f", SIGNATURE, args={"a": 1}))
    sent = gemini(
        HELLO, model(invoke()), user(respond()), model(invoke(args={"a": 1})), user(respond())
    )
    assert sent.after(*replies).rules("gemini-3") == {("replay.reasoning-lost", "error")}


def test_a_repeated_call_may_carry_the_signature_of_either_reply():
    for signatures in ([SIGNATURE], [OTHER_SIGNATURE], [SIGNATURE, OTHER_SIGNATURE]):
        assert steps(*signatures).after(*SIGNED_REPLIES).findings("gemini-3") == []


def test_a_signature_that_is_altered_in_a_later_request_is_caught():
    (finding,) = steps("c2ln", OTHER_SIGNATURE).after(*SIGNED_REPLIES).findings("gemini-3")
    assert finding.rule == "replay.reasoning-altered"
    assert finding.message.startswith("message 2 ")


def test_the_same_call_in_an_older_history_keeps_its_own_signature():
    sent = steps("b2xk", SIGNATURE, OTHER_SIGNATURE)
    assert sent.after(*SIGNED_REPLIES).findings("gemini-3") == []


def test_an_answers_signature_is_compared_too():
    def answered(signature):
        reply = candidate({"text": "Done", "thoughtSignature": SIGNATURE})
        return gemini(HELLO, model({"text": "Done", "thoughtSignature": signature}), HELLO).after(
            reply
        )

    assert answered(OTHER_SIGNATURE).rules("gemini") == ALTERED
    assert answered(SIGNATURE).findings("gemini") == answered(None).findings("gemini") == []


def test_the_signature_of_an_earlier_step_does_not_do_for_this_one():
    second = THINKING | {"thinking": "Now", "signature": OTHER_SIGNATURE}
    stale = second | {"signature": SIGNATURE}
    sent = claude([THINKING, use()], [used()], [stale, use(B)], [used(B)])
    assert (
        sent.after(message(THINKING, use()), message(second, use(B))).rules("anthropic") == ALTERED
    )


def test_a_turn_that_lost_its_first_call_is_still_compared():
    reply = message(THINKING, use(), use(B, {"a": 1}))
    kept, dropped = ([*first, use(B, {"a": 1})] for first in ([THINKING], []))
    assert claude(kept, [used(B)]).after(reply).findings("anthropic") == []
    (finding,) = claude(dropped, [used(B)]).after(reply).findings("anthropic")
    assert finding.rule == "replay.reasoning-lost"


def test_a_paused_turn_and_its_rest_are_replayed_as_one():
    sent = claude([THINKING, TEXT, REDACTED, use()], [used()])
    assert sent.after(message(THINKING, TEXT), message(REDACTED, use())).findings("anthropic") == []


def test_a_reply_that_is_known_only_in_part_makes_no_signature_foreign():
    call = Call(A, "f", {})
    turn = Message("assistant", (call, TextPart("", SIGNATURE)))
    answer = Message("user", (Result(A, "f", "ok"),))
    request = Request("m", (Message("user", (TextPart("Hi"),)), turn, answer))
    profile, reply = get_profile("gemini", "gemini"), Reply((call,))
    assert check_request(request, profile, [reply])
    assert not check_request(request, profile, [replace(reply, complete=False)])
