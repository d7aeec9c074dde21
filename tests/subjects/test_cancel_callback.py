"""A loop can pass the user's cancel on to a signal of its own, with no race."""

from contextlib import closing

import pytest

import loopcheck
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from support.playing import cassette


@loopcheck.loop(supports=["cancel"])
def tells_the_order(task):
    seen = []
    task.cancel.add_callback(lambda: 1 / 0)  # must not reach the harness, nor stop the next
    task.cancel.add_callback(lambda: seen.append("cancel"))
    for _ in range(2):
        seen.append("start")
        task.tools[0]({})
        seen.append("end")
    return " ".join(seen)


@pytest.mark.parametrize("in_process", [True, False])
def test_a_callback_runs_once_and_before_the_loop_goes_on(in_process):
    orders = {
        "before-start": "cancel start end start end",
        "after-tool": "start cancel end start end",
    }
    with closing(subject_for(tells_the_order, in_process=in_process)) as subject:
        for moment, order in orders.items():
            case = cassette(f"user: {{cancel: {moment}}}\nturns: [{{calls: [{{name: step}}]}}]")
            outcome = run_case(case, "openai-chat", subject, PlayOptions())
            assert outcome.transcript.conduct.end.text == order
