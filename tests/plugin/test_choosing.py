"""Under pytest too, a server's own cases need its profile, and cases can be excluded."""

import pytest

from loopcheck.cassette.catalogue import CATALOGUE, file_of
from loopcheck.runner import cases

PLAIN, MISTRAL = "plain/one-call", "profile/mistral/own-ids"
TEST = "def test_it(loopcheck_case, loopcheck_snapshot):\n"
PINNED = TEST + "    assert loopcheck_case.run(lambda task: small_loop(task)) == loopcheck_snapshot"


@pytest.fixture
def project(project, monkeypatch):
    """With two cases of the catalogue, and none of its own."""
    monkeypatch.setattr(cases, "_files_in", {CATALOGUE: [file_of(PLAIN), file_of(MISTRAL)]}.get)
    project.write("pyproject.toml", "[tool.pytest.ini_options]")
    project.tests(PINNED)
    return project


@pytest.mark.parametrize(
    ("marker", "options", "ids"),
    [
        ("", ["--loopcheck-profile=groq"], [PLAIN]),
        ("profile='mistral'", [], [PLAIN, MISTRAL]),
        ("profile='all', exclude='plain'", [], [MISTRAL]),
        (f"groups='{MISTRAL}'", [], [MISTRAL]),
        ("", [f"test_it.py::test_it[{MISTRAL}]"], [MISTRAL]),
    ],
)
def test_the_marker_and_the_options_choose(project, marker, options, ids):
    project.tests(f"@pytest.mark.loopcheck({marker})\n{PINNED}")
    assert project.ids(*options) == ids


def test_a_case_that_is_left_out_keeps_its_snapshot(project):
    project.run("--loopcheck-profile=all", "--snapshot-update").assert_outcomes(passed=2)
    default = project.run("--snapshot-update", "--loopcheck-exclude=plian")
    default.assert_outcomes(passed=1, deselected=1)
    default.stdout.fnmatch_lines(['*"plian" does nothing*', "Left out 1 case*-profile mistral or*"])
    project.write("pyproject.toml", '[tool.loopcheck]\nprofile = "all"\nexclude = ["plain"]')
    project.run("--snapshot-update").assert_outcomes(passed=1, deselected=1)
    assert len(list(project.path.rglob("*.snap"))) == 2


def test_a_marker_that_leaves_no_case_says_why(project):
    project.tests(f"@pytest.mark.loopcheck(groups='profile')\n{PINNED}")
    project.run().stdout.fnmatch_lines(["*no case fits test_it. Left out 1 case*"])
