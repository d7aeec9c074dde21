"""What goes wrong around a run gets one line, and costs no result."""

import errno
import json
import os
import signal
from pathlib import Path
from xml.etree import ElementTree

import pytest

import loopcheck
from loopcheck.cassette.load import load_cassette
from loopcheck.cassette.save import save_cassette
from loopcheck.runner.pool import jobs_for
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


@pytest.mark.parametrize(
    ("loop", "cases", "jobs"),
    [("reference", 99, 1), ("langchain", 100, 2), ("reference", 2000, 3), ("app:loop", 2000, 1)],
)
def test_only_a_large_run_of_a_shipped_loop_gets_more_jobs_by_default(loop, cases, jobs):
    assert jobs_for(loop, cases) == jobs


@pytest.mark.parametrize(
    "words",
    [
        ("a.yaml", "--json=a.yaml"),
        (".", "--junit=./a.yaml"),
        ("a.yaml", "--baseline=.known.yaml", "--json=.known.yaml"),
        ("a.yaml", "--json=out", "--junit=out"),
    ],
)
def test_a_report_replaces_no_file_that_the_run_uses(cli, words):
    Path(".known.yaml").write_text("baseline: 1\ncatalogue: 1\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = cli("run", *words)
    assert (run.exit_code, "write the report elsewhere" in run.output) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_report_may_lie_among_the_cases(cli):
    for _ in range(2):
        assert cli("run", ".", "--in-process", "--dialect=gemini", "--json=out.json").exit_code == 0


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"dialect": ["gemini"]}, "did you mean 'gemini'"),
        ({"dialect": 5}, "unknown dialect"),
        ({"time_scale": -1}, "time scale"),
        ({"time_scale": float("nan")}, "time scale"),
    ],
)
def test_a_wrong_keyword_is_not_blamed_on_the_loop(keywords, message):
    with pytest.raises(loopcheck.LoopcheckError, match=message):
        loopcheck.run("a.yaml", loopcheck.InProcess("reference"), **keywords)


def test_a_private_file_stays_private_when_it_is_replaced():
    Path("a.yaml").chmod(0o600)
    save_cassette(load_cassette("a.yaml"), "a.yaml")
    assert Path("a.yaml").stat().st_mode & 0o777 == 0o600
