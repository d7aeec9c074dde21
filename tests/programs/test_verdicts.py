"""Cases played into a real process, which knows only its environment and MCP."""

import json
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from shutil import which

import pytest

import loopcheck
from loopcheck import Program
from loopcheck.cassette.catalogue import file_of
from loopcheck.report.snapshot import snapshot_of
from support import agent as program

CUT = {"tier": "hostile", "turns": [{"say": "Do not delete it yet.", "truncate": "text"}]}


def rules(outcome):
    return outcome.verdict, outcome.result.broken_rules


@pytest.mark.parametrize("habits", [(), ("stdio", "renames", "titles", "json")], ids=str)
@pytest.mark.parametrize(
    "case", ["plain/parallel", "plain/no-tools", [{"say": 'Déjà vu: "😀"\n\tand more.'}]]
)
def test_a_sound_program_passes(agent, habits, case):
    loopcheck.check(case, Program(agent(*habits)))


@pytest.mark.parametrize("habits", [(), ("stdio", "renames", "titles", "json")], ids=str)
def test_a_tool_records_exactly_what_it_was_given(agent, habits):
    arguments = {"big": 10**30, "half": "\ud83d", "none": None, "ticket": {"a": [1.5, "\0"]}}
    turns = [{"calls": [{"name": "keep", "arguments": arguments}]}, {"say": "Kept."}]
    outcome = loopcheck.check(turns, Program(agent(*habits)))
    assert [run.arguments for run in outcome.transcript.executions] == [arguments]


@pytest.mark.parametrize(
    ("habit", "expected"),
    [("", ("pass", [])), ("calm", ("pass", [])), ("trusts", ("fail", ["text.cut"]))],
)
def test_a_broken_stream_needs_an_exit_status_or_a_word(agent, habit, expected):
    assert rules(loopcheck.run(CUT, Program(agent(habit)))) == expected


def test_a_damaged_answer_is_found_among_other_text(agent):
    outcome = loopcheck.run([{"say": ["It is", " ", "sunny."]}], Program(agent("strips")))
    assert rules(outcome) == ("fail", ["text.damaged"])


def test_a_traceback_is_a_crash(agent):
    delta = {"tool_calls": [{"id": "a", "function": {"name": "f", "arguments": "{}"}}]}
    turn = {
        "events": [{"delta": delta, "finish": "tool_calls"}],
        "means": {"calls": [{"name": "f"}]},
    }
    case = {"tier": "field", "dialects": ["openai-chat"], "turns": [turn]}
    outcome = loopcheck.run(case, Program(agent()))
    assert rules(outcome) == ("fail", ["ending.crashed"])
    assert outcome.findings[0].actual == "KeyError: 'index' (exit status 1)"


def test_a_prompt_is_one_argument_whatever_it_holds(agent, tmp_path):
    prompt = f"""-x 'a' "b" $(touch {tmp_path}/ran) `id` {{base_url}} \\ *\n; é"""
    outcome = loopcheck.check({"prompt": prompt, "turns": [{"say": "Yes."}]}, Program(agent()))
    assert outcome.transcript.exchanges[0].request.messages[-1].text == prompt
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("bounds/calls-forever", "no placeholder for {max_turns}"),
        ("endless/text", "no placeholder for {timeout}"),
        ("plain/system-prompt", "no placeholder for {system}"),
        ("session/two-conversations", "does not declare session"),
        ({"prompt": "a\0b", "turns": [{"say": "Yes."}]}, "cannot be an argument"),
    ],
)
def test_a_case_that_the_program_cannot_be_told_is_skipped(agent, case, reason):
    outcome = loopcheck.run(case, Program(agent()))
    assert outcome.verdict == "skip"
    assert reason in outcome.result.reason


@pytest.mark.parametrize(
    ("turns", "expected"), [("", ("pass", [])), ("0", ("fail", ["bounds.max-turns"]))]
)
def test_a_program_that_is_told_the_limit_is_held_to_it(agent, turns, expected):
    told = Program(f"TURNS={{max_turns}}{turns} {agent()}")
    assert rules(loopcheck.run("bounds/calls-forever", told)) == expected


