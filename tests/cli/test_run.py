"""`loopcheck run`, as a user runs it."""

import json
import os
import shlex
import signal
import socket
import subprocess
import time
from xml.etree import ElementTree

import pytest

from loopcheck.data.names import DIALECTS
from support.playing import ENVIRONMENT, LOOPCHECK, PATIENCE, loopcheck

CALL = "turns: [{calls: [{name: w, arguments: {city: Paris}}]}, {say: Sunny.}]"
TWICE = "support.broken_loops:RunsTwice_loop"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "pyproject.toml").touch()
    write(tmp_path, "a", "turns: [{say: Hello.}]")
    write(tmp_path, "b", f"why: Because.\n{CALL}")
    return tmp_path


def write(project, name, text):
    (project / "cases").mkdir(exist_ok=True)
    (project / "cases" / f"{name}.yaml").write_text(f"loopcheck: 1\n{text}\n")


def results(project):
    return json.loads((project / "out.json").read_text())["results"]


def verdicts(project):
    return {result["id"]: result["verdict"] for result in results(project)}


def test_the_reference_loop_is_the_default_and_plays_every_dialect(project):
    run = loopcheck("run", "cases/b.yaml", "--json", "out.json", cwd=project)
    assert (run.returncode, run.stdout.strip()) == (
        0,
        f"{len(DIALECTS)} cases: {len(DIALECTS)} pass",
    )
    assert {result["dialect"] for result in results(project)} == set(DIALECTS)


def test_a_failure_is_explained_and_its_command_repeats_it(project):
    write(project, "it's $(b)", CALL)
    run = loopcheck("run", "cases", "--loop", TWICE, "--junit", "out.xml", cwd=project)
    assert run.returncode == 1
    for words in ("execution.repeated", 'w({"city": "Paris"})', "tool_calls", "Because."):
        assert words in run.stdout
    assert len(ElementTree.parse(project / "out.xml").findall(".//failure")) == 2
    command = shlex.split(run.stdout.rpartition("  repeat ")[2].splitlines()[0])
    again = loopcheck(*command[1:], cwd=project)
    assert "FAIL it's $(b)" in again.stdout
    assert "1 case: 1 fail" in again.stdout


def test_an_adapter_that_crashes_is_explained_once(project):
    run = loopcheck("run", "--loop", "support.unruly_loops:crashes", cwd=project)
    assert run.returncode == 1
    assert "no_such_field" in run.stdout
    assert "1 case: 1 error" in run.stdout


def test_a_wrong_endpoint_is_explained_once(project):
    (project / "mine.py").write_text(
        "import httpx\n"
        "def loop(task):\n"
        "    httpx.post(task.base_url + '/responses', json={}).raise_for_status()\n"
    )
    run = loopcheck("run", "cases", "--loop", "mine:loop", cwd=project)
    assert 'dialects=["openai-responses"]' in run.stdout
    assert "1 case: 1 error" in run.stdout


def test_a_loop_that_does_not_stream_is_told_so_once(project):
    write(project, "c", "tier: hostile\nturns: [{say: Hello there, truncate: text}]")
    command = shlex.join([LOOPCHECK[0], "-m", "support.command_loop"])
    run = loopcheck("run", "cases", "--command", command, "--json", "out.json", cwd=project)
    assert run.stderr.count("does not ask for a stream") == 1
    assert (run.returncode, verdicts(project)) == (0, {"a": "pass", "b": "pass", "c": "skip"})


def test_a_baseline_excuses_a_failure_until_it_is_fixed(project):
    flags = ("run", "cases", "--baseline", "known.yaml", "--dialect", "openai-chat")
    assert loopcheck(*flags, cwd=project).returncode == 2
    assert loopcheck(*flags, "--loop", TWICE, "--write-baseline", cwd=project).returncode == 0
    assert loopcheck(*flags, "--loop", TWICE, cwd=project).returncode == 0
    fixed = loopcheck(*flags, cwd=project)
    assert fixed.returncode == 1
    assert "now passes" in fixed.stdout


