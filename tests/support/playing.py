"""Short ways to write a cassette in a test, and to play it."""

import json
import os
import subprocess
import sys
import textwrap
import threading
from contextlib import closing
from pathlib import Path

from loopcheck.cassette.load import parse_cassette
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for

LOOPCHECK = [sys.executable, "-m", "loopcheck"]
# So that a child process can import `support`, and still finds the loopcheck under test.
_PATHS = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")]
ENVIRONMENT = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, _PATHS))}
PATIENCE = 120

ONE_CALL = """
    turns:
      - {say: Let me look., calls: [{name: get_weather, arguments: {city: Paris}}]}
      - say: It is sunny.
"""


def cassette(text):
    return parse_cassette("loopcheck: 1\n" + textwrap.dedent(text), "inline")


def play(text, loop="reference", dialect="openai-chat", **options):
    with closing(subject_for(loop, in_process=True)) as subject:
        return run_case(cassette(text), dialect, subject, PlayOptions(**{"grace": 20, **options}))


def loopcheck(*arguments, cwd, **variables):
    return subprocess.run(
        [*LOOPCHECK, *map(str, arguments)],
        cwd=cwd,
        env={**ENVIRONMENT, **variables},
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def first_json(text):
    """Before click 8.2, its test runner puts standard error into the same text."""
    return json.JSONDecoder().raw_decode(text)[0]


def first_line(process):
    """What `process` prints first. One that stays silent is killed, so that no test hangs."""
    watchdog = threading.Timer(PATIENCE, process.kill)
    watchdog.start()
    try:
        line = process.stdout.readline()
    finally:
        watchdog.cancel()
    assert line, "the process printed nothing"
    return line.strip()
