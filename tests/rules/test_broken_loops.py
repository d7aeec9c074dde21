"""Every rule is shown to fire on a broken loop, and to stay quiet for a sound one."""

from contextlib import closing

import pytest

from loopcheck.rules import rules_of
from loopcheck.runner.cases import find_cases
from loopcheck.runner.play import GRACE, PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from support.broken_loops import BROKEN, careful

ENTRIES = {entry.id: entry for entry in find_cases() if "openai-chat" in entry.dialects}


def play(case, loop, profile=None, grace=5 * GRACE):
    with closing(subject_for(loop, in_process=True)) as subject:
        options = PlayOptions(profile, grace=grace)
        return run_case(ENTRIES[case].load(), "openai-chat", subject, options).result


@pytest.mark.parametrize("name", BROKEN)
def test_the_catalogue_catches_a_broken_loop(name):
    broken = BROKEN[name]
    waits = broken.rule in ("bounds.timeout", "bounds.left-open")
    grace = 0.1 if broken.rule == "text.held-back" else GRACE if waits else 5 * GRACE
    result = play(broken.case, broken.loop, broken.profile, grace)
    assert result.verdict == "fail"
    assert broken.rule in result.broken_rules


@pytest.mark.parametrize("name", BROKEN)
def test_the_same_case_passes_a_sound_loop(name):
    result = play(BROKEN[name].case, "reference", BROKEN[name].profile)
    assert (result.verdict, result.broken_rules) == ("pass", [])


def test_every_request_rule_catches_a_whole_loop_too():
    assert {broken.rule for broken in BROKEN.values()} >= set(rules_of("request"))


# The careful loop knows only the default profile.
@pytest.mark.parametrize("case", [id for id, entry in ENTRIES.items() if not entry.load().profile])
def test_no_case_fails_a_loop_that_raises_when_in_doubt(case):
    result = play(case, careful)
    assert result.verdict in ("pass", "refused", "skip"), (result.findings, result.reason)
