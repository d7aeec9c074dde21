"""A finding says what happened, and a cassette's plainest reading is a fair one."""

import pytest

import loopcheck
from loopcheck import ToolEnd, ToolStart
from support.careful_loop import Careful
from support.small_loop import small_loop

TWO_CALLS = [{"calls": [{"name": "f", "arguments": {"n": n}} for n in (1, 2)]}, {"say": "Done."}]


def test_a_forgotten_return_is_pointed_out():
    def forgets(task):
        small_loop(task)

    assert "lack a `return`" in loopcheck.run([{"say": "Hi."}], forgets).result.evidence.ending
    empty = loopcheck.run([{"say": "Hi."}], lambda task: small_loop(task)[:0])
    assert empty.result.evidence.ending == 'returned ""'


def test_a_loop_that_answers_for_one_of_two_lost_calls_is_not_called_silent():
    class AnswersOnce(Careful):
        def finished_calls(self):
            return super().finished_calls()[:1]

        def reason_to_skip(self, call):
            return "Not run."

    case = {"tier": "field", "turns": TWO_CALLS}
    (finding,) = loopcheck.run(case, lambda task: AnswersOnce(task).run()).findings
    assert finding.message == "f did not run, and of the 2 calls that did not, only 1 got a result"
    assert finding.actual == "no execution"


@pytest.mark.parametrize("finish", ["length", "filtered"])
@pytest.mark.parametrize("loop", ["reference", small_loop, lambda task: Careful(task).run()])
def test_whole_calls_in_a_turn_that_was_stopped_may_run_or_not(finish, loop):
    turns = [{**TWO_CALLS[0], "finish": finish}, TWO_CALLS[1]]
    assert loopcheck.run(turns, loop).verdict == "pass"


@pytest.mark.parametrize(("middles", "rules"), [("ab", []), ("aa", ["events.duplicate-id"])])
def test_long_event_ids_are_compared_whole(middles, rules):
    def announces(task):
        (tool,), events = task.tools, []

        def run(arguments):
            call_id = "x" * 200 + middles[arguments["n"] - 1] + "x" * 200
            events.extend([ToolStart(call_id, "f", arguments), ToolEnd(call_id, tool(arguments))])
            return events[-1].result

        answer = small_loop(task, tools={"f": run})
        yield from [*events, answer]

    assert [finding.rule for finding in loopcheck.run(TWO_CALLS, announces).findings] == rules


def test_a_value_of_the_wrong_type_for_a_choice_gets_the_choices():
    with pytest.raises(loopcheck.CassetteError, match="choose from before-start, during-tool"):
        loopcheck.run({"user": {"cancel": 1}, "turns": [{"say": "Hi."}]}, "reference")


def test_lost_reasoning_details_are_not_said_to_matter_to_servers_that_never_send_them():
    case = "chat/reasoning-details-fragments/encrypted-must-return"
    outcome = loopcheck.run(case, lambda task: Careful(task).run())
    assert [(f.rule, f.servers) for f in outcome.findings] == [
        ("replay.reasoning-lost", ("openrouter",))
    ]
