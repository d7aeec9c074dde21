"""What `loopcheck run` holds a loop to, and what `--write-baseline` must leave whole."""

import subprocess
import sys
from pathlib import Path

import pytest

from loopcheck.runner.baseline import load_baseline
from loopcheck.runner.ownership import owners
from support.playing import ENVIRONMENT, LOOPCHECK, PATIENCE

KNOWN = Path("known.yaml")
RUN = ("run", "cases", "--baseline", KNOWN)
LOOPS = """
import loopcheck
from support.small_loop import small_loop

def twice(task):
    return small_loop(task, runs=2)

def other(task):
    return small_loop(task)
"""


@pytest.fixture
def run(cli):
    Path("pyproject.toml").touch()
    Path("owned_loops.py").write_text(LOOPS)
    Path("cases").mkdir()
    for name in "abcd":
        turns = "turns: [{calls: [{name: f}]}, {say: Done.}]"
        Path(f"cases/{name}.yaml").write_text(f"loopcheck: 1\n{turns}\n")
    yield lambda *more: cli(*RUN, "--in-process", *more)
    sys.modules.pop("owned_loops", None)


@pytest.mark.parametrize("loop", [(), ("--loop", "owned_loops:other")])
def test_another_loop_does_not_rewrite_a_baseline(run, loop):
    assert run("--loop", "owned_loops:twice", "--write-baseline").exit_code == 0
    written = KNOWN.read_bytes()
    refused = run(*loop, "--write-baseline")
    assert (refused.exit_code, KNOWN.read_bytes()) == (2, written)
    assert "belongs to owned_loops:twice" in refused.output


def test_a_rewrite_that_changes_nothing_leaves_the_file_as_it_is(run):
    run("--loop", "owned_loops:twice", "--write-baseline")
    KNOWN.write_text(edited := KNOWN.read_text() + "# mine\n")
    assert run("--loop", "owned_loops:twice", "--write-baseline").exit_code == 0
    assert KNOWN.read_text() == edited


def test_a_loop_may_be_spelt_another_way(run):
    run("--loop", "owned_loops:twice", "--write-baseline")
    assert run("--loop", "./owned_loops.py:twice", "--write-baseline").exit_code == 0
    assert load_baseline(KNOWN).loops == ("owned_loops:twice",)


def test_a_commands_name_holds_no_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := "q8Zr2LmX0vT5bN7cK1dF9gH3")
    (name,) = owners(KNOWN, None, [f"KEY={key} /usr/bin/node loop.mjs --key {key}"], named=True)
    assert (name.startswith("node loop.mjs --key"), key in name) == (True, False)


def test_a_baseline_that_names_no_loop_is_kept_from_the_reference_loop(run):
    released = (Path(__file__).parents[1] / "released/1/baseline.yaml").read_bytes()
    KNOWN.write_bytes(released)
    assert (run("--write-baseline").exit_code, KNOWN.read_bytes()) == (2, released)
    assert run("--loop", "owned_loops:twice", "--write-baseline").exit_code == 0
    assert load_baseline(KNOWN).loops == ("owned_loops:twice",)


@pytest.mark.parametrize("change", ["a capability", "a dialect"])
def test_a_case_that_is_no_longer_judged_fails_the_run(run, change):
    Path("cases/a.yaml").write_text("loopcheck: 1\nneeds: [history]\nturns: [{say: Hi.}]\n")
    loop = ("--loop", "owned_loops:other")
    if change == "a capability":
        Path("owned_loops.py").write_text(f"{LOOPS}\nloopcheck.loop(supports=['history'])(other)")
        run(*loop, "--write-baseline")
        del sys.modules["owned_loops"].other.__loopcheck__
    else:
        run(*loop, "--write-baseline")
        KNOWN.write_text(KNOWN.read_text().replace("[openai-chat]", "[openai-chat, gemini]"))
    fallen = run(*loop)
    assert (fallen.exit_code, "no longer judged" in fallen.output) == (1, True)
    assert run(*loop, "--write-baseline").exit_code == run(*loop).exit_code == 0


def test_shards_that_write_at_once_keep_each_others_entries(run):
    write = [*LOOPCHECK, *RUN, "--loop", "owned_loops:twice", "--in-process", "--write-baseline"]
    # Neither writes before both have read.
    Path("owned_loops.py").write_text(
        f"{LOOPS}\nimport os, pathlib, time\npathlib.Path(f'{{os.getpid()}}.up').touch()\n"
        "for _ in range(6000):\n"
        "    time.sleep(0.01 * (len(list(pathlib.Path().glob('*.up'))) < 2))\n"
    )
    shards = [subprocess.Popen([*write, "--shard", f"{n}/2"], env=ENVIRONMENT) for n in (1, 2)]
    assert [shard.wait(PATIENCE) for shard in shards] == [0, 0]
    assert [entry.id for entry in load_baseline(KNOWN).known] == list("abcd")
    assert run("--loop", "owned_loops:twice", "--write-baseline", "--shard", "1/2").exit_code == 0
    assert len(load_baseline(KNOWN).known) == 4
