from importlib import import_module
from pathlib import Path

import pytest
import syrupy

from support import small_loop

# pytester forgets the modules that a test imports, so a second test would load them anew.
for module in (
    "subjects.adapters.reference",
    "cli.run",
    "plugin.collection",
    "plugin.conclusion",
    "plugin.snapshot_review",
    "report.snapshot_changes",
):
    import_module(f"loopcheck.{module}")
import_module("xdist.dsession")

CASES = {
    "calls/one": "turns: [{calls: [{name: f, arguments: {x: 1}}]}, {say: Done.}]",
    "calls/two": "tier: field\nturns: [{calls: [{name: f}, {name: g}]}, {say: Done.}]",
    "text/plain": "turns: [{say: Hello.}]",
    "text/gemini": "dialects: [gemini]\nturns: [{say: Hello.}]",
}


class Project:
    """A user's project with four cases of its own, and `small_loop` to import."""

    def __init__(self, pytester):
        self.pytester = pytester
        self.path = pytester.path
        self.settings()
        self.write("small_loop.py", Path(small_loop.__file__).read_text())
        for name, text in CASES.items():
            self.write(f"cases/{name}.yaml", f"loopcheck: 1\n{text}\n")

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text)

    def settings(self, more=""):
        table = f'[tool.loopcheck]\ncatalogue = false\ncassettes = ["cases"]\n{more}'
        self.write("pyproject.toml", f"[tool.pytest.ini_options]\n{table}")

    def tests(self, body):
        self.write("test_it.py", f"import loopcheck, pytest\nfrom small_loop import *\n{body}\n")

    def checks(self, switches=""):
        self.tests(
            "def test_it(loopcheck_case):\n"
            f"    loopcheck_case.check(lambda task: small_loop(task, {switches}))"
        )

    def run(self, *options):
        """In this process, and with only the plugins that loopcheck needs, to be quick."""
        plugins = ("-p", "loopcheck.plugin", "-p", "syrupy", "-p", "xdist.plugin")
        return self.pytester.runpytest_inprocess(*plugins, *options)

    def ids(self, *options):
        lines = self.run("--collect-only", "-q", *options).outlines
        return sorted(line.partition("[")[2][:-1] for line in lines if "::" in line)


@pytest.fixture
def project(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    for name in ("WORKER", "WORKER_COUNT", "TESTRUNUID"):
        monkeypatch.delenv(f"PYTEST_XDIST_{name}", raising=False)
    # An inner run takes over syrupy's global session, which the outer run still needs.
    monkeypatch.setattr(syrupy, "_syrupy", syrupy._syrupy)
    return Project(pytester)
