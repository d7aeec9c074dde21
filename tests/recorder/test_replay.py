"""How a recording answers requests."""

import json

import pytest

from loopcheck.data.transcript import Exchange
from loopcheck.playback.http import HttpRequest
from loopcheck.recorder import Recording
from loopcheck.recorder.fixture import Replayer
from support.planted import LEAKS


def replay_of(tmp_path, *bodies):
    with Recording(tmp_path / "out.yaml") as recording:
        for number, body in enumerate(bodies):
            recording.add(Exchange(b"%d" % number, url="http://a.invalid/b", request_body=body))
    return replay_of_file(recording.path)


def replay_of_file(path):
    replay = Replayer(path)
    return replay, lambda body: b"".join(replay.answer(HttpRequest("POST", "/b", {}, body)).steps)


def test_requests_match_as_json_in_any_order_and_once_each(tmp_path):
    replay, ask = replay_of(tmp_path, b'{"a": 1, "b": true}', b"[2]", b"[2]")
    assert [ask(b"[2]"), ask(b'{"b":true,"a":1.0}'), ask(b"[ 2 ]")] == [b"1", b"0", b"2"]
    assert replay.mismatches == []
    ask(b"[2]")
    ask(b'{"a": 1, "b": 1}')
    assert "more often than it was recorded (2)" in replay.mismatches[0]
    assert '-  "b": true\n+  "b": 1' in replay.mismatches[1]


def test_a_diff_shows_the_change_inside_a_long_line(tmp_path):
    old, new = (json.dumps(["a" * 900 + word + "z" * 900]).encode() for word in ("old", "new"))
    replay, ask = replay_of(tmp_path, old)
    ask(new)
    (mismatch,) = replay.mismatches
    assert "aoldz" in mismatch
    assert "anewz" in mismatch
    assert len(mismatch) < 700


def test_what_was_redacted_matches_any_one_word(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "only-known-on-recording")
    replay_of(tmp_path, b'["Use only-known-on-recording now"]')
    monkeypatch.delenv("SHOP_TOKEN")
    replay, ask = replay_of_file(tmp_path / "out.yaml")
    ask(b'["Use it and delete it now"]')
    assert ask(b'["Use stand-in now"]') == b"0"
    assert len(replay.mismatches) == 1


def test_a_file_that_was_redacted_by_other_rules_still_matches(tmp_path):
    old = {"required": "REDACTED", "text": "I am REDACTED.", "kept": LEAKS["stripe"]}
    turn = {"request": {"url": "/b", "body": json.dumps(old)}, "body": "0", "side": True}
    (tmp_path / "old.yaml").write_text(json.dumps({"loopcheck": 1, "turns": [turn]}))
    _, ask = replay_of_file(tmp_path / "old.yaml")
    assert ask(json.dumps(old | {"required": "a b", "text": "I am llama3."}).encode()) == b"0"


@pytest.mark.parametrize(
    ("timed", "steps"), [(False, [b"a", b"bc"]), (True, [0.5, b"a", 2, b"bc"])]
)
def test_replay_is_timed_only_on_request(tmp_path, timed, steps):
    with Recording(tmp_path / "out.yaml") as recording:
        recording.add(Exchange(b"abc", chunks=(1, 2), delays=(0.5, 2), url="http://a.invalid/b"))
    response = Replayer(recording.path, timed=timed).answer(HttpRequest("POST", "/b", {}, b""))
    assert list(response.steps) == steps
