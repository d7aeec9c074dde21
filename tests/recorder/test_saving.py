import errno
import json
import os
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loopcheck import LoopcheckError
from loopcheck.data.transcript import Exchange
from loopcheck.recorder import Recording
from loopcheck.recorder.file import RecordingFile
from loopcheck.traffic.derive import attempt_of
from loopcheck.traffic.sources import read_cases, read_whole
from support.planted import noise
from support.upstreams import asking, calling, saved, saying


def exchange(prompt="Hi", chunks=None, **fields):
    return Exchange(
        b"".join(chunks or saying("Hello")),
        url="https://provider.invalid/v1/chat/completions",
        request_body=json.dumps(asking(prompt)).encode(),
        **fields,
    )


PIECES = st.lists(st.sampled_from([b"a", b"bb", b"ccc", b""]), min_size=1, max_size=4)


@given(st.lists(PIECES, max_size=6))
def test_the_file_always_holds_what_was_last_written(tmp_path_factory, versions):
    path = tmp_path_factory.mktemp("written") / "file"
    file = RecordingFile(path)
    with mock.patch("loopcheck.recorder.file._LARGE", 2):
        for pieces in versions:
            file.write(path, pieces)
            assert path.read_bytes() == b"".join(pieces)
    file.drop_draft()
    assert list(path.parent.iterdir()) == ([path] if versions else [])


def test_a_large_file_is_not_written_again_from_its_start(tmp_path, monkeypatch):
    monkeypatch.setattr("loopcheck.recorder.file._LARGE", 1)
    file = RecordingFile(path := tmp_path / "file")
    file.write(path, [b"one "])
    path.write_bytes(b"ONE ")  # a mark that only writing it again would wipe out
    file.write(path, [b"one ", b"two "])
    file.write(path, [b"one ", b"two ", b"three"])
    assert path.read_bytes() == b"ONE two three"


def test_the_file_always_holds_what_was_last_added(tmp_path):
    with Recording(tmp_path / "out.yaml") as recording:
        latest = {}
        for key, words in [(1, "long " * 300_000), (2, "two"), (1, "short"), (3, "three")]:
            latest[key] = exchange(chunks=saying(words))
            recording.add(latest[key], key)
            assert [e.body for e in saved(recording.path)] == [e.body for e in latest.values()]
    assert list(tmp_path.iterdir()) == [recording.path]


def test_each_turn_is_written_out_once(tmp_path, monkeypatch):
    written = mock.Mock(wraps=attempt_of)
    monkeypatch.setattr("loopcheck.recorder.recording.attempt_of", written)
    with Recording(tmp_path / "out.yaml") as recording:
        for _ in range(30):
            recording.add(exchange())
        assert written.call_count == len(saved(recording.path)) == 30


def test_an_unfinished_recording_gives_the_same_case_as_a_finished_one(tmp_path):
    with Recording(tmp_path / "out.yaml") as recording:
        recording.add(Exchange(b"{}", method="GET", url="https://provider.invalid/v1/models"))
        recording.add(exchange(chunks=[b"busy"], status=429))
        recording.add(exchange(chunks=calling("weather", {"city": "Oslo"})))
        (unfinished,) = read_cases(recording.path)
        assert read_whole(recording.path).turns[1].retries[0].status == 200
    (finished,) = read_cases(recording.path)
    assert [tool.name for tool in finished.tools] == ["weather"]
    for field in ("title", "tier", "tools", "prompt"):
        assert getattr(unfinished, field) == getattr(finished, field)
    assert unfinished.turns == finished.turns[1:]


def test_a_credential_is_removed_from_what_came_before_it(tmp_path):
    with Recording(tmp_path / "out.yaml") as recording:
        recording.add(exchange("Use open-sesame-42"))
        recording.add(exchange(chunks=saying("open-sesame", "-42")))
        recording.learn(exchange(request_headers={"authorization": "Bearer open-sesame-42"}))
        assert "sesame" not in recording.path.read_text()
    assert "sesame" not in recording.path.read_text()


