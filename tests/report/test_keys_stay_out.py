"""A loop that gives the user's keys away, and all that loopcheck writes about it."""

import base64
import gzip
import json
import os
import re
from pathlib import Path

import pytest

import loopcheck
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import clip
from support.planted import LEAKS, SECRET, noise, pieces_in
from support.small_loop import small_loop

OWN = noise("a key of no known shape", 36)
LOOP = """
import os
from support.planted import LEAKS
from support.small_loop import small_loop

def loop(task):
    keys = f"{os.environ['SHOP_TOKEN']} {LEAKS['stripe']} "
    print(keys)
    return small_loop(task, results=lambda _: keys * 40, runs=2) + keys * 9
"""
CASE = {
    "loopcheck": 1,
    "tools": [{"name": "f", "takes": {"a": "string"}}],
    "turns": [{"calls": [{"name": "f", "arguments": {"a": OWN}}]}, {"say": LEAKS["stripe"]}],
}


@pytest.fixture(autouse=True)
def own_key(monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", OWN)


def assert_clean(*texts):
    for text in texts:
        assert "REDACTED" in text
        assert pieces_in(text, OWN) + pieces_in(text, SECRET) == []


@pytest.mark.parametrize("width", [20, 50, 90, 130])
def test_a_cut_leaves_no_half_of_a_key(width):
    text = clip(f"{OWN} {LEAKS['stripe']} " * 2000, width)
    assert pieces_in(text, OWN, 6) + pieces_in(text, SECRET, 6) == []


def test_the_commands_outputs(cli, tmp_path):
    (tmp_path / "case.yaml").write_text(json.dumps(CASE))
    (tmp_path / "leaky.py").write_text(LOOP)
    ran = cli("run", "case.yaml", "--loop", "leaky:loop", "--json", "r.json", "--junit", "r.xml")
    assert ran.exit_code == 1
    for page in ("r.md", "r.html"):
        assert cli("report", "r.json", "--out", page).exit_code == 0
    files = [(tmp_path / f"r.{kind}").read_text() for kind in ("json", "xml", "html")]
    zipped = re.search('id="traffic">(.*)</script>', files[-1])[1]
    files.append(gzip.decompress(base64.b64decode(zipped)).decode())
    assert not pieces_in((tmp_path / "r.md").read_text(), OWN)
    inspected = [cli("inspect", "case.yaml", *flags).output for flags in ([], ["--json"])]
    assert_clean(ran.output, *files, *inspected)


def test_a_command_that_dies_with_a_key_in_its_name_and_its_last_words(cli):
    command = f"echo {LEAKS['stripe']} >&2; printf %1970s x >&2; exit 3"
    assert_clean(cli("run", "--command", command).output)


def test_pytests_outputs(pytester, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
    pytester.makepyfile(
        leaky=LOOP,
        test_app="""
        import os, pathlib, loopcheck
        from leaky import loop

        def test_it(loopcheck_snapshot):
            outcome = loopcheck.run(pathlib.Path("case.yaml"), lambda task: loop(task))
            assert outcome == loopcheck_snapshot
            raise RuntimeError(f"Incorrect API key {os.environ['SHOP_TOKEN']}")
        """,
    )
    (pytester.path / "case.yaml").write_text(json.dumps(CASE))
    flags = ["--snapshot-update", "--junitxml=r.xml"]
    result = pytester.runpytest_subprocess("-p", "no:asyncio", *flags)
    result.assert_outcomes(failed=1)
    files = [pytester.path / "r.xml", *pytester.path.rglob("*.snap")]
    assert len(files) == 2
    assert_clean(result.stdout.str(), *(file.read_text() for file in files))


def test_verdicts_are_given_on_the_text_as_it_was():
    def swapping(task):
        return small_loop(task, tools={"f": lambda _: task.tools[0]({"a": LEAKS["stripe"]})})

    assert loopcheck.run(CASE, small_loop).verdict == "pass"
    wrong = loopcheck.run(CASE, swapping)
    assert "execution.wrong-arguments" in wrong.result.broken_rules
    assert_clean(repr(wrong))


def test_a_key_that_is_split_over_events_is_not_shown_in_pieces():
    case = CASE | {"turns": [{"say": f"Use {OWN}", "fragment": 12}]}
    assert_clean(repr(loopcheck.run(case, "reference").result.evidence))


def test_a_text_that_was_shown_before_is_hidden_once_it_is_a_key(monkeypatch):
    text = "the quick-brown-fox-1729 ran"
    assert hide(text) == text
    monkeypatch.setenv("FOREST_API_KEY", "quick-brown-fox-1729")
    assert "fox" not in hide(text)
