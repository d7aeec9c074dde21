"""Whatever a command is given, it answers in words and never with a traceback."""

import json
import os
import socket
import subprocess
import threading
from pathlib import Path

import pytest

from loopcheck.data.errors import CassetteError
from loopcheck.files import naming
from support.playing import ENVIRONMENT, LOOPCHECK, PATIENCE

CASE = "loopcheck: 1\nturns: [{say: Grüße 😀}]\n"
REPORT = '{"results": []}'
READERS = [
    "inspect {}",
    "run {}",
    "run --baseline {} case.yaml",
    "import {} --out imported",
    "export {} --out exported.yaml",
    "serve {}",
    "report {} --out page.html",
    "report --compare {} {}",
]
WRITERS = [
    "run case.yaml --in-process --json {}",
    "run case.yaml --in-process --junit {}",
    "run case.yaml --in-process --write-baseline --baseline {}",
    "import traffic.har --out {}",
    "export case.yaml --out {}",
    "report report.json --out {}",
]
BAD_FILES = {
    "missing": lambda path: None,
    "empty": Path.touch,
    "binary": lambda path: path.write_bytes(bytes(range(256))),
    "half-utf-16": lambda path: path.write_bytes(b"\xff\xfea"),
    "cut-gzip": lambda path: path.write_bytes(b"\x1f\x8b\x08"),
    "link-to-itself": lambda path: path.symlink_to(path),
    "long" * 100: lambda path: None,
}


def har(schema, arguments, url="https://example.invalid/v1/chat/completions"):
    function = {"name": "f", "arguments": json.dumps(arguments)}
    message = {"tool_calls": [{"id": "c", "type": "function", "function": function}]}
    response = {"choices": [{"message": message, "finish_reason": "tool_calls"}]}
    request = {
        "messages": [{"role": "user", "content": "Hello."}],
        "tools": [{"type": "function", "function": {"name": "f", "parameters": schema}}],
    }
    entry = {
        "request": {"url": url, "postData": {"text": json.dumps(request)}},
        "response": {"status": 200, "content": {"text": json.dumps(response)}},
    }
    return json.dumps({"log": {"entries": [entry]}})


@pytest.fixture(autouse=True)
def _sound_files(cli):
    Path("case.yaml").write_text(CASE, "utf-8")
    Path("report.json").write_text(REPORT)
    Path("traffic.har").write_text(har({}, {}))


@pytest.mark.parametrize("name", BAD_FILES, ids=lambda name: name[:16])
@pytest.mark.parametrize("command", READERS)
def test_a_bad_file_is_named(cli, command, name):
    BAD_FILES[name](Path(name))
    result = cli(*command.replace("{}", name).split())
    assert (result.exit_code, name in result.output) == (2, True), result.output


@pytest.mark.parametrize("command", [each for each in READERS if each != "run {}"])
def test_a_folder_is_no_file(cli, command):
    Path("folder").mkdir()
    result = cli(*command.replace("{}", "folder").split())
    assert (result.exit_code, "folder" in result.output) == (2, True), result.output


@pytest.mark.parametrize("blocked", ["report.json/out", "cycle/out", "long" * 100])
@pytest.mark.parametrize("command", WRITERS)
def test_an_output_that_cannot_be_written_is_named(cli, command, blocked):
    Path("cycle").symlink_to("cycle")
    result = cli(*command.replace("{}", blocked).split())
    assert (result.exit_code, blocked.partition("/")[0] in result.output) == (2, True)
    assert Path("report.json").read_text() == REPORT


@pytest.mark.parametrize(
    "settings", [b"[tool", b"\xff", b"tool = 1", b"[tool]\nloopcheck = [[]]", b"a = " + b"[" * 5000]
)
def test_broken_settings_are_named(cli, settings):
    Path("pyproject.toml").write_bytes(settings)
    result = cli("run", "case.yaml")
    assert (result.exit_code, "pyproject.toml" in result.output) == (2, True)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("command", ["inspect {}", "import {} --out a", "run {} --in-process"])
def test_a_pipe_is_read_like_a_file(cli, command):
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_text, args=[har({}, {})], daemon=True).start()
    assert cli(*command.format("pipe").split()).exit_code == 0


def test_a_remote_ref_is_never_fetched(cli):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        schema = {"$ref": f"http://127.0.0.1:{listener.getsockname()[1]}/schema.json"}
        Path("ref.har").write_text(har({"properties": {"a": schema}}, {"a": 1}))
        assert cli("import", "ref.har", "--out", "cases").exit_code == 0
        assert cli("run", "cases", "--in-process").exit_code == 0
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(
    ("schema", "tier"),
    [
        ({"additionalProperties": {"pattern": "^(a+)+$"}}, "spec"),
        ({"additionalProperties": {"pattern": "^" + "a*" * 30 + "$"}}, "spec"),
        ({"patternProperties": {"^(a|a)*$": {}}, "additionalProperties": False}, "spec"),
        ({"additionalProperties": {"pattern": "^a+$"}}, "hostile"),
        ({"additionalProperties": {"pattern": "^(a+)+$", "maxLength": 3}}, "hostile"),
    ],
)
def test_a_recorded_pattern_that_could_hang_is_not_applied(cli, schema, tier):
    text = "a" * 60 + "!"
    Path("pattern.har").write_text(har(schema, {text: text}))
    assert f"[{tier}]" in cli("import", "pattern.har", "--out", "cases").output


@pytest.mark.parametrize("url", ["http://[", "http://a:b/v1/chat/completions", "\ud800"], ids=ascii)
@pytest.mark.parametrize("command", ["inspect {}", "import {} --out a", "export {} --out a.yaml"])
def test_a_broken_url_is_only_text(cli, command, url):
    Path("url.har").write_text(har({}, {}, url))
    assert cli(*command.format("url.har").split()).exit_code == 0


@pytest.mark.parametrize(("error", "words"), [(MemoryError, "memory"), (RecursionError, "nested")])
def test_running_out_of_room_is_put_into_words(error, words):
    with pytest.raises(CassetteError, match=f"^big: .*{words}"), naming("big"):
        raise error


TALKATIVE = ["inspect case.yaml", "run case.yaml --loop reference --in-process -v"]


@pytest.mark.parametrize("command", TALKATIVE)
def test_a_closed_pipe_is_no_crash(command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        ended = subprocess.run(
            [*LOOPCHECK, *command.split()], stdout=closed, stderr=subprocess.PIPE, timeout=PATIENCE
        )
    assert (ended.returncode, ended.stderr) == (1, b"")  # click's status for a broken pipe


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("command", TALKATIVE)
def test_a_terminal_need_not_take_utf8(command, encoding):
    Path("case.yaml").write_text(f"{CASE}id: 😀\n", "utf-8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": encoding}
    ended = subprocess.run(
        [*LOOPCHECK, *command.split()],
        env=ENVIRONMENT | locale,
        capture_output=True,
        timeout=PATIENCE,
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
