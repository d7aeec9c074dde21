"""Starts the provider suite's probe, and says what its results mean for a test."""

from dataclasses import fields
from functools import partial

import pytest

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult
from loopcheck.plugin.project import plainly, project_of
from loopcheck.report.text import describe
from loopcheck.runner.play import Outcome
from loopcheck.runner.probe.client import Budget
from loopcheck.runner.probe.session import DEFAULT_OUT, Probe
from loopcheck.runner.probe.target import Target


def start_probe(config: pytest.Config) -> Probe:
    """Prints the caps and makes first contact. Ends the session where that fails."""
    option, plugins = config.option, config.pluginmanager
    if option.probe_base_url is None:
        pytest.skip("give --loopcheck-base-url and --loopcheck-model to probe a live provider")
    dialect, *others = option.loopcheck_dialects or [None]
    caps = {cap.name: getattr(option, f"probe_{cap.name}") for cap in fields(Budget)}
    with plainly(partial(pytest.exit.Exception, returncode=pytest.ExitCode.USAGE_ERROR)):
        if others:
            raise LoopcheckError("a provider is probed in one dialect at a time")
        where = option.probe_base_url, option.probe_model, dialect, option.probe_api_key_env
        target = Target(*where, option.loopcheck_profile, option.probe_header, option.probe_body)
        budget = Budget(**{name: cap for name, cap in caps.items() if cap is not None})
    probe = Probe(target, budget, config.invocation_params.dir / (option.probe_out or DEFAULT_OUT))
    terminal, capture = plugins.getplugin("terminalreporter"), plugins.getplugin("capturemanager")
    if terminal and capture:
        with capture.global_and_fixture_disabled():  # or a fixture's output would be held back
            terminal.write_line(probe.plan)
    if obstacle := probe.contact():
        pytest.exit(f"loopcheck: {obstacle.reason}", pytest.ExitCode.TESTS_FAILED)
    return probe


def enforce(probe: Probe, result: CaseResult, test: pytest.Item) -> None:
    """Fail `test` on a fault that the baseline does not know; skip it where nothing was judged."""
    __tracebackhide__ = True
    project = project_of(test.config)
    file = project.files.baseline_file
    project.record(test, Outcome(result=result, subject=str(probe.target)), file, is_loop=False)
    project.enforce([result], file)
    if result.verdict in ("skip", "inconclusive"):
        pytest.skip(f"{result.verdict}: {result.reason}")
    if result.findings:
        test.add_report_section("call", "loopcheck", describe(result))
