"""The pytest plugin's entry point, and its fixtures.

Every pytest run loads this, so a fixture imports what it needs only when a test asks for it.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pytest

from loopcheck.plugin.hooks import Hooks
from loopcheck.plugin.options import MARKER_KEYS
from loopcheck.plugin.options import pytest_addoption as pytest_addoption

if TYPE_CHECKING:
    from syrupy.assertion import SnapshotAssertion

    from loopcheck.plugin.case import CaseFixture
    from loopcheck.plugin.player import PlayerFixture
    from loopcheck.runner.pool import AnyLoop
    from loopcheck.runner.probe.session import Probe
    from loopcheck.subjects.gateways.gateway import Gateway

pytest_plugins = ["loopcheck.plugin.recording"]


def pytest_configure(config: pytest.Config) -> None:
    base_url, model = config.option.probe_base_url, config.option.probe_model
    if (base_url is None) != (model is None):
        raise pytest.UsageError("loopcheck: give both --loopcheck-base-url and --loopcheck-model")
    if base_url and getattr(config.option, "numprocesses", None):
        raise pytest.UsageError("loopcheck: each worker would spend the probe's caps; use -n 0")
    purpose = "choose the cases that `loopcheck_case` gives this test"
    config.addinivalue_line("markers", f"loopcheck({', '.join(MARKER_KEYS)}): {purpose}")
    config.pluginmanager.register(Hooks(config), "loopcheck-hooks")


@pytest.fixture
def loopcheck_case(request: pytest.FixtureRequest) -> "CaseFixture":
    """One case; the test runs once for each. `.check(loop)` judges, `.run(loop)` observes."""
    collected: CaseFixture = request.param
    return replace(collected, test=request.node)


@pytest.fixture(scope="session")
def loopcheck_loop(pytestconfig: pytest.Config) -> "AnyLoop":
    """The loop that the options or the settings name; by default the reference loop."""
    from loopcheck.plugin.project import plainly, project_of

    with plainly():
        return project_of(pytestconfig).loop


@pytest.fixture(scope="session")
def loopcheck_gateway(pytestconfig: pytest.Config) -> "Gateway":
    """The gateway that the options or the settings name. Skips where they name none."""
    from loopcheck.plugin.project import plainly, project_of
    from loopcheck.subjects.gateways.gateway import Gateway

    with plainly():
        named = project_of(pytestconfig).loop
    if not isinstance(named, Gateway):
        pytest.skip("give --loopcheck-url or --loopcheck-recipe to test a gateway")
    return named


@pytest.fixture
def loopcheck_snapshot(snapshot: "SnapshotAssertion") -> "SnapshotAssertion":
    """Compares an outcome with its file: `assert loopcheck_case.run(loop) == loopcheck_snapshot`"""
    from loopcheck.report.snapshot_files import CaseSnapshots

    return snapshot.use_extension(CaseSnapshots)


@pytest.fixture
def loopcheck_player(monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[..., "PlayerFixture"]]:
    """`loopcheck_player(cassette)` serves a case, a file or an inline script to your own client."""
    from loopcheck.plugin.player import PlayerFixture

    with ExitStack() as stack:
        yield partial(PlayerFixture, stack, monkeypatch)


@pytest.fixture(scope="session")
def loopcheck_probe(pytestconfig: pytest.Config) -> "Probe":
    """The session's probe of the provider that the options name. Skips where they name none."""
    from loopcheck.plugin.probing import start_probe

    return start_probe(pytestconfig)
