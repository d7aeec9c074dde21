import signal
import subprocess
from contextlib import contextmanager

import pytest

from loopcheck.playback.http import HttpResponse
from loopcheck.playback.server import Server
from support.playing import LOOPCHECK, PATIENCE, first_line, loopcheck
from support.upstreams import (
    CHAT,
    DONE,
    SSE,
    always,
    calling,
    client,
    receive,
    saved,
    saying,
)


@contextmanager
def recorder(handler, out):
    with Server(0, handler) as upstream:
        arguments = [*LOOPCHECK, "record", "--upstream", f"{upstream.url}/v1", "--out", out]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(arguments, text=True, **pipes) as process:
            try:
                yield process, first_line(process) + CHAT
            finally:
                process.kill()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_the_stream_that_is_under_way(tmp_path, stop):
    first, out = saying("Hi")[0], tmp_path / "new" / "out.yaml"
    with (
        recorder(always([first], "hold"), out) as (process, url),
        client().stream("POST", url) as response,
    ):
        chunks = response.iter_raw()
        assert next(chunks) == first
        process.send_signal(stop)
        _, log = process.communicate(timeout=PATIENCE)
    assert (process.returncode, log.splitlines()[1:]) == (0, [f"Saved 1 exchange to {out}."])
    assert [(each.body, each.ending) for each in saved(out)] == [(first, "hold")]
    assert list(out.parent.iterdir()) == [out]


def test_kill_9_keeps_all_that_the_client_saw_finish(tmp_path):
    call, answer = calling("weather", {"city": "Oslo"}), saying("Rain.")
    responses = [HttpResponse(200, SSE, call), HttpResponse(200, SSE, answer, "hold")]
    with recorder(lambda _: responses.pop(0), tmp_path / "out.yaml") as (process, url):
        receive(client(), url)
        with client().stream("POST", url) as response:
            chunks = response.iter_raw()
            while next(chunks) != DONE:
                pass
            process.kill()
            process.wait(PATIENCE)
    assert [e.body for e in saved(tmp_path / "out.yaml")] == [b"".join(call), b"".join(answer)]
    run = loopcheck("run", "out.yaml", cwd=tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize(
    ("upstream", "out", "message"),
    [
        ("127.0.0.1:1/v1", "new.yaml", "not a valid http or https URL"),
        ("ftp://127.0.0.1", "new.yaml", "not a valid"),
        ("http://", "new.yaml", "not a valid"),
        ("http://a b/v1", "new.yaml", "not a valid"),
        ("http://a..b/v1", "new.yaml", "not a valid"),
        ("http://[::1", "new.yaml", "not a valid"),
        ("http://127.0.0.1:99999?key=hunter2", "new.yaml", "not a valid"),
        ("http://me:hunter2/x@127.0.0.1", "new.yaml", "not a valid"),
        ("http://127.0.0.1:1", "old.yaml", "old.yaml: it already exists"),
        ("http://127.0.0.1:1", "old.yaml/new.yaml", "new.yaml: Not a directory"),
        ("http://127.0.0.1:1", ".", "not a regular file"),
    ],
)
def test_bad_input_is_refused_up_front(cli, tmp_path, upstream, out, message):
    (old := tmp_path / "old.yaml").write_text("precious")
    result = cli("record", "--upstream", upstream, "--out", tmp_path / out)
    assert result.exit_code == 2
    assert message in result.output
    assert "hunter2" not in result.output
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "precious")
