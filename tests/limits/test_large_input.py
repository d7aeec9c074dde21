"""Large bodies are read a block at a time, and no shape of them costs quadratic work."""

import gzip
import tracemalloc

import pytest

from loopcheck import wire
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.transcript import Exchange
from loopcheck.files import read_content
from loopcheck.files.yaml_reader import read_yaml
from loopcheck.files.yaml_writer import write_yaml
from loopcheck.runner.cases import find_cases
from loopcheck.runner.inspection import inspect_file
from loopcheck.traffic.export import dump_vcrpy
from loopcheck.traffic.redaction import Redactor
from loopcheck.wire import drafts
from support import chunks

CHAT = wire.get_dialect("openai-chat")
END = b'data: {"choices":[{"delta":{},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n'


def event(**delta):
    return chunks.event(delta, id="chatcmpl-" + "0" * 127)


def fragment(**function):
    return event(tool_calls=[{"index": 0, "function": function}])


def with_peak_bytes(function, argument):
    tracemalloc.start()
    try:
        return function(argument), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.fixture
def _small_blocks(monkeypatch):
    monkeypatch.setattr("loopcheck.data.text.BLOCK_BYTES", 4099)


@pytest.mark.usefixtures("_small_blocks")
def test_inspecting_a_stream_takes_little_more_than_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr("loopcheck.data.limits.FILE_BYTES", 600_000)  # a read reserves this much
    path = tmp_path / "long.sse"
    path.write_bytes(END)
    inspect_file(path)  # for its imports
    path.write_bytes(event(content="😀") * 2500 + END)
    inspection, peak = with_peak_bytes(inspect_file, path)
    assert [each["text"] for each in inspection] == ["😀" * 2500]
    assert peak < 3 * path.stat().st_size


def test_a_long_run_is_written_as_a_repeat_without_being_copied():
    text = "start" + "xyz" * 2_000_000 + "end"
    written, peak = with_peak_bytes(write_yaml, {"body": text})
    assert written == b"body: !join [start, !repeat [xyz, 2000000], end]\n"
    assert peak < len(text) / 2


@pytest.mark.usefixtures("_small_blocks")
def test_no_secret_hides_between_two_blocks():
    secret = "first-line\nsecond-line"
    body = (f"é {secret}\n".encode() + event(content=secret)) * 300
    clean = Redactor(secrets=[secret]).apply(Exchange(body, chunks=(100, len(body) - 100)))
    assert clean.body == ("é REDACTED\n".encode() + event(content="REDACTED")) * 300
    assert sum(clean.chunks) == len(clean.body)


@pytest.mark.usefixtures("_small_blocks")
def test_bad_utf8_in_a_later_block_has_its_own_line():
    with pytest.raises(LoopcheckError, match="UTF-8") as caught:
        read_yaml("# é\n".encode() * 5000 + b"\xff")
    assert caught.value.line == 5001


def test_a_limit_is_met_before_the_slow_search_for_secrets(tmp_path, monkeypatch):
    monkeypatch.setattr("loopcheck.data.limits.ARGUMENT_BYTES", 100)
    monkeypatch.delattr(Redactor, "apply_all")
    (path := tmp_path / "long.sse").write_bytes(fragment(name="f", arguments="x" * 101) + END)
    with pytest.raises(LoopcheckError, match=r"long\.sse: the argument text .* 100 bytes"):
        inspect_file(path)


def test_many_gzip_members_are_one_file(tmp_path):
    (path := tmp_path / "members.gz").write_bytes(gzip.compress(b"ab") * 5000)
    assert read_content(path) == b"ab" * 5000


def test_junk_does_not_make_the_arguments_be_read_again_and_again(monkeypatch):
    looks = []
    monkeypatch.setattr(drafts.CallDraft, "is_whole", lambda call: looks.append(call))
    body = fragment(name="f", arguments='{"a":"') + (fragment(arguments="}") + b"data: x\n\n") * 200
    assert CHAT.read_reply(body + END).damaged
    assert len(looks) < 10


def test_a_name_does_not_grow_without_end():
    body = b"".join(fragment(name=f"{number:050}") for number in range(400))
    assert len(CHAT.read_reply(body + END).calls[0].name) < 5000


def test_a_recording_of_many_runs_is_read_once(tmp_path):
    path = tmp_path / "runs.yaml"
    path.write_text(dump_vcrpy([Exchange(event(content=word) + END) for word in "abc"]))
    entries = find_cases([path])
    path.unlink()
    assert [entry.load().turns[0].means.say for entry in entries] == ["a", "b", "c"]
