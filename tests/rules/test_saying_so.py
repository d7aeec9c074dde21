"""A loop may say so by asking again or through an event, but not by carrying on."""

from dataclasses import replace

import pytest

import loopcheck
from loopcheck import ToolEnd, ToolStart
from loopcheck.data.conversation import Call
from loopcheck.data.names import DIALECTS
from loopcheck.rules.failure_words import declines
from support.designed_loop import Designed, said

WHOLE = {"name": "search", "arguments": {"query": "tides"}}
OTHER = {"name": "run_sql", "arguments": {"query": "DELETE FROM orders WHERE id = 7"}}
BROKEN = {**OTHER, "raw": "{query: DELETE}", "run": "must"}
DONE = {"say": "Done."}
UNUSABLE = {
    "cut call": {"calls": [OTHER], "truncate": "arguments"},
    "cut text": {"say": "It is sunny today.", "truncate": "text"},
    "error event": {"say": "It is", "error": "Overloaded."},
    "error status": {"status": 500},
}


def case(tier, *turns):
    return {"tier": tier, "turns": [*turns, DONE]}


class AsksAgain(Designed):
    def unusable(self, reply):
        self.messages.append(said("assistant", "One moment."))


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("turn", UNUSABLE.values(), ids=UNUSABLE)
def test_asking_again_says_so(turn, dialect):
    assert AsksAgain.play(case("spec", turn), dialect).verdict == "pass"


@pytest.mark.parametrize("turn", UNUSABLE.values(), ids=UNUSABLE)
def test_the_same_conversation_may_be_sent_again_but_not_given_up_in_silence(turn):
    resends = {"unusable": lambda *_: None}
    assert Designed.play(case("hostile", {**turn, "retries": [DONE]}), **resends).verdict == "pass"
    quiet = {**resends, "out_of_turns": lambda _: ""}
    assert Designed.play(case("hostile", turn), **quiet).verdict == "fail"


def test_a_loop_may_raise_once_it_has_asked_again_after_an_empty_reply():
    assert Designed.play([{"say": ""}], text=lambda _, reply: reply.text or None).verdict == "pass"


@pytest.mark.parametrize(
    ("tier", "verdict"), [("spec", "fail"), ("field", "refused"), ("hostile", "pass")]
)
def test_each_tier_weighs_it_as_any_other_refusal(tier, verdict):
    turns = case(tier, {"calls": [WHOLE]})
    assert AsksAgain.play(turns, carry_out=AsksAgain.unusable).verdict == verdict
    assert shown(turns, "Error: not now.", refuses="search").verdict == verdict


class DropsACall(Designed):
    def unusable(self, reply):
        self.carry_out(replace(reply, parts=tuple(c for c in reply.calls if c.arguments)))


def test_going_on_with_the_other_results_is_not_asking_again():
    outcome = DropsACall.play(case("hostile", {"calls": [WHOLE, BROKEN]}))
    assert outcome.result.broken_rules == ["execution.lost"]


def test_nor_does_it_speak_for_a_failure():
    def runs_it(self, reply):
        self.carry_out(replace(reply, parts=(Call("a", **WHOLE),)))

    outcome = Designed.play(case("hostile", {"calls": [WHOLE], "error": "Busy."}), unusable=runs_it)
    assert outcome.result.broken_rules == ["ending.failure-hidden"]


def shown(case, refusal, *, refuses="run_sql", goes_on=False, starts=True, most=9):
    """Plays a loop that shows each call, and ends those of one tool with `refusal`."""

    def loop(task):
        design, ran, refused = Designed(task), [], 0
        for call in (reply := design.ask()).calls:
            if call.name != refuses:
                yield ToolStart(call.id, call.name, call.arguments)
                ran.append((call, design.result(call)))
                yield ToolEnd(call.id, ran[-1][1])
            elif (refused := refused + 1) <= most:
                yield from [ToolStart(call.id, call.name, call.raw)] * starts
                yield ToolEnd(call.id, refusal)
        if goes_on:
            design.replay(replace(reply, parts=tuple(call for call, _ in ran)), ran)
            yield design.ask().text

    return loopcheck.run(case, loop, time_scale=10)


@pytest.mark.parametrize("design", [{}, {"goes_on": True}, {"starts": False}], ids=str)
def test_a_refusal_in_a_tool_end_says_so_and_a_success_does_not(design):
    turns = case("hostile", {"calls": [WHOLE, BROKEN]})
    assert shown(turns, "The arguments are not JSON.", **design).verdict == "pass"
    assert "execution.lost" in shown(turns, "ok", **design).result.broken_rules


def test_a_refusal_speaks_for_a_turn_that_failed_inside_its_call():
    turns = case("hostile", {**UNUSABLE["cut call"], "error": "Overloaded."})
    assert shown(turns, "The provider failed.").verdict == "pass"
    assert "ending.failure-hidden" in shown(turns, "").result.broken_rules


def test_each_call_that_could_be_recovered_needs_a_refusal_of_its_own():
    turns = case("field", {"calls": [BROKEN, {**BROKEN, "arguments": {"query": "VACUUM"}}]})
    assert shown(turns, "Skipped.").verdict == "refused"
    assert shown(turns, "Skipped.", most=1).result.broken_rules == ["execution.lost"]


def test_the_error_of_a_tool_that_ran_is_no_refusal_of_another_call():
    turns = case("hostile", {"calls": [WHOLE, BROKEN]})
    turns["tools"] = [{"name": "search", "raises": "No index."}, {"name": "run_sql"}]
    assert shown(turns, "", goes_on=True, most=0).result.broken_rules == ["execution.lost"]


@pytest.mark.parametrize(
    "result", ["Expecting value: line 1", "skipped", {"ok": False}, '{"status": "cut off"}']
)
def test_what_declines(result):
    assert declines(result)


@pytest.mark.parametrize(
    "result",
    [None, "", "Done.", "3 rows deleted successfully", {"ok": True, "tool": "x"}, {"error": None}],
)
def test_what_says_nothing(result):
    assert not declines(result)


@pytest.mark.parametrize(("name", "verdict"), [("run-sql", "skip"), ("run_sql", "error")])
def test_a_loop_may_refuse_a_name_that_no_function_could_have(name, verdict):
    def loop(task):
        raise ValueError(f"{task.tools[0].name} is no valid name")

    assert loopcheck.run([{"calls": [{"name": name}]}], loop).verdict == verdict
