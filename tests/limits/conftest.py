import pytest
from click.testing import CliRunner

from loopcheck.cli import main


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty project. What would be a traceback is raised."""
    (tmp_path / "pyproject.toml").touch()
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
