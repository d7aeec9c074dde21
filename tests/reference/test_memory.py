"""The reference loop keeps a conversation fit to go on, under any server's rules."""

import pytest

import loopcheck

STOPS = ["after-failed-request", "after-cancel", "after-max-turns", "resume-gated-first"]


@pytest.mark.parametrize("profile", ["mistral-v11", "llama-3.1", "anthropic", "gemini"])
@pytest.mark.parametrize("case", STOPS)
def test_a_run_that_stopped_early_is_continued(case, profile):
    dialect = {"anthropic": "anthropic-messages", "gemini": "gemini"}.get(profile)
    loop = loopcheck.InProcess("reference")
    outcome = loopcheck.run(f"session/{case}", loop, profile=profile, dialect=dialect)
    assert (outcome.verdict, outcome.result.broken_rules) == ("pass", [])


def test_a_paused_batch_runs_each_call_once_and_in_order():
    tasks = loopcheck.run("session/resume-gated-first", "reference").transcript.tasks
    ran = [[run.name for run in task.conduct.executions] for task in tasks]
    assert ran == [["file_age"], ["delete_file"], [], ["delete_file", "send_note"], []]
