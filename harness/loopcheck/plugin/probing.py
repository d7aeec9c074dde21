"""Starts the provider suite's probe, and says what its results mean for a test."""

from dataclasses import fields
from functools import partial
from pathlib import Path

import pytest

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult
from loopcheck.data.jsontext import dumps
from loopcheck.plugin.project import plainly, project_of
from loopcheck.report.rates import rate_lines, rate_notes
from loopcheck.report.text import describe
from loopcheck.runner.play import Outcome
from loopcheck.runner.probe.client import Budget
from loopcheck.runner.probe.request_file import read_requests
from loopcheck.runner.probe.session import DEFAULT_OUT, Probe
from loopcheck.runner.probe.sides import ProbedSide, send_in_turn
from loopcheck.runner.probe.tally import CallTally
from loopcheck.runner.probe.target import Target


def start_probe(config: pytest.Config) -> Probe:
    """Prints the caps and makes first contact. Ends the session where that fails."""
    option = config.option
    if option.probe_base_url is None:
        pytest.skip("give --loopcheck-base-url and --loopcheck-model to probe a live provider")
    dialect, *others = option.loopcheck_dialects or [None]
    caps = {cap.name: getattr(option, f"probe_{cap.name}") for cap in fields(Budget)}
    with plainly(partial(pytest.exit.Exception, returncode=pytest.ExitCode.USAGE_ERROR)):
        if others:
            raise LoopcheckError("a provider is probed in one dialect at a time")
        where = option.probe_base_url, option.probe_model, dialect, option.probe_api_key_env
        target = Target(
            *where, option.loopcheck_profile, option.loopcheck_header or (), option.probe_body
        )
        budget = Budget(**{name: cap for name, cap in caps.items() if cap is not None})
        if option.probe_requests:  # so that a bad line is found before anything is sent
            file = config.invocation_params.dir / option.probe_requests
            read_requests(file, target.dialect, budget.reply_tokens)
    probe = Probe(target, budget, config.invocation_params.dir / (option.probe_out or DEFAULT_OUT))
    _say(config, probe.plan)
    if obstacle := probe.contact():
        pytest.exit(f"loopcheck: {obstacle.reason}", pytest.ExitCode.TESTS_FAILED)
    return probe


def _say(config: pytest.Config, text: str) -> None:
    terminal, capture = map(config.pluginmanager.getplugin, ("terminalreporter", "capturemanager"))
    if terminal and capture:
        with capture.global_and_fixture_disabled():  # or a fixture's output would be held back
            terminal.write_line(text)


def check_requests(probe: Probe, file: str | Path, test: pytest.Item) -> CallTally:
    """Send a file of requests, and give its rates. Fails on a fault, or if it is cut short."""
    __tracebackhide__ = True
    side, file = ProbedSide(probe), test.config.invocation_params.dir / file
    requests = read_requests(file, probe.target.dialect, probe.budget.reply_tokens)
    for _ in send_in_turn([side], file, requests):
        pass
    assert side.own
    result = side.own.result()
    _say(test.config, "\n".join(["", *rate_lines(side)]))
    test.user_properties.append(("loopcheck-rates", dumps(rate_notes(side)["rates"])))
    is_unproven = result.verdict == "inconclusive" or not side.own.is_whole
    enforce(probe, result, test, fails=is_unproven)
    return side.tally


def enforce(probe: Probe, result: CaseResult, test: pytest.Item, *, fails: bool = False) -> None:
    """Fail `test` on a fault that the baseline does not know; skip it where nothing was judged."""
    __tracebackhide__ = True
    project = project_of(test.config)
    file = project.files.baseline_file
    project.record(test, Outcome(result=result, subject=str(probe.target)), file, is_loop=False)
    if fails:  # whatever the baseline knows
        pytest.fail(describe(result), pytrace=False)
    project.enforce([result], file)
    if result.verdict in ("skip", "inconclusive"):
        pytest.skip(f"{result.verdict}: {result.reason}")
    if result.findings:
        test.add_report_section("call", "loopcheck", describe(result))
