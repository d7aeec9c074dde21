"""A dialect is one folder and one line, and a framing is one file. This follows that recipe."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import loopcheck
from loopcheck.cassette.catalogue import CATALOGUE

TOY = Path(__file__).with_name("toy")


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """Runs the command line of a copy of the package, to which the toy dialect was added."""
    root = tmp_path_factory.mktemp("extended")
    package = root / "loopcheck"
    shutil.copytree(Path(loopcheck.__file__).parent, package)
    shutil.copytree(CATALOGUE / "plain", package / "cassettes/plain", dirs_exist_ok=True)

    shutil.copy(TOY / "toy_lines.py", package / "wire/framing")
    (package / "wire/dialects/toy").mkdir()
    shutil.copy(TOY / "dialect.py", package / "wire/dialects/toy/__init__.py")
    names = package / "data/names.py"
    opening = "DIALECT_FOLDERS = {\n"
    names.write_text(names.read_text().replace(opening, f'{opening}    "toy": "toy",\n'))

    def run(*words, status=0):
        command = [sys.executable, "-m", "loopcheck", *map(str, words)]
        environment = {**os.environ, "PYTHONPATH": str(root)}
        done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_plain_cases_play_into_the_reference_loop(extended, tmp_path):
    extended("run", "--dialect", "toy", "--group", "plain", "--json", tmp_path / "run.json")
    results = json.loads((tmp_path / "run.json").read_text())["results"]
    assert len(results) > 20
    assert {(result["dialect"], result["verdict"]) for result in results} == {("toy", "pass")}


def test_a_recording_is_inspected(extended, tmp_path):
    extended("export", "plain/one-call", "--dialect", "toy", "--out", tmp_path / "toy.yaml")
    assert "application/x-ndjson" in (tmp_path / "toy.yaml").read_text()
    shown = extended("inspect", tmp_path / "toy.yaml")
    assert "toy, status 200, streamed, finish: calls" in shown
    assert "2 exchanges, 1 call, 0 errors" in shown


def test_a_raw_capture_is_judged_by_the_stream_rules(extended, tmp_path):
    (tmp_path / "cut.ndjson").write_text('{"toy":1}\n{"toy":1,"text":"It is"}\n')
    assert "stream.cut" in extended("inspect", tmp_path / "cut.ndjson", status=1)


@pytest.mark.parametrize("key", ["text", "thought"])
def test_a_secret_that_is_split_over_deltas_is_removed(extended, tmp_path, key):
    events = [{"toy": 1, key: piece} for piece in ("Use sk-pr", "oj-Zq7Lm2Xw9", "Rt4Vb8Nk3Hd6 now")]
    (tmp_path / "echo.ndjson").write_text("".join(f"{json.dumps(each)}\n" for each in events))
    extended("import", tmp_path / "echo.ndjson", "--out", tmp_path)
    saved = (tmp_path / "echo.yaml").read_text()
    assert "Use REDACTED" in saved
    assert not any(piece in saved for piece in ("Zq7Lm2", "Rt4Vb8"))
