"""Runs the installers and loopcheck itself, for the scripts in this folder."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from loopcheck.data.errors import LoopcheckError


def run(command: Sequence[str], folder: Path, fine: Sequence[int] = (0,), **variables: str) -> str:
    """What it wrote to standard error. An exit status that is not `fine` is an error."""
    if shutil.which(command[0]) is None:
        raise LoopcheckError(f"{command[0]} is needed in {folder}, but is not installed")
    environment = os.environ | variables
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace"
    )
    if done.returncode not in fine:
        ending = f"exited with status {done.returncode}"
        raise LoopcheckError(f"`{shlex.join(command)}` {ending}\n{done.stderr}".strip())
    return done.stderr
