"""The commands do not pass, or stay silent, where the user has asked for something else."""

import json

import pytest
from click.testing import CliRunner

from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.cli import main
from loopcheck.data import limits
from loopcheck.runner.baseline import load_baseline
from loopcheck.runner.cases import find_cases
from support.playing import loopcheck

CHUNK = {"choices": [{"index": 0, "delta": {"content": "Hi."}, "finish_reason": "stop"}]}
STREAM = f"data: {json.dumps(CHUNK)}\n\ndata: [DONE]\n\n"
ONE_DIALECT = ("--dialect", "openai-chat")


@pytest.fixture
def project(tmp_path):
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases/hello.yaml").write_text("loopcheck: 1\nturns: [{say: Hello.}]\n")
    return tmp_path


def test_a_folders_recordings_are_played_whatever_their_suffix(project):
    files = {"a.txt": STREAM, "notes.txt": "To do.", "hello.log": STREAM, "README.md": STREAM}
    for name, text in files.items():
        (project / "cases" / name).write_text(text)
    assert [entry.id for entry in find_cases([project / "cases"])] == ["hello", "a"]
    run = loopcheck("run", "cases", *ONE_DIALECT, cwd=project)
    assert (run.returncode, run.stdout.strip()) == (0, "2 cases: 2 pass")
    assert "no further case: cases/hello.log, cases/notes.txt\n" in run.stderr


@pytest.mark.parametrize(("flags", "says_so"), [((), True), (("--loop", "reference"), False)])
def test_a_run_says_when_no_loop_was_named(project, flags, says_so):
    run = loopcheck("run", "cases", *ONE_DIALECT, *flags, cwd=project)
    assert run.returncode == 0
    assert ("Playing into the reference loop" in run.stderr) == says_so


@pytest.mark.parametrize(
    ("flags", "catalogue"),
    [((), CATALOGUE_VERSION), (("--tier", "spec"), 1), (("--group", "hello"), 1), (ONE_DIALECT, 1)],
)
def test_only_a_whole_run_moves_a_baseline_to_the_newer_catalogue(project, flags, catalogue):
    settings = '[tool.loopcheck]\ncatalogue = false\ncassettes = ["cases"]\nbaseline = "b.yaml"'
    (project / "pyproject.toml").write_text(settings)
    (project / "b.yaml").write_text("baseline: 1\ncatalogue: 1\nloop: reference\n")
    assert loopcheck("run", "--write-baseline", *flags, cwd=project).returncode == 0
    assert load_baseline(project / "b.yaml").catalogue == catalogue


def test_a_run_that_updates_the_baseline_does_not_advise_updating_it(project):
    entry = "{id: hello, dialect: openai-chat, profile: default, rules: [text.cut]}"
    (project / "b.yaml").write_text(
        f"baseline: 1\ncatalogue: 1\nloop: reference\nknown: [{entry}]\n"
    )
    command = ("run", "cases", *ONE_DIALECT, "--baseline", "b.yaml")
    assert "update the baseline" in loopcheck(*command, cwd=project).stdout
    written = loopcheck(*command, "--write-baseline", cwd=project)
    assert (written.returncode, "update the baseline" in written.stdout) == (0, False)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--quirk", "args-follow-name", *ONE_DIALECT), "it exists only in gemini"),
        (("--quirk", "gzip", "--tier", "spec"), "its tier is field"),
        (("--quirk", "gzip", "--without", "gzip"), "it is also left out"),
        (("--quirk", "crlf", "--loop", "support.small_loop:small_loop"), "a loop that streams"),
    ],
)
def test_fuzz_names_a_quirk_that_it_could_never_use(project, flags, cause):
    run = loopcheck("fuzz", "--examples", 3, *flags, cwd=project)
    assert run.returncode == 0
    assert cause in run.stderr


def test_inspect_and_export_take_a_case_of_the_catalogue(project):
    assert loopcheck("inspect", "plain/one-call", cwd=project).stdout.count("  call  ") == 1
    assert loopcheck("export", "plain/one-call", "--out", "v.yaml", cwd=project).returncode == 0
    assert (project / "v.yaml").read_text().startswith("interactions:")


def test_import_writes_no_cassette_that_it_could_not_read_back(tmp_path, monkeypatch):
    (tmp_path / "a.sse").write_text(STREAM)
    monkeypatch.setattr(limits, "FILE_BYTES", len(STREAM))
    run = CliRunner().invoke(main, ["import", str(tmp_path / "a.sse"), "--out", str(tmp_path)])
    assert run.exit_code == 2
    assert "a.sse: as a cassette, it is larger than the limit" in run.output
    assert not (tmp_path / "a.yaml").exists()
