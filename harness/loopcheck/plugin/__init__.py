"""The pytest plugin's entry point, and its fixtures.

Every pytest run loads this, so a fixture imports what it needs only when a test asks for it.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pytest

from loopcheck.plugin import options
from loopcheck.plugin.hooks import Hooks

if TYPE_CHECKING:
    from syrupy.assertion import SnapshotAssertion

    from loopcheck.api import AnyCassette
    from loopcheck.plugin.case import CaseFixture
    from loopcheck.plugin.player import PlayerFixture
    from loopcheck.runner.pool import AnyLoop

pytest_plugins = ["loopcheck.plugin.provider", "loopcheck.plugin.recording"]


def pytest_addoption(parser: pytest.Parser) -> None:
    options.addoption(parser)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", options.MARKER)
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

        def play(cassette: "AnyCassette", **how: Any) -> PlayerFixture:
            return stack.enter_context(closing(PlayerFixture(cassette, monkeypatch, **how)))

        yield play
