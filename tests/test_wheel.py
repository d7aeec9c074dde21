"""The built wheel, used from a project that has never seen this checkout."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FEW = "--loopcheck-group=order"
UNRELATED = "-p no:anyio -p no:asyncio -p no:hypothesispytest -p no:langsmith_plugin"  # and slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, installed: one of pure Python needs only unpacking."""
    pytest.importorskip("hatchling")
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def python(site, tmp_path):
    """Runs in a scratch project, where the wheel comes before any other loopcheck."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    (tmp_path / "pyproject.toml").write_text("[tool.pytest.ini_options]\n")

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=kept | {"PYTHONPATH": str(site), "PYTEST_ADDOPTS": UNRELATED},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert Path(run("-c", "import loopcheck; print(loopcheck.__file__)")).is_relative_to(site)
    return run


def test_the_command_line_has_the_whole_catalogue(python, site):
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"loopcheck"}
    listed = json.loads(python("-m", "loopcheck", "list", "--json", "--profile", "all"))
    assert len(listed) == len(list((ROOT / "cassettes").rglob("*.yaml")))
    assert " pass" in python("-m", "loopcheck", "run", "--group", "order")


def test_the_readmes_snippet_runs_serially_and_in_parallel(python, tmp_path):
    snippet = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "test_readme.py").write_text(snippet[1], "utf-8")
    serial = python("-m", "pytest", "-q", FEW, "--snapshot-update")
    parallel = python("-m", "pytest", "-q", FEW, "-n", "2")
    (tally,) = re.findall(r".*: \d+ cases: \d+ pass.*", serial)
    assert parallel.count(tally) == 1


def test_the_suites_run_from_the_wheel(python):
    suites = ("loopcheck.suites.test_catalogue", "loopcheck.suites.test_snapshots")
    assert "snapshots passed" in python("-m", "pytest", "-q", "--pyargs", *suites, FEW)