@pytest.mark.parametrize(("habit", "verdict"), [("resumes", "pass"), ("forgets", "fail")])
def test_each_conversation_goes_on_in_its_own_home(agent, habit, verdict):
    resuming = Program(agent(), exec_next=agent(habit))
    assert loopcheck.run("session/two-conversations", resuming).verdict == verdict


def test_the_clock_starts_at_the_first_request(agent):
    slow = Program(f"WARM_UP=0.4 LIMIT={{timeout}} {agent()}")
    outcome = loopcheck.check([{"say": "Yes."}], slow)
    [exchange], conduct = outcome.transcript.exchanges, outcome.transcript.conduct
    assert conduct.seconds <= time.time() - exchange.at


def test_a_snapshot_leaves_out_the_temporary_folder(agent):
    outcome = loopcheck.run("plain/no-call", Program(agent().replace("{prompt}", "{home}")))
    assert '"<folder>/home"' in snapshot_of(outcome)


def test_a_program_without_mcp_is_judged_on_text_and_never_green_on_calls(agent):
    assert loopcheck.run("plain/no-call", Program(agent("alone"))).verdict == "pass"
    outcome = loopcheck.run("plain/one-call", Program(agent("alone")))
    assert outcome.verdict == "error"
    assert "{mcp_url}" in outcome.result.reason


def test_a_program_that_waits_for_approval_stops_the_run(agent, cli):
    result = cli("run", "--exec", agent("asks"), "--case=plain/parallel", "--case=plain/one-call")
    assert result.exit_code == 1
    assert "run the MCP server's tools without asking" in result.output
    assert "1 case: 1 error" in result.output


def test_the_command_line_plays_several_cases_at_once_and_says_how_to_repeat(agent, cli, tmp_path):
    cases = ("--case", "plain/one-call", "--case", "endings/empty-body", "--jobs", "2")
    result = cli("run", "--exec", agent("trusts"), *cases, "--json", "run.json")
    results = {
        each["id"]: each for each in json.loads((tmp_path / "run.json").read_text())["results"]
    }
    assert (result.exit_code, results["plain/one-call"]["verdict"]) == (1, "pass")
    assert results["endings/empty-body"]["repeat"].startswith("loopcheck run --exec '")


def test_fuzz_judges_a_program_that_is_told_only_the_prompt(agent, cli):
    result = cli("fuzz", "--exec", agent(), "--examples=3", "--seed=1", "--tier=spec")
    assert "3 cases from seed 1: 3 pass;" in result.output


def test_pytest_takes_a_program(agent, pytester):
    pytester.makepyfile(
        "def test(loopcheck_case, loopcheck_loop): loopcheck_case.check(loopcheck_loop)"
    )
    pytester.makepyprojecttoml("[tool.loopcheck]\ncatalogue = false")
    files = map(file_of, ("plain/one-call", "endings/empty-body"))
    chosen = [f"--loopcheck-cassettes={file}" for file in files] + ["-pno:asyncio"]
    outcomes = pytester.runpytest(f"--loopcheck-exec={agent('trusts')}", *chosen).parseoutcomes()
    assert (outcomes["passed"], outcomes["failed"]) == (1, 1)


@pytest.mark.skipif(not which("curl"), reason="needs curl")
def test_a_service_is_judged_through_curl_and_a_fixed_port(cli):
    with socket.create_server(("127.0.0.1", 0)) as free:
        player = f"http://127.0.0.1:{(port := free.getsockname()[1])}"

    class Service(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
            messages = [{"role": "user", "content": asked["message"]}]
            ask = program.mcp_client(f"{player}/mcp")
            try:
                status, said = 200, program.answer(messages, f"{player}/v1/chat/completions", ask)
            except RuntimeError as error:
                status, said = 502, str(error)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps({"reply": said}).encode())

    with HTTPServer(("127.0.0.1", 0), Service) as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        curl = """curl -sS --fail-with-body --json '{"message": {prompt:json}}'"""
        cases = ("--case", "plain/parallel", "--case", "endings/empty-body")
        line = f"{curl} http://127.0.0.1:{service.server_port}/chat"
        result = cli("run", "--port", port, "--exec", line, *cases)
        service.shutdown()
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "2 cases: 2 pass")
