"""Equal changes to many snapshots read as one, and a rare one does not hide among them."""

import shutil
import subprocess

import pytest
from click.testing import CliRunner

from loopcheck.cli import main
from loopcheck.report.snapshot_changes import changes_in


def snapshot(number, word="concise", result=None, more=""):
    return (
        f"# loopcheck snapshot 1\ncase/{number} [openai-chat]\nverdict: pass\nrequest 1:\n{more}"
        f'  system    "Be {word} about topic {number}."\n'
        f'  tool      result call01001 "{result or f"answer{number}"}"\n'
    )


def summary(new):
    versions = {f"s{n:02}": (snapshot(n), new(n)) for n in range(50)}
    return [line for line in changes_in(versions) if line]


def test_one_word_among_different_neighbours_is_one_change():
    assert summary(lambda n: snapshot(n, "brief")) == [
        "1 change in 50 snapshots",
        "Seen 50 times, as in s00:",
        '  system "Be [-concise-]{+brief+} about topic 0."',
    ]


def test_a_rare_change_stands_out_beside_the_common_one():
    lines = summary(lambda n: snapshot(n, "brief", more="  max tokens = 5\n" * (n == 7)))
    assert lines[1] == "Seen 50 times, as in s00:"
    assert lines[3:] == ["Rarer, seen once, in s07:", "  {+max tokens = 5+}"]


def test_exceptions_in_the_same_place_do_not_hide_behind_the_rule():
    lines = summary(lambda n: snapshot(n, {3: "rude", 4: "long", 5: "vague"}.get(n, "brief")))
    assert lines[:2] == ["4 changes in 50 snapshots", "Seen 47 times, as in s00:"]


def test_an_edit_that_holds_each_cases_own_value_is_one_change():
    lines = summary(lambda n: snapshot(n, result="lost" if n == 9 else "ok"))
    assert lines[:2] == ["2 changes in 50 snapshots", "Seen 49 times, as in s00:"]
    assert lines[-1] == '  tool result call01001 "[-answer9-]{+lost+}"'


def test_edits_that_always_come_together_are_one_change():
    lines = summary(lambda n: snapshot(n, "brief", more="  stream = false\n"))
    assert (lines[0], len(lines)) == ("1 change in 50 snapshots", 4)


def write(folder, numbers, word):
    folder.mkdir(exist_ok=True)
    (folder / "theirs.snap").write_text(f"Another tool's, {word}")
    for number in numbers:
        (folder / f"t[é {number}].snap").write_text(snapshot(number, word))


def review(*words):
    done = CliRunner().invoke(main, ["snapshots", *map(str, words)])
    return done.exit_code, done.output


def test_two_folders_are_compared(tmp_path):
    write(tmp_path / "old", range(5), "concise")
    write(tmp_path / "new", range(1, 6), "brief")
    status, output = review(tmp_path / "old", tmp_path / "new")
    assert (status, output.splitlines()[0]) == (1, "1 change in 4 snapshots")
    assert "1 snapshot added: t[é 5].snap" in output
    assert "1 snapshot removed: t[é 0].snap" in output
    assert review(tmp_path / "old", tmp_path / "old") == (0, "No change in 5 snapshots\n")


def test_folders_without_snapshots_do_not_pass_for_unchanged(tmp_path):
    assert review(tmp_path, tmp_path)[0] == 2


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_folder_is_compared_with_a_revision(tmp_path):
    write(folder := tmp_path / "snapshots", range(4), "concise")
    for words in ("init", "add .", "-c user.name=a -c user.email=a@example.com commit -m old"):
        subprocess.run(["git", *words.split()], cwd=tmp_path, check=True, capture_output=True)
    write(folder, range(5), "brief")
    status, output = review("--since", "HEAD", folder)
    assert (status, output.splitlines()[0]) == (1, "1 change in 4 snapshots")
    assert "1 snapshot added" in output
    assert review("--since", "nowhere", folder)[0] == 2
