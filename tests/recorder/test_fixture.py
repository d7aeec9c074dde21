import pytest

from loopcheck.playback.http import HttpResponse
from loopcheck.playback.server import Server
from support.upstreams import SSE, saved, saying

TEST = """
import os, pytest
from support.upstreams import asking, client

UPSTREAM = os.environ["UPSTREAM"]

@pytest.mark.loopcheck_recording(upstream=UPSTREAM)
def test_chat(loopcheck_recording):
    way, key = os.environ["WAY"], os.environ["KEY"]
    http = client(None if way == "url" else loopcheck_recording.transport)
    base_url = UPSTREAM if way == "transport" else loopcheck_recording.base_url
    body = asking(os.environ["PROMPT"]) | {"user": key}
    for _ in range(int(os.environ["TIMES"])):
        response = http.post(f"{base_url}/chat/completions?key={key}", json=body)
        assert "Hello" in response.text or os.environ["SWALLOW"]
    assert os.environ["PROMPT"] != "Fail"
"""


@pytest.fixture
def project(pytester, monkeypatch):
    asked = []

    def answer(request):
        asked.append(request)
        if "expired" in request.path:
            return HttpResponse(401, {}, [b"no"])
        return HttpResponse(200, SSE, saying("Hello"))

    def run(*arguments, **variables):
        defaults = {
            "UPSTREAM": f"{upstream.url}/v1",
            "WAY": "url",
            "KEY": "real-key-1",
            "PROMPT": "Hi",
            "TIMES": "1",
            "SWALLOW": "",
        }
        for name, value in (defaults | variables).items():
            monkeypatch.setenv(name, value)
        return pytester.runpytest("-p", "no:asyncio", *arguments)

    pytester.makepyfile(test_app=TEST)
    run.asked, run.path = asked, pytester.path / "recordings" / "test_app" / "test_chat.yaml"
    with Server(0, answer) as upstream:
        yield run


def test_a_missing_recording_says_how_to_make_it(project):
    result = project()
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*is missing*", "*test_app.py::test_chat --loopcheck-record=once"])
    assert project.asked == []


@pytest.mark.parametrize("way", ["url", "transport", "both"])
def test_once_records_and_then_replays_with_any_key(project, way):
    project("--loopcheck-record=once", WAY=way).assert_outcomes(passed=1)
    project("--loopcheck-record=once", WAY=way, KEY="other-key-2").assert_outcomes(passed=1)
    assert len(project.asked) == len(saved(project.path)) == 1
    assert "real-key-1" not in project.path.read_text()


def test_a_changed_request_fails_with_a_diff_until_it_is_rewritten(project):
    project("--loopcheck-record=once")
    for swallow in ("", "yes"):
        result = project(PROMPT="Bye", SWALLOW=swallow)
        result.assert_outcomes(failed=1)
        result.stdout.fnmatch_lines(['-*"content": "Hi",', '+*"content": "Bye",', "*=rewrite"])
        assert "real-key-1" not in result.stdout.str()
    project("--loopcheck-record=rewrite", PROMPT="Bye").assert_outcomes(passed=1)
    project(PROMPT="Bye").assert_outcomes(passed=1)
    assert len(project.asked) == 2


def test_a_rewrite_that_fails_leaves_the_old_recording(project):
    project("--loopcheck-record=once")
    before = project.path.read_bytes()
    for variables, why in [
        ({"PROMPT": "Fail"}, "the test did not pass"),
        ({"KEY": "expired", "SWALLOW": "yes"}, "the upstream answered 401"),
        ({"TIMES": "0"}, "no request of the test reached the upstream"),
    ]:
        result = project("--loopcheck-record=rewrite", **variables)
        assert result.ret == 1
        result.stdout.fnmatch_lines([f"*is left as it was, since {why}*"])
        assert [path.read_bytes() for path in project.path.parent.iterdir()] == [before]


def test_once_keeps_a_loops_own_failure_but_not_a_refused_key(project):
    project("--loopcheck-record=once", KEY="expired").assert_outcomes(failed=1)
    assert not project.path.exists()
    project("--loopcheck-record=once", PROMPT="Fail").assert_outcomes(failed=1)
    assert len(saved(project.path)) == 1


def test_a_replay_fails_unless_every_request_is_sent(project):
    project("--loopcheck-record=once", TIMES="2")
    silent, short = project(TIMES="0"), project(TIMES="1")
    silent.assert_outcomes(failed=1)
    silent.stdout.fnmatch_lines(["The test sent no request*"])
    assert short.ret == 1
    short.stdout.fnmatch_lines(["*left out 1 recorded request, from request 2 of 2: POST*"])
