"""The provider suite, run by pytest against loopback providers."""

import json
from pathlib import Path

import pytest

from probe.test_own_requests import line
from support import providers

SUITE = Path(__file__).parents[2] / "suites" / "test_provider.py"


@pytest.fixture
def suite(pytester, serve, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    pytester.makepyfile(test_provider=SUITE.read_text("utf-8"))

    def run(provider, *more, model=providers.MODEL):
        where = provider and [
            f"--loopcheck-base-url={serve(provider)}",
            f"--loopcheck-model={model}",
        ]
        plugins = "-p", "loopcheck.plugin", "-p", "xdist.plugin"
        return pytester.runpytest_subprocess("-rs", *plugins, *(where or []), *more)

    return run


def test_it_skips_without_a_provider(suite):
    ran = suite(None)
    assert set(ran.parseoutcomes()) == {"skipped"}
    ran.stdout.fnmatch_lines(["*give --loopcheck-base-url and --loopcheck-model*"])


def test_a_fault_fails_its_own_test_until_a_baseline_knows_it(suite, pytester):
    pytester.makefile(".jsonl", own=json.dumps(line()))
    options = "--loopcheck-examples=0", "--loopcheck-requests=own.jsonl"
    ran = suite(providers.IgnoresNamed(), *options, "--loopcheck-max-requests=99")
    ran.assert_outcomes(passed=31, failed=1, skipped=1)
    ran.stdout.fnmatch_lines(["calls made*1 of 1*"])
    ran.stdout.fnmatch_lines(["Caps: 99 requests*", "*provider.tool-choice-ignored*", "*curl*"])
    assert len(list(pytester.path.glob("loopcheck-faults/*.yaml"))) == 1

    known = "-k", "named", "--loopcheck-baseline=known.yaml"
    suite(providers.IgnoresNamed(), *known, "--loopcheck-write-baseline")
    suite(providers.IgnoresNamed(), *known).assert_outcomes(xfailed=1)


def test_a_wrong_model_stops_it_with_one_message(suite):
    ran = suite(providers.Correct(), model="tyo")
    assert ran.ret == pytest.ExitCode.TESTS_FAILED
    ran.stdout.fnmatch_lines(["*Check the model's name*"])


def test_workers_may_not_multiply_the_caps(suite):
    provider = providers.Correct()
    assert suite(provider, "-n", "2").ret == pytest.ExitCode.USAGE_ERROR
    assert provider.received == []
