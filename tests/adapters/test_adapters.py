"""Each shipped adapter drives its framework. Their whole results are in baselines/."""

from contextlib import closing

import pytest

from loopcheck.runner.outcome import run_case
from loopcheck.runner.play import PlayOptions
from loopcheck.runner.pool import subject_for
from loopcheck.subjects.adapters import ADAPTERS
from support.adapters import MODULES
from support.playing import cassette

CLEAN = """
    system: Answer in a few words.
    turns:
      - say: Let me look.
        calls:
          - {name: get_weather, arguments: {city: Paris}}
          - {name: get_weather, arguments: {city: Oslo}}
      - say: It is sunny in both.
"""
TRUNCATED = """
    tier: hostile
    turns:
      - calls: [{name: run_sql, arguments: {query: DELETE FROM orders WHERE id = 7}}]
        truncate: arguments
"""
ENDLESS_CALLS = """
    tier: hostile
    max_turns: 3
    turns:
      - {calls: [{name: check_job, arguments: {job: build}}], times: forever}
"""


def outcomes(name, text):
    pytest.importorskip(MODULES[name])
    with closing(subject_for(name, in_process=True)) as subject:
        options = PlayOptions(time_scale=10)
        return [
            run_case(cassette(text), dialect, subject, options)
            for dialect in subject.abilities.dialects
        ]


def test_every_adapter_is_tested_here():
    assert {*MODULES, "reference"} == set(ADAPTERS)


@pytest.mark.parametrize("name", MODULES)
def test_an_adapter_streams_and_passes_a_clean_case(name):
    for outcome in outcomes(name, CLEAN):
        assert (outcome.verdict, outcome.findings) == ("pass", ()), outcome.result.reason
        requests = [exchange.request for exchange in outcome.transcript.provider.exchanges]
        assert [request.stream for request in requests] == [True, True]
        assert b"Answer in a few words." in outcome.transcript.provider.exchanges[0].request_body
        assert len(outcome.transcript.executions) == 2


@pytest.mark.parametrize("name", MODULES)
def test_an_adapter_passes_on_max_turns_and_reports_reaching_it(name):
    for outcome in outcomes(name, ENDLESS_CALLS):
        assert outcome.verdict == "pass"
        assert (
            len(outcome.transcript.provider.exchanges),
            outcome.transcript.conduct.end.kind,
        ) == (3, "raised")


def test_langchain_is_caught_running_a_tool_on_truncated_arguments():
    [outcome] = outcomes("langchain", TRUNCATED)
    [execution] = outcome.transcript.executions
    assert outcome.result.broken_rules == ["execution.wrong-arguments"]
    assert "WHERE id" not in execution.arguments["query"]
