import json
import threading
import urllib.request
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from loopcheck.cassette.load import load_cassette
from loopcheck.data.names import DIALECTS
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.derive import to_traffic
from loopcheck.traffic.export import dump_vcrpy
from support.files import read_traffic
from support.recorded import URL, call, calls, exchange, replay, round_trip, says, user

KEY = "pL4nted-t0ken-value"
SCRIPTED = "loopcheck: 1\nturns:\n- calls: [{name: f, arguments: {a: 1}}]\n- say: Done.\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    return tmp_path


@pytest.fixture
def save(folder):
    def save(content, name="in.yaml"):
        (folder / name).parent.mkdir(exist_ok=True)
        text = content if isinstance(content, str) else dump_vcrpy(content)
        (folder / name).write_text(text, "utf-8")
        return name

    return save


@pytest.fixture
def loopcheck(cli):
    def loopcheck(*arguments, status=0):
        outcome = cli(*arguments)
        assert outcome.exit_code == status, outcome.output
        return outcome.output

    return loopcheck


@pytest.fixture
def turns(loopcheck):
    def turns(*arguments, status=0):
        return json.loads(loopcheck("inspect", "--json", *arguments, status=status))["turns"]

    return turns


def post(url):
    with urllib.request.urlopen(url, data=b'{"model": "m"}', timeout=30) as response:
        return response.read()


def test_inspect_counts_every_exchange(loopcheck, turns, save):
    name = save([Exchange(b"{}", url="https://auth.test/token"), *round_trip()])
    side, first, second = turns(name)
    assert (side["position"], side["dialect"], side["calls"]) == (0, None, [])
    assert (first["dialect"], first["status"], first["streamed"]) == ("openai-chat", 200, True)
    assert first["calls"][0].items() >= {"id": "call_1", "arguments": {"city": "Zürich"}}.items()
    assert (second["position"], second["text"], second["findings"]) == (2, "Sunny.", [])
    assert 'weather {"city": "Zürich"}' in loopcheck("inspect", name)


def test_inspect_fails_on_a_call_that_must_not_run(loopcheck, turns, save):
    name = save(calls(call("a", "Rome")).decode().replace('me\\"}', ""), "cut.sse")
    (turn,) = turns(name, status=1)
    assert turn["calls"][0]["arguments"] is None
    assert "must not run" in loopcheck("inspect", name, status=1)


@pytest.mark.parametrize(
    ("url", "options", "severity"),
    [
        (URL, (), "error"),
        ("http://gateway.test/v1/chat/completions", (), "warning"),
        ("http://gateway.test/v1/chat/completions", ("--profile", "openai"), "error"),
    ],
)
def test_requests_are_held_to_their_hosts_rules(turns, save, url, options, severity):
    name = save([exchange([user("a"), replay(call("x", "Rome")), user("b")], says("Hi"), url=url)])
    (turn,) = turns(name, *options, status=int(severity == "error"))
    found = [(finding["rule"], finding["severity"]) for finding in turn["findings"]]
    assert found == [("replay.unanswered-call", severity)]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_inspect_renders_a_script(turns, save, dialect):
    first, second = turns(save(SCRIPTED), "--dialect", dialect)
    assert (first["dialect"], first["calls"][0]["arguments"]) == (dialect, {"a": 1})
    assert second["text"] == "Done."


def test_inspect_prints_no_escape_code_and_no_credential(cli, save):
    made = exchange([user("a")], says(f"\x1b[2J\n  error {KEY}"), url=f"{URL}?key={KEY}")
    output = cli("inspect", save([made]), color=True).output
    assert "\x1b[2J" not in output
    assert "\n  error" not in output
    assert "error REDACTED" in output
    assert KEY not in output


@pytest.mark.parametrize(
    "command", [["inspect"], ["import", "--out", "o"], ["export", "--out", "o"]]
)
def test_an_unknown_format_is_wrong_usage(loopcheck, save, folder, command):
    assert "notes.txt: not in a known" in loopcheck(*command, save("Hi", "notes.txt"), status=2)
    assert not (folder / "o").exists()


def test_import_redacts_and_keeps_the_reading(loopcheck, turns, save, folder):
    first, second = round_trip(answer=f"{KEY} for Ms Example")
    name = save([replace(first, request_headers={"authorization": f"Bearer {KEY}"}), second])
    loopcheck("import", name, "--out", "out", "--redact", r"Ms \w+")
    assert KEY not in (folder / "out/in.yaml").read_text("utf-8")
    assert turns("out/in.yaml")[0] == turns(name)[0]
    assert turns("out/in.yaml")[1]["text"] == "REDACTED for REDACTED"


def test_import_replaces_nothing_unasked(loopcheck, save, folder):
    name, mine = save(round_trip()), folder / save("mine", "out/in.yaml")
    assert "--force" in loopcheck("import", name, "--out", "out", status=2)
    assert mine.read_text() == "mine"
    loopcheck("import", name, "--out", "out", "--force")
    assert load_cassette(mine).tier == "spec"
    assert "is being imported" in loopcheck("import", name, "--out", ".", "--force", status=2)


def test_import_names_files_safely_and_goes_on_after_a_bad_one(loopcheck, save, folder):
    names = [save(round_trip(), f"{place}/$(a b).yaml") for place in "xy"]
    loopcheck("import", save("Hi", "bad.txt"), *names, "--out", "out", status=2)
    assert sorted(path.name for path in (folder / "out").iterdir()) == ["a-b.yaml", "a-b_2.yaml"]


def test_import_splits_on_request(loopcheck, save, folder):
    loopcheck("import", save(round_trip() + round_trip("Oslo")), "--out", "out", "--split")
    assert load_cassette(folder / "out/in-2.yaml").prompt == "Weather in Oslo?"


def test_export_replaces_nothing_unasked_and_says_what_it_loses(loopcheck, save, folder):
    name = save("loopcheck: 1\nturns: [{say: Hi, endless: text}]")
    assert "--force" in loopcheck("export", name, "--out", save("mine", "out.yaml"), status=2)
    assert "Warning" in loopcheck("export", name, "--out", "out.yaml", "--force")
    assert read_traffic(folder / "out.yaml")[0].url == URL


def test_vcrpy_records_and_replays_through_a_cassette(loopcheck, folder):
    vcr = pytest.importorskip("vcr")
    bodies = [says("Grüezi \x85\u2028😀"), says("x") + b"\xff"]
    waiting = iter(bodies)

    class Provider(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(next(waiting))

    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1/chat/completions"
        with vcr.use_cassette("theirs.yaml"):
            assert [post(url), post(url)] == bodies
        server.shutdown()
    loopcheck("import", "theirs.yaml", "--out", "ours")
    imported = to_traffic(load_cassette(folder / "ours/theirs.yaml"))
    assert [each.body for each in imported] == bodies
    loopcheck("export", "ours/theirs.yaml", "--out", "back.yaml")
    with vcr.use_cassette("back.yaml", record_mode="none", match_on=["method", "uri", "body"]):
        assert [post(url), post(url)] == bodies
