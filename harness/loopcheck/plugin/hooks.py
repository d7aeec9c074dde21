"""The hooks. Every pytest run loads them, so each imports the rest only once it has work to do."""

import signal
import sys
from collections.abc import Generator
from contextlib import ExitStack, suppress
from typing import Any

import pytest

from loopcheck.plugin.options import PASSED, RESULTS, given
from loopcheck.plugin.snapshot_keeper import sparing

_FIXTURE = "loopcheck_case"
_SNAPSHOTS = "loopcheck_snapshots"
_MOST_CHANGES = 30
_NOTES = "loopcheck_notes"
_ON_REPORT = "loopcheck_results"  # xdist carries a report's attributes to its controller


class Hooks:
    def __init__(self, config: pytest.Config) -> None:
        self._config, self._is_worker = config, hasattr(config, "workerinput")
        self._results: list[str] = []
        self._snapshots: dict[str, tuple[str, str]] = {}  # those that differ: old and new text
        self._summary = ""
        self._notes: list[str] = []
        self._collected: list[pytest.Item] = []  # deselected tests too
        self._collection_broke = self._has_cases = False
        self._cleanup = ExitStack()
        config.add_cleanup(self._cleanup.close)

    def pytest_sessionstart(self) -> None:
        """Wrong options stop the run at once, and not in each worker."""
        if any(given(self._config).values()):
            from loopcheck.plugin.project import plainly, project_of

            with plainly(pytest.UsageError):
                project = project_of(self._config)
                if not self._is_worker:
                    project.files.start(project.settings.sources)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._collected.append(item)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self._collection_broke |= not report.passed

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if _FIXTURE in metafunc.fixturenames:
            from loopcheck.plugin.collection import cases_for
            from loopcheck.plugin.project import plainly

            self._has_cases = True
            with plainly(pytest.Collector.CollectError):
                cases = cases_for(metafunc.definition)
            metafunc.parametrize(_FIXTURE, cases, indirect=True, ids=[c.test_id for c in cases])

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if unwanted := [item for item in items if not _is_wanted(item)]:
            items[:] = filter(_is_wanted, items)
            self._config.hook.pytest_deselected(items=unwanted)
        if self._has_cases:
            from loopcheck.plugin.collection import notes_on

            self._notes += notes_on(self._config, map(_case_of, unwanted))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        """Under xdist, only the workers collect."""
        self._notes += getattr(node, "workeroutput", {}).get(_NOTES, [])

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.when == "call":
            item.stash[PASSED] = report.passed
        if RESULTS in item.stash:
            setattr(report, _ON_REPORT, item.stash[RESULTS])
            del item.stash[RESULTS]
        if report.when == "call" and "loopcheck.report.snapshot_files" in sys.modules:
            from loopcheck.plugin.snapshot_review import review

            if changed := review(item, report, call.excinfo and call.excinfo.value):
                setattr(report, _SNAPSHOTS, changed)
        if any(name.startswith("loopcheck_") for name in getattr(item, "fixturenames", ())):
            _hide_keys(report)
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._results += getattr(report, _ON_REPORT, [])
        self._snapshots |= getattr(report, _SNAPSHOTS, {})

    @pytest.hookimpl(tryfirst=True)
    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        """A second Ctrl-C would end pytest in a long traceback, before the results are saved."""
        if self._has_cases and excinfo.type is KeyboardInterrupt:
            from loopcheck.runner.stops import Stops

            (stops := Stops()).hold()
            with suppress(ValueError):  # pytest is not on the main thread
                previous = signal.signal(signal.SIGINT, stops.handle)
                self._cleanup.callback(signal.signal, signal.SIGINT, previous)

    @pytest.hookimpl(wrapper=True, trylast=True)  # around syrupy's, and inside the terminal's
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, None, None]:
        getattr(self._config, "workeroutput", {})[_NOTES] = self._notes
        with sparing(session, self._collected, self._collection_broke):
            yield
        if not self._is_worker and (self._results or given(self._config)["json"]):
            from loopcheck.data.text import printable
            from loopcheck.plugin.conclusion import conclude
            from loopcheck.plugin.project import project_of

            lines = conclude(project_of(self._config), session, self._results)
            self._summary = printable("\n".join(lines))

    @pytest.hookimpl(wrapper=True, tryfirst=True)  # after pytest's own line for each failure
    def pytest_terminal_summary(
        self, terminalreporter: "pytest.TerminalReporter"
    ) -> Generator[None, None, None]:
        yield
        if lines := [*dict.fromkeys(self._notes), *filter(None, [self._summary])]:
            terminalreporter.write_sep("-", "loopcheck")
            terminalreporter.write_line("\n".join(lines))
        if self._snapshots:
            from loopcheck.report.snapshot_changes import changes_in

            terminalreporter.write_sep("-", "loopcheck snapshots")
            terminalreporter.write_line("\n".join(changes_in(self._snapshots, _MOST_CHANGES)))


def _hide_keys(report: pytest.TestReport) -> None:
    """A client's exception may quote its key, and a loop may print it."""
    from loopcheck.data.secrets.hiding import hide

    report.sections = [(title, hide(text)) for title, text in report.sections]
    if report.longrepr and not isinstance(report.longrepr, tuple):  # a tuple is a skip's
        text = str(report.longrepr)
        if (hidden := hide(text)) != text:
            report.longrepr = hidden


def _is_wanted(item: pytest.Item) -> bool:
    return getattr(_case_of(item), "wanted", True)


def _case_of(item: pytest.Item) -> Any:
    callspec = getattr(item, "callspec", None)
    return callspec and callspec.params.get(_FIXTURE)
