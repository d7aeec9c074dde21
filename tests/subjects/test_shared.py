"""The tasks of one case share a dict, and no other case sees it."""

import queue
from contextlib import closing

import pytest

import loopcheck
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from support.playing import PATIENCE, cassette

CASE = """
    prompt: One.
    turns: [{say: Yes.}]
    then: [{prompt: Two., conversation: 2, turns: [{say: Yes.}]}]
"""


def lists_prompts(task: loopcheck.Task):
    task.shared[task.prompt] = task.memory[task.prompt] = True
    return f"{[*task.shared]} {[*task.memory]}"


@pytest.mark.parametrize("in_process", [True, False])
def test_conversations_share_it_and_cases_do_not(in_process):
    with closing(subject_for(lists_prompts, in_process=in_process)) as subject:
        for _ in range(2):
            first = run_case(cassette(CASE), "openai-chat", subject, PlayOptions()).transcript
            said = [each.conduct.end.text for each in (first, *first.later)]
            assert said == ["['One.'] ['One.']", "['One.', 'Two.'] ['Two.']"]


CLOSED = queue.SimpleQueue()


class Client:
    def close(self):
        CLOSED.put("sync")


class AsyncClient:
    async def aclose(self):
        CLOSED.put("async")


def tells_what_was_closed(task: loopcheck.Task):
    if task.prompt == "Closed?":
        return " ".join(CLOSED.get(timeout=PATIENCE) for _ in range(2))
    task.shared.update(plain=0, first=Client(), second=AsyncClient())
    return f"{CLOSED.qsize()} closed"


@pytest.mark.parametrize("in_process", [True, False])
def test_its_values_are_closed_after_the_case_and_no_sooner(in_process):
    with closing(subject_for(tells_what_was_closed, in_process=in_process)) as subject:
        cases = map(cassette, [CASE, "prompt: Closed?\nturns: [{say: Yes.}]"])
        played = [run_case(case, "openai-chat", subject, PlayOptions()) for case in cases]
    said = [task.conduct.end.text for each in played for task in each.transcript.tasks]
    assert said == ["0 closed", "0 closed", "sync async"]
