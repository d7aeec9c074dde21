"""What a probe's result means for a test."""

import pytest

from loopcheck.data.results import CaseResult
from loopcheck.plugin.project import project_of
from loopcheck.plugin.summary import record
from loopcheck.report.text import describe
from loopcheck.runner.outcome import Outcome
from loopcheck.runner.probe import Probe


def enforce(probe: Probe, result: CaseResult, test: pytest.Item) -> None:
    """Fail `test` on a fault that the baseline does not know; skip it where nothing was judged."""
    __tracebackhide__ = True
    project = project_of(test.config)
    file = project.baseline_file
    record(test, Outcome(result=result, subject=str(probe.target)), file, is_loop=False)
    project.enforce([result], file)
    if result.verdict in ("skip", "inconclusive"):
        pytest.skip(f"{result.verdict}: {result.reason}")
    if result.findings:
        test.add_report_section("call", "loopcheck", describe(result))
