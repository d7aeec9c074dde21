"""A live provider, one test a scenario. It may cost money: see docs/reference/probing.md.

Skipped unless `--loopcheck-base-url` and `--loopcheck-model` are given.
"""

import pytest

from loopcheck.plugin.probing import check_requests, enforce
from loopcheck.runner.probe.scenarios import SCENARIOS
from loopcheck.runner.probe.session import EXAMPLES


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.id)
def test_scenario(loopcheck_probe, scenario, request):
    enforce(loopcheck_probe, loopcheck_probe.run(scenario), request.node)


def test_generated_requests(loopcheck_probe, request):
    examples = request.config.getoption("--loopcheck-examples")
    result = loopcheck_probe.generate(EXAMPLES if examples is None else examples)
    enforce(loopcheck_probe, result, request.node)


def test_own_requests(loopcheck_probe, request):
    if not (file := request.config.getoption("--loopcheck-requests")):
        pytest.skip("give --loopcheck-requests to send a file of your own requests")
    check_requests(loopcheck_probe, file, request.node)


def test_a_call_was_seen(loopcheck_probe):
    if unseen := loopcheck_probe.no_call_seen():
        pytest.fail(unseen.reason, pytrace=False)
