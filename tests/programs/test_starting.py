"""What a program is given, what is said where it cannot be judged, and what is left afterwards."""

import json
import os
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import psutil
import pytest
import yaml

import loopcheck
from loopcheck import LoopcheckError, Program
from loopcheck.runner.settings import load_settings, loop_of
from loopcheck.subjects.programs import workspace
from loopcheck.subjects.programs.install import installed
from loopcheck.subjects.programs.launcher import Launcher
from loopcheck.subjects.programs.recipe import Install, recipe_names
from loopcheck.subjects.programs.templates import command_line, filled
from loopcheck.subjects.programs.variables import variables_for

SPY = """
import json, os, pathlib, sys
files = {str(p): p.read_text() for p in pathlib.Path("..").glob("[hw]*/**/*.json")}
seen = {"argv": sys.argv[2:], "env": dict(os.environ), "cwd": os.getcwd(), "files": files}
pathlib.Path(sys.argv[1]).write_text(json.dumps(seen))
"""
# It starts a daemon and a child with no environment, and then waits.
LINGERS = """
import os, subprocess, sys, time
sleep = [sys.executable, "-S", "-c", "import time; time.sleep(100)"]
daemon = subprocess.Popen(sleep, start_new_session=True, cwd="/")
with open(sys.argv[1] + ".new", "w") as file:
    print(os.getpid(), daemon.pid, subprocess.Popen(sleep, env={}).pid, os.getcwd(), file=file)
os.rename(sys.argv[1] + ".new", sys.argv[1])
print("Press any key", file=sys.stderr, flush=True)
time.sleep(100)
"""


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_nothing_is_left(notes):
    *pids, folder = notes.read_text().split()

    def is_gone(pid):
        try:
            return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(lambda: all(map(is_gone, pids)) and not Path(folder).exists())


def test_a_program_gets_a_fresh_home_its_config_and_no_key(cli, python, tmp_path, monkeypatch):
    secret = "sk-proj-Zk3v9QxT7mB2nL8pR4wY6cH1"
    hidden = ("OPENAI_API_KEY", "GITHUB_TOKEN", "SOME_VENDOR_API_KEY", "NOTES", "CODEX_API_KEY")
    for name in hidden:
        monkeypatch.setenv(name, secret)
    for name in (
        "GEMINI_API_KEYS",
        "XDG_CONFIG_HOME",
        "CLAUDE_CONFIG_DIR",
        "SSH_AUTH_SOCK",
        "AGENT_MODE",
    ):
        monkeypatch.setenv(name, "mine")
    (tmp_path / "spy.py").write_text(SPY)
    (tmp_path / "a.json").write_text(
        '{"url": "{base_url}", "ask": {prompt:json}, "o": {}}', "utf-8-sig"
    )
    line = f"{python} spy.py {tmp_path}/seen --url={{base_url}} {{model}} {{api_key}} {{mcp_url}}"
    configs = ("--config", "~/.app/b.json=a.json", "--config", "a.json")
    result = cli("run", "--case", "plain/no-call", "--exec", line, *configs)
    assert (result.exit_code, "without calling the player" in result.output) == (2, True)

    seen = json.loads((tmp_path / "seen").read_text())
    env, url = seen["env"], seen["env"]["LOOPCHECK_BASE_URL"]
    assert seen["argv"] == [
        f"--url={url}",
        "loopcheck",
        env["OPENAI_API_KEY"],
        env["LOOPCHECK_MCP_URL"],
    ]
    assert (env["OPENAI_BASE_URL"], f"{env['ANTHROPIC_BASE_URL']}/v1") == (url, url)
    assert [name for name, value in env.items() if value in (secret, "mine")] == ["AGENT_MODE"]
    config = {"url": url, "ask": env["LOOPCHECK_PROMPT"], "o": {}}
    files = {name: json.loads(text) for name, text in seen["files"].items()}
    assert files == {"../home/.app/b.json": config, "../work/a.json": config}
    assert not any(Path(place).exists() for place in (env["HOME"], seen["cwd"]))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("no-such-agent {prompt}", "cannot start no-such-agent: it is not on the PATH"),
        (
            "sh -c 'echo No config >&2; exit 3'",
            "status 3 without calling the player\n.*\n  No config",
        ),
        ("sh -c 'read line || echo No terminal >&2'", "give it {base_url}\n.*\n  No terminal"),
        ("agent 'open", "no closing quotation"),
        ("agent {promt}", "unknown placeholder .promt."),
        ("echo {prompt} | agent", r"no shell reads the `\|`"),
        ("bash -lc 'agent {prompt}'", "LOOPCHECK_PROMPT"),
        ("agent\xa0-p {prompt}", "no-break space"),
        ("A=1", "names no program"),
    ],
)
def test_a_program_that_cannot_be_judged_gets_one_line_and_its_own_output(line, words):
    with pytest.raises(LoopcheckError, match=words):
        loopcheck.run("plain/one-call", Program(line))


