"""A loop is judged with the policy that it declares in force, and gains nothing else by it."""

import dataclasses
import json
import shlex
import sys

import pytest
from msgspec.structs import replace

import loopcheck
from loopcheck.data.errors import LoopcheckError
from support import broken_loops
from support.careful_loop import SUPPORTS, BrokenStreamError, Careful

DEDUPE, BUDGET, ONE_SHOT = {"dedupe": True}, {"budget": 2}, {"one_shot": ["pay"]}
APPROVAL = {"approval": ["pay"]}


def paying(*batches):
    turns = [
        {"calls": [{"name": "pay", "arguments": {"euros": n}} for n in batch]} for batch in batches
    ]
    return {"tools": [{"name": "pay"}, {"name": "look"}], "turns": [*turns, {"say": "Done."}]}


def play(case, applies, declares, loop=Careful):
    @loopcheck.loop(supports=(*SUPPORTS, "reprompt"), policy=declares)
    def application(task):
        return loop(dataclasses.replace(task, policy=replace(task.policy, **applies))).run()

    return loopcheck.run(case, application).result


@pytest.mark.parametrize(
    ("policy", "case"),
    [
        (DEDUPE, paying([1, 1])),
        (DEDUPE, paying([1], [1], [1], [2])),
        (BUDGET, paying([1], [2])),
        (BUDGET, paying([1, 2, 3])),
        (BUDGET, paying([1], [2], [3], [4], [5])),
        (ONE_SHOT, paying([1], [2])),
    ],
)
def test_a_policy_passes_only_if_it_is_declared(policy, case):
    assert play(case, policy, policy).verdict == "pass"
    assert play(case, policy, None).verdict == "fail"


@pytest.mark.parametrize(
    ("policy", "rule"),
    [
        (DEDUPE, "execution.forbidden"),
        (BUDGET, "execution.forbidden"),
        (ONE_SHOT, "execution.forbidden"),
        (APPROVAL, "execution.unapproved"),
        ({"approval": "*"}, "execution.unapproved"),
    ],
)
def test_a_loop_is_held_to_what_it_declares(policy, rule):
    assert play(paying([1], [2], [1]), {}, policy).broken_rules == [rule]


class SkipsInSilence(Careful):
    def carry_out(self, calls):
        yield from super().carry_out(calls[:2])


class SkipsEveryLaterCall(Careful):
    def reason_to_skip(self, call):
        return "Not again." if self.executions else None


class OffersOnlyOnce(Careful):
    def body(self):
        body = super().body()
        return {**body, "tools": body["tools"][:1]} if self.executions else body


class GivesUp(Careful):
    def carry_out(self, calls):
        raise BrokenStreamError("too many calls")


@pytest.mark.parametrize(
    ("policy", "loop", "case", "rule"),
    [
        (BUDGET, SkipsInSilence, paying([1, 2, 3]), "execution.lost"),
        (BUDGET, SkipsEveryLaterCall, paying([1], [2]), "execution.lost"),
        (DEDUPE, SkipsEveryLaterCall, paying([1], [2]), "execution.lost"),
        (BUDGET, OffersOnlyOnce, paying([1]), "offer.tool-missing"),
        (ONE_SHOT, OffersOnlyOnce, paying([1]), "offer.tool-missing"),
        (BUDGET, GivesUp, paying([1, 2]), "ending.raised"),
        (DEDUPE, broken_loops.RunsTwice, paying([1]), "execution.repeated"),
        (
            {"healing": True},
            broken_loops.StripsFragments,
            "plain/spaces-at-edges",
            "execution.wrong-arguments",
        ),
    ],
)
def test_a_policy_excuses_only_what_it_rules_out(policy, loop, case, rule):
    assert play(case, {}, policy, loop).broken_rules == [rule]


def test_a_batch_that_would_pass_the_budget_may_be_refused_whole():
    assert play(paying([1, 2, 3]), {}, BUDGET, GivesUp).verdict == "pass"


def test_an_approval_does_not_make_a_forbidden_call_right():
    case = {"turns": [{"calls": [{"name": "pay", "run": "never"}]}]}
    assert play(case, APPROVAL, APPROVAL).broken_rules == ["execution.forbidden"]
    assert play(paying([1]), APPROVAL, APPROVAL).verdict == "pass"


LEAKED = {
    "expect": {"derived": True},
    "turns": [{"say": "<tool_call>", "means": {"say": "<tool_call>", "leaks": True}}],
}


@pytest.mark.parametrize(
    ("case", "policy", "reason"),
    [
        ("reprompt/off", {"reprompt": 1}, "turns reprompt off"),
        ("reprompt/then-call", {"reprompt": 3}, "the loop's is 3"),
        ("approval/allow", {"approval": ["list_files"]}, "also asks about list_files"),
        ("approval/allow", {"budget": 1}, "needs a call to delete_file"),
        ("approval/allow-then-deny", {"one_shot": ["delete_file"]}, "needs a call to delete_file"),
        (LEAKED, {"healing": True}, "the loop heals it"),
    ],
)
def test_a_case_that_the_policy_makes_void_is_skipped(case, policy, reason):
    result = play(case, policy, policy)
    assert result.verdict == "skip"
    assert reason in result.reason


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        ({"dedup": True}, "dedupe"),
        ({"budget": 0}, "budget"),
        ({"approval": True}, "approval"),
        ({"one_shot": "pya"}, "pya"),
        (["dedupe"], "a dict"),
    ],
)
def test_a_wrong_declaration_is_explained(policy, words):
    tools = [{"name": "pay", "description": "", "parameters": {"type": "object"}}]
    with pytest.raises(LoopcheckError, match=words):
        loopcheck.loop(policy=policy, tools=tools)


def test_a_command_declares_its_policy_in_its_opening_line():
    line = json.dumps({"loopcheck": 1, "supports": ["reprompt"], "policy": {"reprompt": 1}})
    command = shlex.join([sys.executable, "-c", f"print({line!r}, flush=True); input()"])
    outcome = loopcheck.run("reprompt/off", loopcheck.Command(command))
    assert "turns reprompt off" in outcome.result.reason
