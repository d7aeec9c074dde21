import asyncio
import os
import shlex
import sys
from contextlib import contextmanager
from unittest import mock

import httpx
import pytest
from hypothesis import given
from hypothesis.errors import Unsatisfiable
from hypothesis.strategies import sampled_from

import loopcheck
from loopcheck import strategies
from loopcheck.api import as_cassette
from support import command_loop
from support.small_loop import small_loop

SCRIPT = [{"calls": [{"name": "add", "arguments": {"a": 1}}]}, {"say": "Two."}]
YAML = "loopcheck: 1\nturns: [{calls: [{name: add, arguments: {a: 1}}]}, {say: Two.}]"
LOCAL = loopcheck.InProcess(small_loop)
SETTINGS = {"runs": 1}


def configured(task):
    return small_loop(task, **SETTINGS)


def process_id(task):
    small_loop(task)
    return str(os.getpid())


def test_a_cassette_may_be_given_in_any_form(tmp_path):
    (file := tmp_path / "add.yaml").write_text(YAML)
    for form in (SCRIPT, {"turns": SCRIPT}, YAML, file, str(file), as_cassette(SCRIPT)):
        (run,) = loopcheck.check(form, LOCAL).transcript.executions
        assert (run.name, run.arguments) == ("add", {"a": 1})
    assert loopcheck.check("replay/strict-shape", LOCAL).result.id == "replay/strict-shape"


@pytest.mark.parametrize(
    ("cassette", "loop", "how", "message"),
    [
        ("replay/strict-shap", LOCAL, {}, "did you mean 'replay/strict-shape'"),
        ("missing.yaml", LOCAL, {}, "missing.yaml: No such file"),
        ([{"sya": "x"}], LOCAL, {}, "did you mean 'say'"),
        ([{"say": object()}], LOCAL, {}, "only JSON values"),
        (SCRIPT, LOCAL, {"dialect": "gemeni"}, "did you mean 'gemini'"),
        (SCRIPT, LOCAL, {"profile": "mistrl"}, "did you mean 'mistral'"),
        (SCRIPT, 3, {}, "a loop is a function"),
    ],
)
def test_wrong_usage_is_explained(cassette, loop, how, message):
    with pytest.raises(loopcheck.LoopcheckError, match=message):
        loopcheck.run(cassette, loop, **how)


def test_check_raises_the_description():
    with pytest.raises(AssertionError, match=r"(?s)FAIL inline.*execution\.repeated"):
        loopcheck.check(SCRIPT, lambda task: small_loop(task, runs=2))


def test_the_dialect_is_one_that_the_loop_speaks():
    only_gemini = loopcheck.loop(dialects=["gemini"])(lambda task: "")
    assert loopcheck.run(SCRIPT, only_gemini).result.dialect == "gemini"


def test_an_importable_loop_keeps_its_worker_unless_it_is_asked_in():
    loops = (process_id, process_id, loopcheck.InProcess(process_id))
    first, second, local = (
        loopcheck.run(SCRIPT, loop).transcript.conduct.end.text for loop in loops
    )
    assert first == second != local == str(os.getpid())


def test_check_does_not_pass_a_case_that_was_skipped():
    with pytest.raises(AssertionError, match="not judged: the loop does not declare budget"):
        loopcheck.check({"needs": ["budget"], "turns": SCRIPT}, LOCAL)


def test_under_hypothesis_a_skipped_case_is_drawn_again():
    def checking(*needs):
        @strategies.settings(max_examples=5)
        @given(sampled_from(needs))
        def conforms(needs):
            judged.append(loopcheck.check({"needs": needs, "turns": SCRIPT}, LOCAL).verdict)

        conforms()

    judged = []
    checking(["budget"], [])
    assert judged == ["pass"]
    with pytest.raises(Unsatisfiable):
        checking(["budget"], ["dedupe"])


@contextmanager
def monkeypatched(how, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        getattr(patch, how)(*arguments)
        yield


@pytest.mark.parametrize(
    "patch",
    [
        lambda: monkeypatched("setattr", sys.modules[__name__], "SETTINGS", {"runs": 2}),
        lambda: monkeypatched("setitem", SETTINGS, "runs", 2),
        lambda: mock.patch.object(sys.modules[__name__], "SETTINGS", {"runs": 2}),
        lambda: mock.patch.dict(SETTINGS, runs=2),
    ],
)
def test_a_loop_sees_the_tests_patches_and_then_gets_its_worker_back(patch):
    with (kept := patch()):
        assert loopcheck.run(SCRIPT, configured).result.broken_rules == ["execution.repeated"]
    assert loopcheck.run(SCRIPT, process_id).transcript.conduct.end.text != str(os.getpid())
    del kept


@pytest.mark.loopcheck(groups="replay/strict-shape")
def test_a_case_sees_the_tests_patches(loopcheck_case, monkeypatch):
    monkeypatch.setitem(SETTINGS, "runs", 2)
    assert "execution.repeated" in loopcheck_case.run(configured).result.broken_rules


@pytest.mark.loopcheck(groups="replay/strict-shape")
def test_acheck_explains_that_it_needs_asyncio(loopcheck_case):
    with pytest.raises(AssertionError, match="need asyncio; under trio"):
        loopcheck_case.acheck(small_loop).send(None)  # as any other event loop would start it


def test_a_command_is_a_loop():
    command = loopcheck.Command(shlex.join([sys.executable, command_loop.__file__]))
    assert loopcheck.check(SCRIPT, command).versions == {"toy": "1.0"}


@pytest.mark.loopcheck(groups="replay/strict-shape")
async def test_async_tests_choose_the_event_loop(loopcheck_case):
    seen = []

    async def loop(task):
        seen.append(asyncio.get_running_loop())
        return await asyncio.to_thread(small_loop, task)

    await loopcheck_case.acheck(loop)
    await loopcheck_case.arun(loop)
    loopcheck_case.check(loop)
    loopcheck_case.check(loop)
    assert seen[0] is seen[1] is asyncio.get_running_loop()
    assert seen[2] is seen[3] is not seen[0]


def test_the_player_serves_a_client_and_judges_it(loopcheck_player):
    player = loopcheck_player(SCRIPT)
    answer = small_loop(player.task)
    assert [len(request["messages"]) for request in player.requests] == [1, 3]
    assert [run.arguments for run in player.executions] == [{"a": 1}]
    assert player.check(answer).verdict == "pass"
    assert player.judge(ValueError("no")).result.broken_rules == ["ending.raised"]
    player.tools["add"]({"a": 1})
    with pytest.raises(AssertionError, match=r"execution\."):
        player.check(answer)


@pytest.mark.parametrize("library", ["httpx", "httpx2"])
def test_the_player_is_a_transport(loopcheck_player, library):
    player = loopcheck_player([{"say": "Hi."}], dialect="anthropic-messages")
    with pytest.importorskip(library).Client(transport=player.transport) as client:
        body = {"model": "m", "max_tokens": 9, "messages": player.task.messages}
        reply = client.post(f"{player.base_url}/v1/messages", json=body).json()
    assert player.check(reply["content"][0]["text"]).verdict == "pass"


def test_the_player_does_not_pass_a_case_that_it_could_not_judge(loopcheck_player):
    player = loopcheck_player({"about_streaming": True, "turns": SCRIPT})
    with pytest.raises(AssertionError, match="was not judged"):
        player.check(small_loop(player.task))


def test_a_closed_player_answers_no_more(loopcheck_player):
    player = loopcheck_player(SCRIPT)
    player.close()
    assert httpx.post(f"{player.base_url}/chat/completions", json={}).status_code == 404
