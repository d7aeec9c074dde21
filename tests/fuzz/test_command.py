"""`loopcheck fuzz`, as a user runs it."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from loopcheck.strategies import QUIRKS
from support.playing import loopcheck

BUGGY = ["--loop", "support.broken_loops:TrustsFinishReason_loop"]
ITS_CAUSE = ["--quirk", "finish-stop-with-calls", "--tier", "field", "--shrink-seconds", "600"]
BRIEFLY = ["--examples", "5", "--seed", "1", "--time-scale", "10"]
ROOT = Path(__file__).parents[2]


@pytest.fixture
def fuzz(cli):
    return lambda *words: cli("fuzz", "--in-process", *BRIEFLY, *words)


def test_a_failure_becomes_a_cassette_that_run_replays(tmp_path):
    flags = [*BUGGY, *ITS_CAUSE, *BRIEFLY, "--out", "found", "--json", "report.json"]
    done = loopcheck("fuzz", *flags, cwd=tmp_path)
    assert done.returncode == 1, done.stderr
    assert sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")) == [
        "found",
        "found/execution-lost-finish-stop-with-calls-openai-chat.yaml",
        "report.json",
    ]
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["notes"]["quirks"] == {"finish-stop-with-calls": {"fail": 5}}
    [result] = report["results"]
    assert result["repeat"] in done.stdout
    again = loopcheck(*shlex.split(result["repeat"])[1:], cwd=tmp_path)
    assert again.returncode == 1
    assert "execution.lost" in again.stdout


def test_a_command_is_fuzzed_too(tmp_path):
    command = shlex.join([sys.executable, str(ROOT / "tests/support/command_loop.py")])
    done = loopcheck("fuzz", "--command", command, "--quirk", "crlf", *BRIEFLY, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "5 cases from seed 1: 5 pass; 0 distinct failures" in done.stdout


def test_a_sound_loop_leaves_nothing_behind(fuzz, tmp_path):
    done = fuzz("--quirk", "gzip", "--tier", "field")
    assert done.exit_code == 0
    assert ["gzip", "field", "5", "5", "-", "-", "-"] in map(str.split, done.output.splitlines())
    assert not list(tmp_path.iterdir())


def test_an_ignored_rule_does_not_fail_the_run(fuzz):
    done = fuzz(*BUGGY, *ITS_CAUSE, "--ignore", "execution.lost")
    assert done.exit_code == 0
    assert "5 fail (5 ignored)" in done.output


def test_an_earlier_find_is_not_overwritten(fuzz, tmp_path):
    earlier = tmp_path / "execution-lost-finish-stop-with-calls-openai-chat.yaml"
    earlier.write_text("edited by hand")
    for _ in range(2):
        assert fuzz(*BUGGY, *ITS_CAUSE, "--out", ".").exit_code == 1
    assert earlier.read_text() == "edited by hand"
    assert len(list(tmp_path.iterdir())) == 2


def test_an_adapter_that_crashes_is_explained_once(fuzz, tmp_path):
    (tmp_path / "crashes_at_once.py").write_text("def loop(task):\n    raise KeyError('key')\n")
    done = fuzz("--loop", "crashes_at_once:loop", "--json", "report.json")
    assert done.exit_code == 1
    [result] = json.loads((tmp_path / "report.json").read_text())["results"]
    assert (result["id"], result["verdict"]) == ("first-contact", "error")


def test_an_interrupt_stops_the_run_even_where_python_drops_it(fuzz, tmp_path):
    (tmp_path / "gets_interrupted.py").write_text(
        "from support.careful_loop import careful\n"
        "class Dropped:\n"
        "    def __del__(self): raise KeyboardInterrupt\n"
        "def loop(task):\n"
        "    Dropped()\n"
        "    return careful(task)\n"
    )
    done = fuzz("--loop", "gets_interrupted:loop", "--json", "report.json")
    assert done.exit_code == 130
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["finished"], sum(report["notes"]["cases"].values())) == (False, 1)


def test_nothing_judged_is_no_success(fuzz):
    done = fuzz(*BUGGY, "--dialect", "gemini")
    assert done.exit_code == 1
    assert "the loop speaks openai-chat" in done.output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--without", "endles"], "did you mean 'endless'"),
        (["--quirk", "server-tool"], "no quirk makes the fault server-tool"),
        (["--tier", "policy"], "spec, field, hostile"),
        (["--ignore", "execution.lots"], "did you mean 'execution.lost'"),
        (["--seconds", "nan"], "--seconds"),
    ],
)
def test_wrong_usage(fuzz, flags, cause):
    done = fuzz(*flags)
    assert done.exit_code == 2
    assert cause in done.output


def test_every_quirk_is_listed_with_its_fault(fuzz):
    listed = [line.split()[:3] for line in fuzz("--list-quirks").output.splitlines()]
    assert listed == [[quirk.name, quirk.tier, quirk.fault] for quirk in QUIRKS.values()]


def test_a_fault_stands_for_its_quirks(fuzz, tmp_path):
    done = fuzz("--quirk", "line-ends", "--quirk", "gzip", "--without", "gzip", "--json", "r.json")
    assert done.exit_code == 0
    assert "No case can have the quirk gzip: it is also left out." in done.output
    played = json.loads((tmp_path / "r.json").read_text())["notes"]["quirks"]
    assert played
    assert set(played) <= {"crlf", "cr"}
