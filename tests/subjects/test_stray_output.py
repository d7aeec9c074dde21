"""What a command logs is kept for the evidence, and is never taken for a message."""

import json
import shlex
import sys
from contextlib import closing

import pytest

from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.subjects import command, command_replies
from loopcheck.subjects.last_output import LastOutput
from support import command_loop
from support.playing import ONE_CALL, cassette

# The prompt says what to print before each request, what before the ending, and what to add to it.
SCRIPT = f"""
import json, runpy, sys
loop = runpy.run_path({command_loop.__file__!r})
post = loop["post"]
def noisy_post(url, value):
    print(early if "completions" in url and len(value["messages"]) > 1 else "", end="", flush=True)
    return post(url, value)
loop["run"].__globals__["post"] = noisy_post
print('> app@1.0 start\\n{{"level": 30}}\\nloading…', end="")
loop["say"](loopcheck=1)
for task in map(json.loads, sys.stdin):
    early, late, more = json.loads(task["prompt"])
    print(more.pop("first", ""), flush=True)
    answer = {{"text": loop["run"](task)}} | more
    print(late + json.dumps(answer), flush=True)
"""


@pytest.fixture(scope="module")
def noisy():
    with closing(command.CommandSubject(shlex.join([sys.executable, "-c", SCRIPT]))) as subject:
        yield subject


def played(subject, early="", late="", more=None):
    prompt = json.dumps(json.dumps([early, late, more or {}]))
    case = cassette(f"{ONE_CALL}    prompt: {prompt}")
    return run_case(case, "openai-chat", subject, PlayOptions()).result


@pytest.mark.parametrize(
    "line",
    [
        "Listening…",
        "[1, 2]",
        '{"event": "request", "id": 1}',
        '{"text": 5}',
        '{"type": "text", "text": "a block"}',
        '{"level": "warn", "error": "retrying"}',
        '{"error": {"message": "overloaded"}}',
        'got {"text": "a part"}',
        '{"loopcheck": 1}',
    ],
)
def test_a_logged_line_changes_no_verdict_and_is_shown(noisy, line):
    result = played(noisy, early=f"{line}\n", late=f"{line}\n")
    assert result.verdict == "pass"
    assert result.evidence.ending.startswith('returned "It is sunny."\nit printed:')
    assert line.removeprefix("got ") in result.evidence.ending


@pytest.mark.parametrize(
    ("late", "more"), [("It is sunny.", {}), ('{"city": "Pa', {}), ("", {"tokens": 7})]
)
def test_an_unusual_ending_still_counts_and_is_still_judged(noisy, monkeypatch, late, more):
    monkeypatch.setattr(command_replies, "_DOUBT", 0.2)
    assert played(noisy, early="…", late=late, more=more).verdict == "pass"
    wrong = played(noisy, late=late, more=more | {"text": "It rains."})
    assert wrong.verdict == "fail"


def test_an_ending_that_comes_before_any_request_is_a_log(noisy):
    for _ in range(10):  # the line and the request come by different ways
        assert played(noisy, more={"first": '{"text": "starting"}'}).verdict == "pass"


def test_only_the_end_of_endless_output_is_kept():
    output = LastOutput()
    for _ in range(100):
        output.add(b"x" * 100_000)
    output.add(b"the end")
    kept = output.take()
    assert kept.endswith("the end")
    assert len(kept) < 100_000
