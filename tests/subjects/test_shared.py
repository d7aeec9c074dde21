"""The tasks of one case share a dict, and no other case sees it."""

from contextlib import closing

import pytest

import loopcheck
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from support.playing import cassette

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
