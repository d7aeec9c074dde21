"""A batch that is left with some of its results, by a pause or by a tool that does not return."""

import pytest

import loopcheck
from loopcheck.rules.causes import grouped
from support.keeping_loop import KEEPS, Keeper, play


class AnswersTheWholeBatchAgain(Keeper):
    def add(self, *messages):
        super().add(*() if self.task.cancel.is_set() else messages)

    def open_calls(self):
        kept = self.messages
        self.messages = [each for each in kept if each["role"] != "tool"]
        calls, self.messages = super().open_calls(), kept
        return calls if super().open_calls() else []


class PausesWithTextArguments(Keeper):
    def resume(self):
        calls = self.open_calls()
        for call in calls:
            call["arguments"] = {name: str(value) for name, value in call["arguments"].items()}
        return self.answer_all(calls)


class ResumesWithoutCatching(Keeper):
    def resume(self):
        for call in self.open_calls():
            if self.allowed(call):
                self.add(self.result_message(call, self.tools[call["name"]](call["arguments"])))
        return ()

    def mend(self):
        pass


class RaisesWhenAToolFails(Keeper):
    def fell_over(self, error):
        raise RuntimeError("the tool was cancelled")

    def gave_up(self):
        raise RuntimeError("the tool timed out")


class RaisesAfterTheAnswer(Keeper):
    def allowed(self, call):
        return super(Keeper, self).allowed(call)

    def run(self):
        yield from super().run()
        raise RuntimeError("the run waits for approval")


def causes(outcome):
    return [cause.id for cause, _ in grouped([outcome.result])]


def test_a_cancel_in_a_half_done_batch_needs_no_tool_timeout():
    loop = AnswersTheWholeBatchAgain.as_loop([each for each in KEEPS if each != "tool-timeout"])
    assert causes(loopcheck.run("tool-timeout/user-cancels", loop)) == ["round-mended-wrongly"]


def test_a_pause_must_keep_the_types_of_the_arguments():
    outcome = play(PausesWithTextArguments, "session/resume-gated-first")
    assert causes(outcome) == ["batch-half-resumed"]


def test_a_call_that_was_denied_before_the_pause_need_not_be_resumed():
    outcome = play(Keeper, "session/resume-after-a-no")
    assert [each.arguments for each in outcome.transcript.executions] == [{"path": "b.txt"}]
    assert outcome.verdict == "pass"


def test_a_resumed_call_that_raises_needs_a_result():
    assert causes(play(ResumesWithoutCatching, "session/resume-after-a-no")) == ["open-call-stored"]


@pytest.mark.parametrize(("answer", "verdict"), [("never", "pass"), ("deny", "fail")])
def test_a_loop_may_tell_the_model_before_it_pauses(answer, verdict):
    case = {
        "tier": "policy",
        "needs": ["approval"],
        "policy": {"approval": ["delete"]},
        "user": {"approvals": [answer]},
        "turns": [{"calls": [{"name": "delete", "run": "never"}]}, {"say": "Not yet."}],
    }
    assert play(RaisesAfterTheAnswer, case).verdict == verdict


@pytest.mark.parametrize("how", ["cancels", "hangs"])
def test_a_tool_that_does_not_return_is_no_reason_to_raise_in_the_default_tier(how):
    case = {
        "policy": {"tool_timeout": 0.05} if how == "hangs" else {},
        "tools": [{"name": "step", how: True}],
        "turns": [{"calls": [{"name": "step"}]}],
    }
    assert causes(play(RaisesWhenAToolFails, case)) == ["tool-takes-all"]
