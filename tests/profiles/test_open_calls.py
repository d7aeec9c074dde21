"""A call that is still running may get its result later."""

import pytest

from profiles.sent import Sent, function_call, output, responses, use, used

WAIT = [{"type": "wait_20261101", "name": "wait"}]
GO_ON = {"role": "user", "content": "And?"}


def waiting(first, tools):
    contents = "Hi", [use()], [used(status=first)], "Working.", [used(status="completed")]
    roles = ("user", "assistant") * 3
    messages = [{"role": r, "content": c} for r, c in zip(roles, contents, strict=False)]
    return Sent("anthropic-messages", {"model": "m", "messages": messages, "tools": tools})


def test_a_running_result_leaves_the_call_open():
    assert waiting("running", WAIT).rules() == set()


@pytest.mark.parametrize(
    ("first", "tools"), [("completed", WAIT), ("failed", WAIT), ("running", None)]
)
def test_any_other_result_closes_it(first, tools):
    assert waiting(first, tools).rules() == {("replay.duplicate-result", "error")}


@pytest.mark.parametrize("by_tool", [False, True])
def test_an_async_call_may_be_answered_late_but_only_once(by_tool):
    tools = [{"type": "function", "name": "f", "async": by_tool}]
    call = function_call(**({} if by_tool else {"async": True}))
    assert responses(call, GO_ON, tools=tools).rules() == set()
    assert responses(call, GO_ON, output(), tools=tools).rules() == set()
    twice = responses(call, GO_ON, output(), output(), tools=tools)
    assert twice.rules() == {("replay.duplicate-result", "error")}
    assert responses(function_call(), GO_ON).rules() == {("replay.unanswered-call", "error")}