def test_a_program_that_was_given_the_tools_must_offer_them(agent):
    with pytest.raises(LoopcheckError, match="did not ask for the MCP tools"):
        loopcheck.run("plain/one-call", Program(agent("alone", "{mcp_url}")))


def test_a_program_that_waits_is_ended_with_all_that_it_started(python, tmp_path):
    (script := tmp_path / "lingers.py").write_text(LINGERS)
    notes = tmp_path / "notes"
    with pytest.raises(LoopcheckError, match=r"it may wait for input.*\n.*\n  Press any key"):
        loopcheck.run("plain/one-call", Program(f"{python} {script} {notes}"), time_scale=0.03)
    assert_nothing_is_left(notes)


@pytest.mark.parametrize("how", ["env={}", "cwd='/', env=dict(os.environ, HOME='/')"])
def test_a_daemon_is_found_after_its_parent_has_ended(python, tmp_path, how):
    daemon = f"subprocess.Popen(['/bin/sleep', '100'], start_new_session=True, {how})"
    (script := tmp_path / "forks.py").write_text(
        f"import os, subprocess, sys\nprint({daemon}.pid, os.getcwd(), file=open(sys.argv[1], 'w'))"
    )
    with pytest.raises(LoopcheckError, match="status 0 without calling the player"):
        loopcheck.run("plain/one-call", Program(f"{python} {script} {tmp_path}/notes"))
    assert_nothing_is_left(tmp_path / "notes")


