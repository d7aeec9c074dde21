"""Each capability that an adapter declares is connected to its framework."""

from contextlib import closing

import pytest

import loopcheck
from loopcheck.runner.pool import subject_for
from support.adapters import FRAMEWORKS, skip_unless_installed

CASES = {
    "history": "plain/history",
    "budget": "bounds/budget-spent",
    "approval": "approval/allow-then-deny",
    "cancel": "cancel/between-turns",
    "session": "session/two-conversations",
    "concurrent": "concurrent/own-ids",
    "rich-results": "results/zero",
    "tool-timeout": "tool-timeout/hangs",
    "notes": "disabled/no-op",
    "trimming": "trimming/two-calls-a-turn",
    "tool-choice": "tool-choice/named",
}


@pytest.mark.parametrize("name", FRAMEWORKS)
def test_an_adapter_passes_a_plain_case_of_each(name):
    skip_unless_installed(name)
    with closing(subject_for(name, in_process=True)) as subject:
        supports = subject.abilities.supports
    for capability in supports:
        outcome = loopcheck.run(CASES[capability], loopcheck.InProcess(name), time_scale=3)
        assert outcome.verdict == "pass", (capability, outcome.findings)