def test_shards_and_jobs_play_each_case_once(project):
    played = []
    for shard in ("1/2", "2/2"):
        loopcheck("run", "cases", "--shard", shard, "-j", "2", "--json", "out.json", cwd=project)
        played += [(result["id"], result["dialect"]) for result in results(project)]
    assert len(played) == len(set(played)) == 2 * len(DIALECTS)


def test_settings_come_from_pyproject(project):
    settings = f'loop = "{TWICE}"\ncatalogue = false\ncassettes = ["cases"]'
    (project / "pyproject.toml").write_text(f"[tool.loopcheck]\n{settings}")
    loopcheck("run", "--json", "../out.json", cwd=project / "cases")
    assert verdicts(project) == {"a": "pass", "b": "fail"}
    (project / "pyproject.toml").write_text("[tool.loopcheck]\ntier = []")
    assert "did you mean 'tiers'" in loopcheck("run", cwd=project).stderr


def test_nothing_judged_is_no_success(project):
    assert loopcheck("run", "cases", "-k", "nothing", cwd=project).returncode == 1
    skipped = loopcheck("run", "cases", "--loop", TWICE, "--dialect", "gemini", cwd=project)
    assert (skipped.returncode, "Every case was skipped" in skipped.stderr) == (1, True)
    (project / "bare").mkdir()
    bare = loopcheck("run", "bare", cwd=project)
    assert (bare.returncode, "No cassette or recording in bare" in bare.stderr) == (1, True)


def test_a_misspelt_case_is_not_passed_over(project):
    run = loopcheck("run", "cases", "--case", "a", "--case", "bb", cwd=project)
    assert run.returncode == 2
    assert "unknown case 'bb'; did you mean 'b'?" in run.stderr


@pytest.mark.parametrize("command", [("run", "cases"), ("fuzz", "--examples", "1")])
def test_a_run_that_is_killed_leaves_no_older_report(project, command):
    (project / "out.json").write_text('{"finished": true, "results": ["older"]}')
    (project / "mine.py").write_text("import os\ndef loop(task):\n    os._exit(9)\n")
    flags = ("--loop", "mine:loop", "--in-process", "--json", "out.json")
    assert loopcheck(*command, *flags, cwd=project).returncode == 9
    report = json.loads((project / "out.json").read_text())
    assert (report["finished"], report["results"]) == (False, [])


def test_a_file_in_no_known_format_is_named(project):
    (project / "notes.txt").write_text("Dear diary")
    run = loopcheck("run", "notes.txt", cwd=project)
    assert run.returncode == 2
    assert "notes.txt" in run.stderr
    assert "Traceback" not in run.stderr


def test_a_proxy_in_the_environment_does_not_capture_the_loop(project):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        variables = {"http_proxy": proxy, "ALL_PROXY": proxy, "no_proxy": "", "NO_PROXY": ""}
        run = loopcheck(
            "run", "cases", "--loop", "support.careful_loop:careful", cwd=project, **variables
        )
    assert run.stdout.strip() == "2 cases: 2 pass"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_keeps_the_results_and_leaves_no_process(project, stop):
    write(project, "c", "prompt: sleep pid\ntimeout: 600\nturns: [{say: Hi}]")
    flags = ["run", "cases", "--loop", "support.unruly_loops:unruly", "--json", "out.json"]
    pid_file = project / "pid"
    with subprocess.Popen([*LOOPCHECK, *flags], cwd=project, env=ENVIRONMENT) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (pid_file.exists() and pid_file.read_text().endswith("\n")):
                assert process.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.02)
            process.send_signal(stop)
            assert process.wait(PATIENCE) == 130
        finally:
            process.kill()  # or leaving the block would wait for it
    assert verdicts(project) == {"a": "pass", "b": "pass"}
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid_file.read_text()), 0)
