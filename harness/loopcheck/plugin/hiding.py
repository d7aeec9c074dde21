"""Keeps keys out of what pytest itself reports of a test that uses loopcheck."""

from collections.abc import Generator

import pytest


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """A client's exception may quote its key, and a loop may print it."""
    report = yield
    if any(name.startswith("loopcheck_") for name in getattr(item, "fixturenames", ())):
        from loopcheck.data.secrets.hiding import hide

        report.sections = [(title, hide(text)) for title, text in report.sections]
        if report.longrepr and not isinstance(report.longrepr, tuple):  # a tuple is a skip's
            text = str(report.longrepr)
            if (hidden := hide(text)) != text:
                report.longrepr = hidden
    return report
