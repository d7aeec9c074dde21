"""A loop in another process that hangs, spins or dies costs one case."""

import shlex
import sys
from contextlib import closing
from functools import partial

import pytest

from loopcheck.data.errors import LoopcheckError
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from loopcheck.subjects.command import CommandSubject
from loopcheck.subjects.inprocess import InProcessSubject, function_named
from loopcheck.subjects.loading import Address
from loopcheck.subjects.worker import WorkerSubject
from support import command_loop
from support.playing import ONE_CALL, cassette
from support.unruly_loops import late, unruly


@pytest.fixture(scope="module")
def worker():
    with closing(subject_for(unruly)) as subject:
        yield subject


@pytest.fixture(scope="module")
def command():
    with closing(CommandSubject(shlex.join([sys.executable, command_loop.__file__]))) as subject:
        yield subject


def result_of(subject, prompt="go"):
    stuck = prompt in ("spin", "sleep")
    case = cassette(f"{ONE_CALL}    prompt: {prompt}\n    timeout: {0.1 if stuck else 60}")
    return run_case(case, "openai-chat", subject, PlayOptions(grace=0.1 if stuck else 60)).result


def test_only_what_can_be_imported_gets_a_worker(worker):
    assert isinstance(worker, WorkerSubject)
    assert isinstance(subject_for(lambda task: ""), InProcessSubject)


@pytest.mark.parametrize(
    ("kind", "prompt", "rule", "words"),
    [
        ("worker", "spin", "bounds.timeout", "in unruly"),
        ("worker", "sleep", "bounds.timeout", "in unruly\n    time.sleep(3600)"),
        ("worker", "exit", "ending.died", "status 3\nnoise on standard output\nlast words"),
        ("worker", "kill", "ending.died", "signal 9"),
        ("command", "sleep", "bounds.timeout", "its last output:\n  dozing\nits stack:\n"),
        ("command", "exit", "ending.died", "status 1\nlast words"),
    ],
)
def test_the_next_case_is_unharmed(request, kind, prompt, rule, words):
    subject = request.getfixturevalue(kind)
    result = result_of(subject, prompt)
    assert result.broken_rules == [rule]
    assert words in result.evidence.ending
    assert result_of(subject).verdict == "pass"


def test_a_tool_that_a_worker_runs_after_its_answer_is_seen():
    with closing(subject_for(late)) as subject:
        result = run_case(cassette(ONE_CALL), "openai-chat", subject, PlayOptions(time_scale=1.5))
    assert result.result.broken_rules == ["execution.late"]


def test_a_tool_that_a_command_runs_after_its_answer_is_seen(command):
    case = cassette(f"{ONE_CALL}    prompt: late\n    expect: {{watch: 1.5}}")
    result = run_case(case, "openai-chat", command, PlayOptions()).result
    assert result.broken_rules == ["execution.late"]


def test_a_command_finds_the_player_in_the_usual_variable(command):
    assert [result_of(command, "defaults").verdict for _ in range(2)] == ["pass", "pass"]


def test_a_command_declares_what_it_is(command):
    assert (command.abilities.supports, command.versions) == (("history",), {"toy": "1.0"})


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("echo hello", "status 0\nhello"),
        ("yes", "printed only other things.*\ny\ny"),
        ("yes | tr -d '\\n'", "printed only other things.*\nyyy"),
        ("echo oops >&2; exit 4", "status 4\noops"),
        ("""echo '{"loopcheck": 2}'""", "protocol 2"),
        ("""echo '{"loopcheck": 1, "supports": ["histroy"]}'""", "did you mean 'history'"),
    ],
)
def test_a_command_that_does_not_open_properly_is_explained(line, words):
    with pytest.raises(LoopcheckError, match=words):
        CommandSubject(line)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("referense", "did you mean 'reference'"),
        ("no_such_module:loop", "cannot import no_such_module"),
        ("support.unruly_loops:unrully", "did you mean 'unruly'"),
    ],
)
def test_a_loop_that_cannot_be_found_is_explained(name, words):
    with pytest.raises(LoopcheckError, match=words):
        subject_for(name)


def test_a_split_surrogate_pair_stays_split_between_processes():
    case = cassette(r'turns: [{say: ["\ud83d", "\ude00"]}]')
    with closing(subject_for("support.broken_loops:LeavesSurrogatesSplit_loop")) as subject:
        outcome = run_case(case, "openai-chat", subject, PlayOptions())
    assert outcome.transcript.conduct.end.text == "\ud83d\ude00"


def test_a_pair_that_is_split_over_the_text_events_of_a_command_is_joined():
    script = r"""
import json, sys, urllib.request
print('{"loopcheck": 1}', flush=True)
task = json.loads(sys.stdin.readline())
body = {"messages": task["messages"]}
urllib.request.urlopen(task["base_url"] + "/chat/completions", json.dumps(body).encode()).read()
for half in ("\ud83d", "\ude00"):
    print(json.dumps({"event": {"type": "text", "text": half}}))
print('{"text": null}', flush=True)
sys.stdin.read()
"""
    with closing(CommandSubject(shlex.join([sys.executable, "-c", script]))) as subject:
        outcome = run_case(cassette("turns: [{say: 😀}]"), "openai-chat", subject, PlayOptions())
    assert (outcome.verdict, outcome.transcript.conduct.end.text) == ("pass", "😀")


@pytest.mark.parametrize("initializers", [["outer", "outer/inner"], ["outer/inner"], []])
def test_a_loop_in_a_package_on_no_import_path_keeps_its_relative_imports(tmp_path, initializers):
    (tmp_path / "outer/inner").mkdir(parents=True)
    for folder in initializers:
        (tmp_path / folder / "__init__.py").touch()
    (tmp_path / "outer/app.py").write_text(
        "import loopcheck\nloop = loopcheck.loop(dialects='gemini')(lambda task: '')"
    )
    file = tmp_path / "outer/inner/test_it.py"
    file.write_text("from ..app import loop")
    with closing(WorkerSubject(Address("outer.inner.test_it:loop", str(file)))) as subject:
        assert subject.abilities.dialects == ("gemini",)


def test_a_partial_keeps_what_its_function_declares_and_is_named_after_it():
    with closing(subject_for(partial(function_named("reference")))) as subject:
        assert subject.name == "partial(reference)"
        assert "gemini" in subject.abilities.dialects
