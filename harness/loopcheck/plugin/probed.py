"""What a probe's result means for a test."""

import pytest

from loopcheck.baseline import Gate, updated
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.results import CaseResult
from loopcheck.plugin.project import Failed, plainly, project_of
from loopcheck.plugin.summary import record
from loopcheck.probe import Probe
from loopcheck.report.text import describe
from loopcheck.runner.outcome import Outcome


def enforce(probe: Probe, result: CaseResult, test: pytest.Item) -> None:
    """Fail `test` on a fault that the baseline does not know; skip it where nothing was judged."""
    __tracebackhide__ = True
    project = project_of(test.config)
    file = project.baseline_file
    record(test, Outcome(result=result, subject=str(probe.target)), True, file)
    if result.verdict in ("skip", "inconclusive"):
        pytest.skip(f"{result.verdict}: {result.reason}")
    with plainly():
        baseline = project.baseline(file) if file else None
    if file and project.given["write_baseline"]:
        baseline = updated(baseline, [result], CATALOGUE_VERSION)
    decision = Gate(baseline).decide(result)
    if decision.fails:
        raise Failed(f"{describe(result)}\n{decision.explanation}".rstrip())
    if decision.kind != "ok":
        pytest.xfail(decision.explanation)
    if result.findings:
        test.add_report_section("call", "loopcheck", describe(result))
