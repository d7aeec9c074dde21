"""The probe finds the known faults of llama.cpp build 9222, and the reference loop works there."""

import contextlib
import functools

import pytest
from click.testing import CliRunner

from loopcheck.cli import main
from loopcheck.recorder import RecordingTransport
from loopcheck.reference import Loop, Provider, Tool
from loopcheck.runner.probe.client import Budget
from loopcheck.runner.probe.scenarios import SCENARIOS
from loopcheck.runner.probe.session import Probe
from loopcheck.runner.probe.target import Target
from loopcheck.wire import get_dialect

CHAT, MESSAGES, RESPONSES = DIALECTS = "openai-chat", "anthropic-messages", "openai-responses"
CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}

# Scenario, dialect, rule, and a part of its message. Rows with one set of tools stay together,
# so that the server can reuse its prompt.
FAULTS = [
    ("limit/call", RESPONSES, "provider.cut-unmarked", ""),
    *(("choice/named", each, "provider.tool-choice-ignored", "get_time") for each in DIALECTS),
    ("choice/named", RESPONSES, "stream.field-missing", "output_index"),
    ("choice/named", RESPONSES, "stream.field-missing", "sequence_number"),
    ("choice/named", RESPONSES, "stream.event-missing", "function_call_arguments.done"),
    ("choice/named", MESSAGES, "stream.field-missing", "input"),
    ("calls/parallel-off", CHAT, "provider.parallel-ignored", ""),
    ("calls/parallel-off", MESSAGES, "provider.parallel-ignored", ""),
    ("choice/none", MESSAGES, "provider.tool-choice-ignored", "asks for no call"),
    ("choice/none", CHAT, "stream.leaked-markup", "<tool_call>"),
    ("choice/none", RESPONSES, "stream.leaked-markup", "<tool_call>"),
    ("invalid/arguments", CHAT, "provider.server-error", "HTTP 500"),
    ("invalid/arguments", RESPONSES, "provider.server-error", "HTTP 500"),
]


@pytest.fixture(scope="module")
def probed(live_url, live_model, tmp_path_factory):
    @functools.cache
    def probe(id, dialect):
        url = live_url + get_dialect(dialect).base_path
        target = Target(url, live_model, dialect, body='{"temperature": 0}')
        budget = Budget(reply_tokens=80, reply_seconds=300)
        [scenario] = [each for each in SCENARIOS if each.id == id]
        return Probe(target, budget, out=tmp_path_factory.mktemp("faults"), tries=1).run(scenario)

    return probe


@pytest.mark.parametrize(("scenario", "dialect", "rule", "words"), FAULTS)
def test_the_probe_finds_a_known_fault(probed, scenario, dialect, rule, words):
    result = probed(scenario, dialect)
    [finding] = [each for each in result.findings if each.rule == rule and words in each.message]
    print(finding.message)
    played = CliRunner().invoke(main, ["run", result.source], catch_exceptions=False)
    assert played.exit_code == 0, played.output


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_reference_loop_completes_two_turns(live_url, live_model, dialect):
    asked, traffic = [], []

    def get_weather(arguments):
        asked.append(arguments)
        return {"weather": "sunny", "celsius": 21}

    provider = Provider(
        live_url + get_dialect(dialect).base_path,
        live_model,
        dialect=dialect,
        max_tokens=80,
        extra={"temperature": 0},
        http=RecordingTransport(traffic.append),
    )
    loop = Loop(provider, [Tool("get_weather", get_weather, "Get the weather in a city.", CITY)])
    outcome = loop.run_sync("What is the weather in Paris? Use a tool.")
    print(outcome.text)
    assert not outcome.failed
    assert asked == [{"city": "Paris"}]
    assert [exchange.status for exchange in traffic] == [200, 200]
    assert "sunny" in outcome.text.lower()


def test_the_command_tells_what_works_from_what_does_not(live_url, live_model, tmp_path):
    where = "--base-url", f"{live_url}/v1", "--model", live_model, "--body", '{"temperature": 0}'
    what = "-k", "calls/single", "-k", "invalid/arguments", "--reply-seconds", "300", "-v"
    with contextlib.chdir(tmp_path):
        ran = CliRunner().invoke(main, ["probe", *where, *what], catch_exceptions=False)
    print(ran.output)
    assert "pass    calls/single" in ran.output
    assert "(in 3 of 3 tries)" in ran.output
    assert ran.exit_code == 1
