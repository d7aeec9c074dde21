import pytest


@pytest.fixture
def cli(cli, tmp_path):
    """The folder is a project, so that no settings come from above it."""
    (tmp_path / "pyproject.toml").touch()
    return cli
