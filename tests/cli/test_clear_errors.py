"""What goes wrong around a run gets one line, and costs no result."""

import errno
import json
import os
import signal
from pathlib import Path
from xml.etree import ElementTree

import pytest

from loopcheck.runner.stops import Stops

RUN = ("run", "a.yaml", "--in-process", "--dialect=openai-chat")


@pytest.fixture(autouse=True)
def _project(cli):
    Path("pyproject.toml").touch()
    Path("a.yaml").write_text("loopcheck: 1\nturns: [{say: Hello.}]\n")


@pytest.mark.parametrize(
    "words",
    [
        (*RUN, "--junit"),
        (*RUN, "--json"),
        (*RUN, "--write-baseline", "--baseline"),
        ("fuzz", "--out"),
        ("fuzz", "--json"),
    ],
)
def test_a_path_that_cannot_be_written_is_found_before_the_run(cli, words):
    run = cli(*words, "a.yaml/out")
    assert run.exit_code == 2
    (line,) = run.output.splitlines()
    assert line.startswith("Error: cannot write a.yaml/out")


def test_a_full_disk_is_named_and_leaves_the_baseline_whole(cli, monkeypatch):
    write = (*RUN, "--loop=reference", "--baseline=known.yaml", "--write-baseline")
    Path("known.yaml").write_text("baseline: 1\ncatalogue: 1\nloop: reference\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}

    def fill(path, _data):
        path.touch()
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", fill)
    run = cli(*write)
    assert run.exit_code == 2
    assert "Error: cannot write known.yaml: No space left on device" in run.output.splitlines()
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_second_stop_waits_for_the_results_to_be_saved(capfd):
    stops = Stops()
    stops.hold()
    stops.handle(signal.SIGINT, None)
    stops.handle(signal.SIGINT, None)
    assert capfd.readouterr().err == "Already stopping; one moment, to save the results.\n"


def test_a_run_that_did_not_finish_is_no_pass_in_its_reports(cli):
    assert cli(*RUN, "--case=none", "--junit=out.xml", "--json=out.json").exit_code == 2
    assert json.loads(Path("out.json").read_text())["finished"] is False
    assert ElementTree.parse("out.xml").find("testsuite").get("errors") == "1"


def test_in_process_plays_one_case_at_a_time(cli, monkeypatch):
    jobs = []
    monkeypatch.setattr("loopcheck.cli.run.play_all", lambda _, ds, __: jobs.append(len(ds)) or ())
    cli("run", "a.yaml", "--in-process", "--jobs=4")
    assert jobs == [1]
