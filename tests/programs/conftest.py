import shlex
import sys
from pathlib import Path

import pytest

AGENT = Path(__file__).parents[1] / "support" / "agent.py"


@pytest.fixture(scope="session")
def python():
    """The start of a command line, for an interpreter that starts quickly."""
    return shlex.join([sys.executable, "-I", "-S"])


@pytest.fixture(scope="session")
def agent(python):
    """The command line of the test program, with these habits."""
    return lambda *habits: f"{python} {shlex.quote(str(AGENT))} {{prompt}} {' '.join(habits)}"
