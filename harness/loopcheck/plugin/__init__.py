"""The pytest plugin's entry point."""

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from loopcheck.subjects import AnyLoop


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--loopcheck-loop")
    parser.addoption("--loopcheck-command")


@pytest.fixture(scope="session")
def loopcheck_loop(pytestconfig: pytest.Config) -> "AnyLoop":
    from loopcheck.subjects import Command

    option = pytestconfig.option
    command = option.loopcheck_command
    return Command(command) if command else option.loopcheck_loop or "reference"
