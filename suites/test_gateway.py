"""Every case through the gateway that the options or the settings name."""

import pytest

from loopcheck.plugin.project import plainly, project_of


def pytest_generate_tests(metafunc):
    """Without a gateway, one skip says as much as one for each case."""
    with plainly(pytest.Collector.CollectError):
        if not project_of(metafunc.config).settings.gateway:
            pytest.skip("give --loopcheck-url or --loopcheck-recipe to test a gateway")


def test_gateway(loopcheck_case, loopcheck_gateway):
    loopcheck_case.check(loopcheck_gateway)