def test_what_a_login_issues_is_not_written_while_it_may_be_a_credential(tmp_path):
    issued = json.dumps({"value": noise("key"), "id": noise("id")}).encode()
    with Recording(tmp_path / "out.yaml") as recording:
        recording.add(Exchange(issued, url="https://provider.invalid/sessions"))
        assert noise("key") not in recording.path.read_text()
        recording.add(exchange(request_headers={"x-api-key": noise("key")}))
    assert json.loads(saved(recording.path)[0].body) == {"value": "REDACTED", "id": noise("id")}


def test_traffic_that_makes_no_case_is_still_saved(tmp_path):
    deep = json.loads('{"a":' * 199 + "1" + "}" * 199)
    odd = exchange(chunks=calling("f", deep))
    with Recording(tmp_path / "out.yaml") as recording:
        recording.add(odd)
    assert [each.body for each in saved(recording.path)] == [odd.body]


def test_a_reply_past_a_limit_is_still_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("loopcheck.data.limits.ARGUMENT_BYTES", 100)
    large = exchange(chunks=calling("f", {"a": "x" * 200}))
    with Recording(tmp_path / "out.yaml") as recording:
        recording.add(large)
    assert [each.body for each in saved(recording.path)] == [large.body]


def test_an_existing_file_is_replaced_only_on_request_and_by_something(tmp_path):
    path = tmp_path / "out.yaml"
    path.write_text("precious")
    with pytest.raises(LoopcheckError, match="already exists"):
        Recording(path)
    Recording(path, force=True).close()
    assert path.read_text() == "precious"
    with Recording(path, force=True) as recording:
        recording.add(exchange())
    assert len(saved(path)) == 1


@pytest.fixture
def old(tmp_path):
    with Recording(tmp_path / "out.yaml") as recording:
        recording.add(exchange("Old"))
    return recording.path


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (exchange(chunks=[b"no"], status=401), "answered 401"),
        (exchange(ending="reset"), "reset"),
        (exchange(chunks=saying("Hi")[:1]), "cut a response short"),
        (exchange(chunks=[b'data: {"error": {"message": "busy"}}\n\n']), "reported an error"),
    ],
)
def test_a_recording_that_went_badly_goes_beside_the_old_one(old, caplog, bad, why):
    before = old.read_bytes()
    with Recording(old, force=True) as recording:
        recording.add(exchange("Good"))
        assert old.read_bytes() == before
        recording.add(bad)
    assert (old.read_bytes(), len(saved(recording.path))) == (before, 2)
    assert why in caplog.text
    assert str(recording.path) in caplog.text


def test_a_block_that_raises_replaces_nothing(old):
    before = old.read_bytes()
    with pytest.raises(KeyError), Recording(old, force=True) as recording:  # noqa: PT012
        recording.add(exchange())
        raise KeyError
    assert old.read_bytes() == before


def test_an_error_that_was_retried_or_is_in_the_old_file_too_is_no_setback(tmp_path):
    refused, busy = exchange("Bad", [b"no"], status=400), exchange(chunks=[b"busy"], status=429)
    for traffic in ([refused], [refused, busy, exchange()]):
        with Recording(tmp_path / "out.yaml", force=True) as recording:
            for each in traffic:
                recording.add(each)
    assert [len(saved(path)) for path in tmp_path.iterdir()] == [3]


def test_a_full_disk_is_one_line_and_costs_no_file(old, monkeypatch):
    before, really_open = old.read_bytes(), Path.open

    def full(path, mode="r", *arguments, **settings):
        if "r" in mode:
            return really_open(path, mode, *arguments, **settings)
        really_open(path, mode).close()
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "open", full)
    recording = Recording(old, force=True)
    recording.add(exchange())
    with pytest.raises(LoopcheckError, match=r"^\S+out.yaml: No space left on device$"):
        recording.close()
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], before)


def test_a_file_that_appears_meanwhile_is_left_alone(tmp_path):
    path = tmp_path / "out.yaml"
    with Recording(path) as recording:
        path.write_text("precious")
        recording.add(exchange())
    assert (path.read_text(), len(saved(recording.path))) == ("precious", 1)


def test_a_failed_write_is_made_up_for(tmp_path, caplog):
    folder = tmp_path / "folder"
    with Recording(folder / "out.yaml") as recording:
        folder.write_text("in the way")
        recording.add(first := exchange())
        assert "not saved yet" in caplog.text
        folder.unlink()
        recording.add(replace(first, status=201))
        assert [each.status for each in saved(recording.path)] == [200, 201]
