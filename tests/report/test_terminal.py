import io
import itertools
from contextlib import redirect_stderr, redirect_stdout

import pytest

from loopcheck.data.findings import Finding
from loopcheck.report.terminal import Terminal
from loopcheck.report.text import describe
from loopcheck.runner.baseline import updated
from loopcheck.runner.gate import Gate
from support.playing import loopcheck
from support.results import hostile_report, result


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("loopcheck.report.terminal.monotonic", lambda: 0)


def shown(results, out=None, **options):
    out, err = out or io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        terminal = Terminal(**options)
        with terminal.progress(len(results)):
            for each in results:
                terminal.result(each)
        terminal.summary(results)
    out.seek(0)
    return out.read(), err.getvalue()


def test_only_what_deserves_a_look_is_printed():
    results = [
        result("a/clean"),
        result("a/warned", findings=(Finding("text.markup", "warning", "leaked"),)),
        result("a/declined", "refused", reason="it raised"),
    ]
    assert shown(results)[0].splitlines() == [
        "warning a/warned [openai-chat]  text.markup: leaked",
        "refused a/declined [openai-chat]  it raised",
        "3 cases: 2 pass, 1 refused",
    ]
    assert "pass    a/clean [openai-chat]\n" in shown(results, verbose=True)[0]


def test_text_is_neither_markup_nor_wrapped():
    failure = hostile_report().results[0]
    assert describe(failure) in shown([failure])[0]


@pytest.mark.parametrize("screen", [io.StringIO, Screen])
def test_a_long_command_stays_on_one_line(screen):
    command = "loopcheck run " + "--option value " * 30 + "end"
    assert command in shown([result("a/b", "fail", "rule", repeat=command)], screen())[0]


def test_a_terminal_gets_a_bar_and_no_foreign_escape_codes():
    out, err = shown(hostile_report().results, Screen())
    assert "0/1" in out
    assert "\x1b[2J" not in out
    assert err == ""


def test_a_pipe_gets_an_occasional_line_of_progress(monkeypatch):
    monkeypatch.setattr("loopcheck.report.terminal.monotonic", itertools.count(step=3).__next__)
    out, err = shown([result()] * 9)
    assert err.splitlines() == ["4 of 9 cases done", "8 of 9 cases done"]
    assert out == "9 cases: 9 pass\n"


def test_an_ascii_stream_gets_escapes(tmp_path):
    (tmp_path / "café.yaml").write_text("loopcheck: 1\nturns: [{say: Hello.}]\n")
    run = loopcheck("run", ".", "-v", "--in-process", cwd=tmp_path, PYTHONIOENCODING="ascii")
    assert "caf\\xe9" in run.stdout


def test_a_baseline_quietens_known_failures_and_names_fixed_ones():
    known = result("a/known", "fail", "rule")
    gate = Gate(updated(None, [known, result("a/mended", "fail", "rule")], 1))
    out, _ = shown([known, result("a/mended")], gate=gate)
    assert "a/known" not in out
    assert "now passes: update the baseline" in out
    assert out.endswith("baseline: 1 known, 1 fixed but still listed\n")


def test_errors_are_described_once_for_each_reason_and_counted():
    errors = [result(f"a/{n}", "error", reason=why) for n, why in enumerate("xxxxy")]
    out, _ = shown(errors, brief=True)
    assert [line[:9] for line in out.splitlines() if "ERROR" in line] == ["ERROR a/0", "ERROR a/4"]
    assert "4 in error: x" in out
    assert shown(errors)[0].count("ERROR") == 5


def test_a_strict_run_says_at_the_end_that_refusals_failed_it():
    refusals = [result(f"a/{n}", "refused") for n in range(5)]
    assert "5 refused, which a strict run" in shown(refusals, gate=Gate(strict=True), brief=True)[0]
    assert "strict" not in shown(refusals, brief=True)[0]
