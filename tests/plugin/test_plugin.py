import json
import shlex
import subprocess
import sys

import pytest

from loopcheck.data.names import DIALECTS
from loopcheck.runner.baseline import load_baseline
from support.playing import first_line

BASELINE = "--loopcheck-baseline=known.yaml"
WRITE = "--loopcheck-write-baseline"


def test_an_unrelated_run_imports_nothing_heavy_and_prints_nothing(pytester):
    pytester.makepyfile("""
        import sys

        def test_light():
            heavy = {"msgspec", "httpx", "h11", "yaml", "jsonschema", "rich", "click", "jinja2"}
            assert "loopcheck.plugin" in sys.modules
            assert not heavy & sys.modules.keys()
    """)
    pytester.makepyprojecttoml("[tool.loopcheck]\nnonsense = 1")
    others = ("-p", "no:anyio", "-p", "no:langsmith_plugin", "-p", "no:hypothesispytest")
    result = pytester.runpytest_subprocess("-q", *others)
    result.assert_outcomes(passed=1)
    assert "loopcheck" not in result.stdout.str()


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("", ["calls/one", "calls/two", "text/gemini:gemini", "text/plain"]),
        ("--loopcheck-tier field", ["calls/two"]),
        ("--loopcheck-group calls --loopcheck-tier spec", ["calls/one"]),
        (
            "--loopcheck-group text --loopcheck-dialect gemini",
            ["text/gemini:gemini", "text/plain:gemini"],
        ),
        ("--loopcheck-group text --loopcheck-profile mistral", ["text/plain"]),
        ("-k calls/two", ["calls/two"]),
    ],
)
def test_options_select(project, options, ids):
    project.checks()
    assert project.ids(*options.split()) == ids


def test_settings_and_markers_select(project):
    project.settings('groups = ["calls"]')
    project.tests(
        'pytestmark = pytest.mark.loopcheck(tiers="spec")\n'
        '@pytest.mark.loopcheck(dialects=["openai-chat", "gemini"])\n'
        "def test_it(loopcheck_case): pass"
    )
    assert project.ids() == ["calls/one", "calls/one:gemini"]
    project.tests(
        '@pytest.mark.loopcheck(cassettes="cases/text/plain.yaml")\n'
        "def test_it(loopcheck_case): pass"
    )
    project.settings()
    assert project.ids() == ["plain"]


@pytest.mark.parametrize(
    ("marker", "options", "message"),
    [
        ("", "--loopcheck-group cals", "did you mean 'calls'?"),
        ("", "--loopcheck-profile mistrl", "did you mean 'mistral'?"),
        ("", "--loopcheck-loop a --loopcheck-command b", "not both"),
        ("", "--loopcheck-cassettes=nowhere", "nowhere: No such file"),
        ("", BASELINE, "no such baseline"),
        ("tier='spec'", "", "did you mean 'tiers'?"),
        ("tiers='policy'", "", "no case fits"),
    ],
)
def test_wrong_usage_is_explained_without_a_traceback(project, marker, options, message):
    project.tests(f"@pytest.mark.loopcheck({marker})\ndef test_it(loopcheck_case): pass")
    result = project.run(*options.split())
    output = result.stdout.str() + result.stderr.str()
    assert result.ret != 0
    assert message in output
    assert "harness/" not in output


def test_a_failure_shows_its_description_and_a_command_that_repeats_it(project):
    project.checks("runs=2")
    result = project.run("--loopcheck-strict", "--loopcheck-dialect=openai-chat")
    result.assert_outcomes(passed=1, failed=2, deselected=1)
    result.stdout.fnmatch_lines(
        [
            "_* test_it?calls/one? _*",
            "The simplest call *",
            "  seen *",
            "  fix *",
            "  *",
            "",
            "FAIL calls/one *",
        ],
        consecutive=True,
    )
    assert "loopcheck_case.check" not in result.stdout.str()
    repeat = next(line for line in result.outlines if line.startswith("  repeat"))
    project.run(*shlex.split(repeat)[2:]).assert_outcomes(failed=1)


def test_a_dialect_that_the_loop_lacks_is_skipped_with_the_reason(project):
    project.checks()
    result = project.run("-rs")
    result.assert_outcomes(passed=3, skipped=1)
    result.stdout.fnmatch_lines(["SKIPPED*test_it.py*speak gemini", "*: 4 cases: 3 pass, 1 skip"])


@pytest.mark.parametrize(
    ("loop", "cause"),
    [
        ("lambda task: task.promt", "no attribute 'promt'"),
        ("lambda task: small_loop(task).nonsense", "raised on a plain, valid answer"),
        ("'nowhere:loop'", "cannot import nowhere"),
    ],
)
def test_a_broken_loop_is_explained_once(project, loop, cause):
    project.tests(f"def test_it(loopcheck_case): loopcheck_case.check({loop})")
    result = project.run(WRITE)
    result.assert_outcomes(failed=1, skipped=3)
    assert cause in result.stdout.str()
    assert not list(project.path.glob("*.yaml"))


def test_what_the_simplest_call_explains_is_a_line_after_the_first_failure(project):
    project.checks("runs=2")
    result = project.run()
    result.assert_outcomes(failed=2, passed=1, skipped=1)
    first = ["The simplest call already fails*", "FAIL calls/one *", "*✗ execution.repeated*"]
    second = "FAIL calls/two * execution.repeated; see test_it.py::test_it?calls/one?"
    result.stdout.fnmatch_lines([*first, second, "*- loopcheck -*", "*: The simplest call*"])


