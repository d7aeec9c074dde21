"""When a pytest run may pass, and what it must leave whole."""

import json

import pytest

from loopcheck.runner.baseline import load_baseline

WRITE = "--loopcheck-write-baseline"
SPEAKING = """
from loopcheck.subjects.inprocess import function_named

def test_it(loopcheck_case):
    reference = function_named("reference")
    loopcheck_case.check(loopcheck.loop(dialects={})(lambda task: reference(task)))
"""


def verdicts(project):
    results = json.loads((project.path / "out.json").read_text())["results"]
    return {(result["id"], result["dialect"]): result["verdict"] for result in results}


def test_a_run_in_which_every_case_skips_fails(project):
    project.checks()
    result = project.run("--loopcheck-dialect=gemini")
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    assert "Every case was skipped" in result.stdout.str()


@pytest.mark.parametrize("dialects", [["anthropic-messages"], ["openai-chat", "gemini"]])
def test_a_loop_gets_the_cases_that_the_command_gives_it(project, cli, dialects, monkeypatch):
    monkeypatch.chdir(project.path)
    project.tests(SPEAKING.format(dialects))
    assert project.run("--loopcheck-json=out.json").ret == 0
    judged = {case for case, verdict in verdicts(project).items() if verdict != "skip"}
    cli("run", *(f"--dialect={name}" for name in dialects), "--in-process", "--json=out.json")
    assert judged == verdicts(project).keys() != set()


def test_a_case_that_is_no_longer_judged_fails_until_a_rewrite(project):
    project.settings('baseline = "known.yaml"')
    project.tests(SPEAKING.format(["openai-chat", "gemini"]))
    project.run(WRITE).assert_outcomes(passed=4)
    project.tests(SPEAKING.format(["openai-chat"]))
    fallen = project.run()
    fallen.assert_outcomes(failed=4)
    fallen.stdout.fnmatch_lines(["baseline: 4 no longer judged"])
    assert project.run(WRITE).ret == 0
    project.run().assert_outcomes(passed=3, skipped=1)


def test_a_further_dialect_is_new_to_a_released_baseline(project):
    project.settings('baseline = "known.yaml"')
    project.write("known.yaml", "baseline: 1\ncatalogue: 2\n")
    tests = SPEAKING.format(["gemini"]).replace("reference(task)", "twice(reference, task)")
    project.tests(
        f"{tests}\nasync def twice(loop, task):\n"
        "    async for event in loop(task):\n"
        "        if isinstance(event, loopcheck.ToolEnd):\n"
        "            task.tools[0]({})\n"
        "        yield event"
    )
    project.run().assert_outcomes(passed=2, xfailed=2)
    project.run("--loopcheck-new-cases").assert_outcomes(passed=2, failed=2)


def test_a_forgotten_loop_does_not_rewrite_the_baseline(project):
    project.write("mine.py", "from small_loop import *\ndef loop(t): return small_loop(t, runs=2)")
    project.tests(
        "def test_it(loopcheck_case, loopcheck_loop): loopcheck_case.check(loopcheck_loop)"
    )
    assert project.run(WRITE, "--loopcheck-loop=mine:loop").ret == 0
    written = (file := project.path / "loopcheck-baseline.yaml").read_text()
    forgotten = project.run(WRITE)
    assert (forgotten.ret, file.read_text()) == (pytest.ExitCode.USAGE_ERROR, written)
    assert "belongs to mine:loop" in forgotten.stdout.str()


def test_a_rewrite_keeps_what_another_run_wrote_meanwhile(project):
    entry = "{id: other, dialect: gemini, profile: default, rules: [text.cut]}"
    project.write("other.yaml", f"baseline: 1\ncatalogue: 3\nknown: [{entry}]")
    project.tests(
        "def test_it(loopcheck_case):\n"
        "    __import__('shutil').copy('other.yaml', 'loopcheck-baseline.yaml')\n"
        "    loopcheck_case.check(lambda task: small_loop(task, runs=2))"
    )
    project.run(WRITE)
    known = load_baseline(project.path / "loopcheck-baseline.yaml").known
    assert [entry.id for entry in known] == ["calls/one", "calls/two", "other"]


@pytest.mark.parametrize("options", [("--loopcheck-json",), (WRITE, "--loopcheck-baseline")])
def test_a_path_that_cannot_be_written_is_found_before_the_tests(project, options):
    project.checks()
    result = project.run(*options[:-1], f"{options[-1]}=test_it.py/out")
    assert (result.ret, result.outlines) == (pytest.ExitCode.USAGE_ERROR, [])
    assert "cannot write" in result.stderr.str()


def test_a_second_ctrl_c_does_not_cost_the_report(project):
    project.write(
        "conftest.py",
        "import signal\ndef pytest_keyboard_interrupt(): signal.raise_signal(signal.SIGINT)",
    )
    project.tests(
        "def test_it(loopcheck_case):\n"
        "    loopcheck_case.check(lambda task: small_loop(task))\n"
        "    raise KeyboardInterrupt"
    )
    plugins = ("-p", "loopcheck.plugin", "--loopcheck-json=out.json")
    result = project.pytester.runpytest_inprocess(*plugins, no_reraise_ctrlc=True)
    assert result.ret == pytest.ExitCode.INTERRUPTED
    assert json.loads((project.path / "out.json").read_text())["finished"] is False
