"""The approval registry, alone, under threads and inside a run."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from loopcheck.reference import Approvals, ToolStart, wording
from support.scripted import Model, call, calls, kinds, play, say

PAY = calls(call("pay", {"sum": 5}))


@pytest.mark.parametrize(
    ("gate", "asked"),
    [(False, [False, False]), (True, [True, True]), (lambda _, a: a["sum"] > 9, [False, True])],
)
def test_the_three_modes_of_gating(gate, asked):
    approvals = Approvals(gate)
    assert [approvals.ask("c", "pay", {"sum": n}) is not None for n in (1, 10)] == asked


async def test_the_first_matching_decision_wins():
    approvals = Approvals()
    approval = approvals.ask("mine", "pay", {})
    assert not approvals.decide("guess", True, conversation="mine")
    assert not approvals.decide(approval.id, True, conversation="theirs", always=True)
    assert approvals.decide(approval.id, False, conversation="mine")
    assert not approvals.decide(approval.id, True, conversation="mine", always=True)
    assert await approvals.wait(approval) is False
    assert approvals.ask("mine", "pay", {})
    assert approvals.ask("theirs", "pay", {})


def test_always_holds_for_one_tool_in_one_named_conversation():
    approvals = Approvals()
    for conversation in ("mine", None):
        approval = approvals.ask(conversation, "pay", {})
        assert approvals.decide(approval.id, True, conversation=conversation, always=True)
    assert approvals.ask("mine", "pay", {}) is None
    assert all(approvals.ask(*who, {}) for who in [("mine", "rm"), ("yours", "pay"), (None, "pay")])
    approvals.forget("mine")
    assert approvals.ask("mine", "pay", {})


async def test_no_answer_in_time_is_no_decision_and_denies_the_call():
    approvals = Approvals(timeout=0)
    approval = approvals.ask(None, "pay", {})
    assert await approvals.wait(approval) is None
    assert approval.decision.result() is False
    assert not approvals.decide(approval.id, True)


async def test_of_racing_threads_exactly_one_decides():
    approvals, barrier = Approvals(timeout=60), threading.Barrier(4, timeout=60)
    asked = [approvals.ask(None, "pay", {}) for _ in range(200)]
    assert len({approval.id for approval in asked}) == 200

    def decide_all(allow):
        barrier.wait()
        return [(approval.id, allow) for approval in asked if approvals.decide(approval.id, allow)]

    with ThreadPoolExecutor(4) as pool:
        racers = [pool.submit(decide_all, allow) for allow in (True, False, True, False)]
        decisions = [(approval.id, await approvals.wait(approval)) for approval in asked]
    assert sorted(won for racer in racers for won in racer.result()) == sorted(decisions)
    assert not approvals._pending


async def decided(model, answers, **options):
    approvals, answers, events = Approvals(timeout=60), iter(answers), []

    def on_event(event):
        events.append(event)
        if isinstance(event, ToolStart) and event.waiting:
            assert approvals.decide(event.approval_id, next(answers))

    await model.loop("pay", loop={"approvals": approvals}, **options).run("Hi", on_event=on_event)
    return events


async def test_an_instant_decision_is_not_lost():
    model = Model(PAY, say("A"))
    events = await decided(model, [True])
    assert kinds(events)[1:4] == ["Status", "ToolStart", "ToolEnd"]
    assert model.ran == [("pay", {"sum": 5})]


async def test_a_denied_call_is_no_duplicate_and_spends_no_budget():
    model = Model(PAY, PAY, say("A"))
    events = await decided(model, [False, True], dedupe=True, budget=1)
    assert events[3].result == model.bodies[1]["messages"][-1]["content"] == wording.DECLINED
    assert len(model.ran) == 1


async def test_nobody_is_asked_about_a_call_that_would_not_run():
    model = Model(PAY, PAY, calls(call("unknown")), say("A"))
    assert kinds(await decided(model, [True], dedupe=True)).count("Status") == 1


@pytest.mark.parametrize(("gate", "system"), [(False, "Be brief.\n\nFound."), (True, "Be brief.")])
async def test_the_context_hook_runs_only_with_approvals_off(gate, system):
    fetched = []

    async def context(messages):
        fetched.append(messages[-1].text)
        return "Found."

    model = Model(say("A"))
    settings = {"approvals": Approvals(gate), "system": "Be brief."}
    await play(model.loop(context=context, loop=settings))
    assert model.bodies[0]["messages"][0]["content"] == system
    assert fetched == ([] if gate else ["Hi"])