def test_a_test_that_observes_a_failure_can_count_its_loops_calls(project):
    project.tests(
        "def test_it(loopcheck_case):\n"
        "    tasks = []\n"
        "    loopcheck_case.run(lambda task: tasks.append(task) or small_loop(task, runs=2))\n"
        "    assert len(tasks) == 1"
    )
    project.run().assert_outcomes(passed=3, skipped=1)


def test_a_baseline_excuses_only_what_it_lists(project):
    project.checks("runs=2")
    project.run(BASELINE, WRITE).assert_outcomes(passed=1, xfailed=2, skipped=1)
    project.settings('baseline = "known.yaml"')
    known = project.run()
    known.assert_outcomes(passed=1, xfailed=2, skipped=1)
    known.stdout.fnmatch_lines(["baseline: 2 known"])

    project.checks("runs=2, results=lambda _: 'other'")
    project.run().stdout.fnmatch_lines(["*replay.wrong-result is new*", "*2 failed*"])
    project.checks()
    project.run().stdout.fnmatch_lines(["*but now passes*", "*2 failed*"])

    project.run(WRITE, "-k", "calls/one")
    assert [entry.id for entry in load_baseline(project.path / "known.yaml").known] == ["calls/two"]


def test_a_case_newer_than_the_baseline_waits_for_an_opt_in(project):
    project.checks("runs=2")
    project.run(BASELINE, WRITE)
    project.write("cases/new.yaml", "loopcheck: 1\nsince: 999\nturns: [{calls: [{name: f}]}]")
    project.run(BASELINE, "-k", "new").assert_outcomes(xfailed=1)
    project.run(BASELINE, "-k", "new", "--loopcheck-new-cases").assert_outcomes(failed=1)


def test_strict_fails_a_refusal(project):
    project.tests(
        "@pytest.mark.loopcheck(tiers='field')\n"
        "def test_it(loopcheck_case):\n"
        "    def refuse(arguments): raise ValueError('this looks wrong')\n"
        "    loopcheck_case.check(lambda task: small_loop(task, tools={'f': refuse}))"
    )
    project.run().assert_outcomes(passed=1)
    project.run("--loopcheck-strict").assert_outcomes(failed=1)


def test_two_loops_need_a_baseline_each(project):
    tests = (
        "def test_good(loopcheck_case): loopcheck_case.check(lambda t: small_loop(t))\n{}\n"
        "def test_bad(loopcheck_case): loopcheck_case.check(lambda t: small_loop(t, runs=2))"
    )
    project.tests(tests.format(""))
    result = project.run(WRITE)
    assert result.ret != 0
    assert "tests disagree on calls/one" in result.stdout.str()
    project.tests(tests.format("@pytest.mark.loopcheck(baseline='bad.yaml')"))
    assert project.run(WRITE).ret == 0
    assert len(load_baseline(project.path / "bad.yaml").known) == 2


def test_the_suites_take_any_loop_and_keep_its_snapshots_in_its_project(project):
    options = ("--pyargs", "loopcheck.suites.test_snapshots", "loopcheck.suites.test_catalogue")
    options += ("--loopcheck-loop=small_loop:small_loop", "-k", "calls", "-p", "no:cacheprovider")
    unspoken = len(DIALECTS) - 1
    project.run(*options, "--snapshot-update").assert_outcomes(passed=4, skipped=2 * unspoken)
    assert len(list(project.path.glob("loopcheck-snapshots/*/*.snap"))) == 2
    assert project.run(*options).ret == 0


@pytest.fixture
def remote_worker(project):
    """An execnet socket server on loopback, as another machine would run one."""
    serve = (
        "from execnet.gateway_base import get_execmodel\n"
        "from execnet.script import socketserver\n"
        "socketserver.execmodel = get_execmodel('thread')\n"
        "listener = socketserver.bind_and_listen(('127.0.0.1', 0), socketserver.execmodel)\n"
        "print(listener.getsockname()[1], flush=True)\n"
        "socketserver.startserver(listener)"
    )
    with subprocess.Popen([sys.executable, "-c", serve], stdout=subprocess.PIPE) as server:
        yield f"socket=127.0.0.1:{int(first_line(server))}//chdir={project.path}"
        server.kill()


def test_local_and_remote_workers_give_one_summary_baseline_and_report(remote_worker, project):
    project.checks("runs=2")
    workers = ("--dist=load", "--tx=popen", f"--tx={remote_worker}", "-v")
    result = project.run(*workers, WRITE, "--loopcheck-json=out.json")
    result.assert_outcomes(passed=1, xfailed=2, skipped=1)
    for worker in ("gw0", "gw1"):
        result.stdout.fnmatch_lines([f"?{worker}? *test_it*"])
    assert result.stdout.str().count("4 cases: 1 pass, 2 fail, 1 skip") == 1
    assert len(load_baseline(project.path / "loopcheck-baseline.yaml").known) == 2
    results = json.loads((project.path / "out.json").read_text())["results"]
    assert [result["verdict"] for result in results] == ["fail", "fail", "skip", "pass"]


def test_the_summary_gives_the_cause_of_what_the_baseline_does_not_know(project):
    project.checks("runs=2")
    lines = ["*A call ran more often*execution.repeated*2 cases", "*fix *run each call once*"]
    project.run("--tb=no").stdout.fnmatch_lines(lines)
    project.write("b.yaml", "baseline: 1\ncatalogue: 3\ncauses: [{id: execution.repeated}]\n")
    accepted = project.run("--loopcheck-baseline", "b.yaml")
    assert accepted.ret == 0
    accepted.stdout.no_fnmatch_line(lines[0])