def test_a_flood_of_output_is_stopped_and_quoted(monkeypatch):
    monkeypatch.setattr(workspace, "_MOST_OUTPUT", 1000)
    with pytest.raises(LoopcheckError, match=r"larger than the limit.*Try again"):
        loopcheck.run("plain/one-call", Program("yes Try again"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_a_run_that_is_stopped(python, agent, tmp_path, stop):
    (script := tmp_path / "lingers.py").write_text(LINGERS)
    notes = tmp_path / "notes"
    lingers = f"{python} {script} {notes}"
    cases = ("--case", "session/two-conversations", "--case", "plain/one-call", "--jobs", "2")
    words = ["-m", "loopcheck", "run", "--exec", agent(), "--exec-next", lingers, *cases]
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.DEVNULL) as run:
        until(notes.exists)
        run.send_signal(stop)
    assert run.returncode == (130 if stop == signal.SIGINT else -stop)
    assert_nothing_is_left(notes)


def test_paths_begin_where_the_user_is_and_subcommands_stay(tmp_path):
    for name in ("agent.py", "run"):
        (tmp_path / name).touch()
    line = command_line("A={model} python agent.py run --file=./run @agent.py . b.txt", tmp_path)
    script, run = tmp_path / "agent.py", tmp_path / "run"
    assert line.words == ["python", str(script), "run", f"--file={run}", f"@{script}", ".", "b.txt"]
    assert line.variables == {"A": "{model}"}
    module = command_line("python3 -m app", tmp_path).variables["PYTHONPATH"]
    assert module.split(os.pathsep)[0] == str(tmp_path)


def test_a_word_that_names_a_config_leads_to_the_one_that_is_filled_in(tmp_path):
    (tmp_path / "a.json").touch()
    (tmp_path / "etc").mkdir()
    places = ["a.json", "etc/b.json", "~/.app/c.json"]
    line = command_line("C=./a.json agent a.json --in=./etc ~/.app/c.json", tmp_path, places)
    assert line.words == ["agent", "a.json", "--in=./etc", "{home}/.app/c.json"]
    assert line.variables == {"C": "./a.json"}


def test_a_program_still_finds_its_modules(tmp_path, monkeypatch):
    line = command_line("PYTHONPATH=src:{home} python -X utf8 -m app", tmp_path)
    assert line.variables == {"PYTHONPATH": f"{tmp_path}:{tmp_path}/src:{{home}}"}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NODE_PATH", "lib")
    assert variables_for("node", "", {"home": ""})["NODE_PATH"] == f"{tmp_path}/lib"


def test_a_json_string_suits_toml_and_yaml_too():
    text = '😀 é "a" \\ \n\x7f\x85\u2028\ufeff'
    quoted = filled("{prompt:json}", {"prompt": text})
    read = json.loads(quoted), tomllib.loads(f"a = {quoted}")["a"], yaml.safe_load(quoted)
    assert read == (text, text, text)


def test_a_value_is_filled_in_once():
    values = {"prompt": '{model} "\\1"', "model": "m"}
    assert filled("{prompt}|{prompt:json}|{other}", values) == (
        '{model} "\\1"|"{model} \\"\\\\1\\""|{other}'
    )


@pytest.mark.parametrize("place", ["/etc/app.json", "../app.json", "~/../app.json"])
def test_a_config_file_stays_in_the_workspace(agent, place):
    with pytest.raises(LoopcheckError, match="a config file goes in the program's working folder"):
        loopcheck.run("plain/one-call", Program(agent(), files={place: ""}))


@pytest.mark.parametrize("name", recipe_names())
def test_each_recipe_gives_the_prompt_the_tools_and_a_way_to_resume(name, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name, path: name)
    program = Program.recipe(name)
    given = Launcher(program).placeholders
    assert ("{prompt}" in program.exec, "{prompt}" in program.exec_next) == (True, True)
    assert given & {"mcp_url", "mcp_command"}
    pinned = Program.recipe(f"{name}@9.1")
    assert (pinned.install.version, pinned.pinned, program.pinned) == ("9.1", True, False)


def test_a_recipe_file_and_the_settings_find_their_files_from_anywhere(
    agent, cli, tmp_path, monkeypatch
):
    (tmp_path / "start.sh").write_text(f"""exec {agent().replace("{prompt}", '"$1"')}""")
    (tmp_path / "mine.yaml").write_text("exec: sh start.sh {prompt}\n")
    (tmp_path / "pyproject.toml").write_text('[tool.loopcheck]\nprogram = "mine.yaml"\n')
    (tmp_path / "deeper").mkdir()
    monkeypatch.chdir(tmp_path / "deeper")
    assert cli("run", "--case", "plain/no-call", "--json", "r.json").exit_code == 0
    assert json.loads(Path("r.json").read_text())["subject"] == "mine"
    repeated = load_settings(Path.cwd()).overridden_by({"program": "mine.yaml"})
    assert loop_of(repeated).folder == str(tmp_path)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--program", "opencod"], "opencode"),
        (["--program", "bad.yaml"], "bad.yaml: unknown key"),
        (["--program", "llm@latest"], "is no version"),
        (["--exec", "a", "--loop", "b"], "not both"),
        (["--exec", ""], "`exec` is empty"),
        (["--exec-next", "a"], "goes with `exec` or `program`"),
        (["--exec", "a", "--config", "x=absent.json"], "absent.json: No such file"),
    ],
)
def test_wrong_usage_is_named(cli, tmp_path, words, message):
    (tmp_path / "bad.yaml").write_text("exec: a\nexec_next: b\n")
    result = cli("run", "--case", "plain/no-call", *words)
    assert (result.exit_code, message in result.output) == (2, True), result.output


def test_a_program_is_fetched_once_and_a_failure_is_tried_again(tmp_path, monkeypatch):
    (npm := tmp_path / "npm").write_text(
        f'#!/bin/sh\necho "$@" >> {tmp_path}/log\n[ -e {tmp_path}/up ]'
    )
    npm.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    install = Install("npm", "@some/agent", "1.2")
    with pytest.raises(LoopcheckError, match=r"cannot install @some/agent 1\.2 from npm"):
        installed(install)
    (tmp_path / "up").touch()
    assert (
        installed(install)
        == installed(install)
        == tmp_path / "loopcheck/some-agent-1.2/node_modules/.bin"
    )
    assert (tmp_path / "log").read_text().count("@some/agent@1.2") == 2
