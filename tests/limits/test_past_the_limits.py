"""Input past each real limit is refused by name, by every command, within 2 GiB of memory."""

import gzip
import json
import subprocess
import sys

import pytest

from loopcheck.data import limits
from support.playing import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")

CAPPED = """
import json, resource, sys
from click.testing import CliRunner
from loopcheck.cli import main

resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
for arguments in json.load(sys.stdin):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    print(json.dumps([result.exit_code, result.output]))
    del result
"""
COMMANDS = {
    "inspect": [],
    "run": [],
    "import": ["--out", "imported"],
    "export": ["--out", "exported.yaml"],
    "serve": [],
    "report": ["--out", "page.html"],
}
ALL = list(COMMANDS)
OF_CASSETTES = ALL[:-1]
GZIP_BOMB = gzip.compress(bytes(16 * limits.MIB)) * 256
LAUGHS = "l0: &l0 [ha]\n" + "".join(
    f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(12)
)
EXPANSION = "expand to is larger than the limit of 256 MiB"
WRITES = "more writes than the limit of 3,000,000"
DEEP = "nested deeper than the limit of 200"


def turn(text, header=""):
    return f"loopcheck: 1\ndialects: [openai-chat]\n{header}\nturns: [{{{text}}}]\n"


def mebibytes(number):
    return f"!repeat [x, {number * limits.MIB}]"


# The file's content, what the answer says, and the commands that are tried. Those bombs that take
# a moment to defuse go through fewer, since all commands read through the same functions.
BOMBS = {
    "sparse": (None, "the file is larger than the limit of 256 MiB", ALL),
    "gzip": (GZIP_BOMB, "unpacked data is larger than the limit of 256 MiB", ["run", "report"]),
    "gzipped-body": (
        b"HTTP/1.1 200 OK\r\ncontent-encoding: gzip\r\n\r\n" + GZIP_BOMB,
        "unpacked data is larger than the limit of 256 MiB",
        ["import"],
    ),
    "aliases": (turn("say: hi", LAUGHS), EXPANSION, OF_CASSETTES),
    "recorded-aliases": (LAUGHS + "interactions: *l12\n", EXPANSION, OF_CASSETTES),
    "repeat": (turn(f"say: {mebibytes(4096)}"), EXPANSION, OF_CASSETTES),
    "event-times": (turn("events: [{data: x, times: 1000000000000}]"), "256 MiB", OF_CASSETTES),
    "event-name-times": (
        turn(f"events: [{{data: x, event: {mebibytes(1)}, times: 100000}}]"),
        "256 MiB",
        OF_CASSETTES,
    ),
    "tiny-events": (turn("events: [{raw: x, times: 20000000}]"), WRITES, OF_CASSETTES),
    "turn-times": (turn("say: hi, times: 1000000000000"), "256 MiB", OF_CASSETTES),
    "fragment": (turn(f"say: {mebibytes(8)}, fragment: 1"), WRITES, OF_CASSETTES),
    "writes": (turn(f"say: {mebibytes(1)}, writes: 1"), WRITES, OF_CASSETTES),
    "chunks": (turn('say: hi, chunks: !repeat ["1 ", 40000000]'), WRITES, ["inspect"]),
    "text": (
        turn(f"say: {mebibytes(65)}"),
        "the text of a turn is larger than the limit of 64 MiB",
        ["inspect", "run"],
    ),
    "arguments": (
        turn(f"calls: [{{name: f, arguments: {{a: {mebibytes(33)}}}}}]"),
        "the argument text of a turn is larger than the limit of 32 MiB",
        ["export", "run"],
    ),
    "event": (
        turn(f"events: [{{data: {mebibytes(65)}}}]"),
        "an event of the stream is larger than the limit of 64 MiB",
        ["serve"],
    ),
    "request": (turn("say: hi", f"prompt: {mebibytes(129)}"), "limit of 128 MiB", ["run"]),
    "deep-yaml": (turn("say: " + "[" * 100_000), DEEP, OF_CASSETTES),
    "deep-json": ('{"log":' * 100_000, DEEP, ALL),
}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bombs")
    (folder / "pyproject.toml").touch()
    for name, (content, _, _) in BOMBS.items():
        with (folder / name).open("wb") as file:
            if content is None:
                file.truncate(4 << 30)
            else:
                file.write(content.encode() if isinstance(content, str) else content)
    tried = [(command, name) for name, (_, _, commands) in BOMBS.items() for command in commands]
    child = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input=json.dumps([[command, name, *COMMANDS[command]] for command, name in tried]),
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=4 * PATIENCE,
    )
    assert child.returncode == 0, child.stderr
    return dict(zip(tried, map(json.loads, child.stdout.splitlines()), strict=True))


def test_each_bomb_is_refused_with_its_name_and_its_limit(answers):
    unclear = {
        (command, name): (status, output)
        for (command, name), (status, output) in answers.items()
        if status != 2 or not output.startswith(f"Error: {name}:") or BOMBS[name][1] not in output
    }
    assert not unclear
