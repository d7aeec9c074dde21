"""The excerpt of a request holds the message at fault, wherever in the conversation that is."""

import json
from dataclasses import replace

import httpx
import pytest
from msgspec import structs

import loopcheck
from loopcheck.data.conversation import Call, Message, Request, Result, Style, TextPart
from loopcheck.data.findings import Evidence, Finding, ShownExchange
from loopcheck.data.names import DIALECTS
from loopcheck.data.transcript import Exchange, ProviderSide, Transcript
from loopcheck.profiles import get_profile
from loopcheck.report.text import describe
from loopcheck.rules.requests import check_request
from loopcheck.runner.evidence import evidence_of
from loopcheck.wire import get_dialect
from support.careful_loop import NO_TLS
from support.playing import play
from support.results import result
from support.small_loop import small_loop


def said(role, text):
    return Message(role, (TextPart(text),))


def a_round(*ids, unanswered=()):
    calls = [Call(id, "f", {"of": id}) for id in ids]
    answers = [Result(id, "f", f"result of {id}") for id in ids if id not in unanswered]
    return [Message("assistant", tuple(calls)), *(Message("tool", (each,)) for each in answers)]


def chatter(rounds):
    return [
        message for n in range(rounds) for message in a_round(f"a{rounds}_{n}", f"b{rounds}_{n}")
    ]


def body_of(dialect, messages):
    return get_dialect(dialect).write_request(Request("m", tuple(messages)), Style())


def described(dialect, body, stored=(), profile="default"):
    exchange = Exchange(b"", request_body=json.dumps(body).encode(), dialect=get_dialect(dialect))
    exchange.request = replace(exchange.request, messages=(*stored, *exchange.request.messages))
    findings = check_request(exchange.request, get_profile(profile, dialect))
    findings = [structs.replace(finding, exchange=0) for finding in findings]
    evidence = evidence_of(Transcript(ProviderSide([exchange])), findings)
    return result(verdict="fail", findings=tuple(findings), evidence=evidence)


def marked(failure):
    return [line for line in describe(failure).split("\n") if "◀" in line]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_call_at_fault_is_found_among_many_calls_and_messages(dialect):
    many = a_round(*(f"id{n}" for n in range(40)), unanswered=["id17"])
    messages = [said("user", "Go."), *chatter(3), *many, *chatter(20)]
    failure = described(dialect, body_of(dialect, messages))
    assert any('"id17"' in line for line in marked(failure))
    assert describe(failure).count("\n") < 25


def test_each_rule_gets_its_message_in_the_one_excerpt():
    dangling = a_round("early", "lost", unanswered=["lost"])
    messages = [
        said("user", "Go."),
        *dangling,
        *chatter(4),
        *a_round("twice", "twice"),
        *chatter(5),
    ]
    first, second = marked(described("openai-chat", body_of("openai-chat", messages)))
    assert '"lost"' in first
    assert '"twice"' in second


def test_a_place_that_is_a_path_is_found():
    body = body_of("anthropic-messages", [said("user", "Go."), *chatter(20)])
    body["messages"][11]["content"].insert(0, {"type": "text", "text": " "})
    (line,) = marked(described("anthropic-messages", body, profile="anthropic"))
    assert '"text": " "' in line
    assert line.endswith("◀ messages[11].content[0]")


@pytest.mark.parametrize("dialect", ["openai-responses", "anthropic-messages"])
def test_a_message_that_the_server_stored_is_shown(dialect):
    call, answer = a_round("kept", "lost", unanswered=["lost"])
    stored = [said("user", "Go."), *chatter(2), call]
    lines = marked(described(dialect, body_of(dialect, [answer, *chatter(3)]), stored))
    assert any("(stored on the server)" in line and '"lost"' in line for line in lines)


def test_a_field_at_fault_is_shown():
    body = body_of("openai-chat", [said("user", "Go.")]) | {"tools": []}
    assert '"tools": []' in describe(described("openai-chat", body, profile="openai"))


def test_a_report_that_has_only_the_requests_text_shows_its_last_messages():
    messages = [said("user", "Go."), *chatter(3), *a_round("twice", "twice")]
    body = body_of("openai-chat", messages)
    findings = (Finding("replay.duplicate-id", "error", "an id is used again"),)
    evidence = Evidence((ShownExchange(json.dumps(body), 200, ""),))
    assert '"twice"' in describe(result(verdict="fail", findings=findings, evidence=evidence))


def test_a_wrong_result_is_shown_though_many_right_ones_follow():
    calls = [{"name": "get_weather", "arguments": {"city": f"c{n}"}} for n in range(30)]
    wrong = iter(["right", "mixed up"])

    def loop(task):
        return small_loop(task, results=lambda real: next(wrong, "right").replace("right", real))

    outcome = play(f"turns: {json.dumps([{'calls': calls}, {'say': 'Done.'}])}", loop)
    (line,) = marked(outcome.result)
    assert "mixed up" in line


def test_a_loop_that_continues_a_stored_response_is_shown_the_call_that_it_left():
    @loopcheck.loop(dialects=["openai-responses"])
    def answers_only_the_first(task):
        def ask(**body):
            return httpx.post(f"{task.base_url}/responses", json=body, verify=NO_TLS).json()

        reply = ask(model=task.model, input=task.prompt)
        answer = {"type": "function_call_output", "call_id": "first", "output": "Sun."}
        ask(model=task.model, input=[answer], previous_response_id=reply["id"])
        return "Done."

    calls = [
        {"id": id, "name": "get_weather", "arguments": {"city": id}} for id in ("first", "left")
    ]
    script = f"turns: {json.dumps([{'calls': calls}, {'say': 'Done.'}])}"
    failure = play(script, answers_only_the_first, "openai-responses").result
    lines = marked(failure)
    assert any("(stored on the server)" in line and '"left"' in line for line in lines)


@pytest.mark.parametrize(
    ("capability", "case", "rule", "shown"),
    [
        ("session", "session/three-messages", "session.forgotten", '{"role": '),
        ("trimming", "trimming/two-calls-a-turn", "trimming.over-limit", '{"role": '),
        ("tool-choice", "tool-choice/named", "policy.not-forced", '"model": "loopcheck"'),
    ],
)
def test_a_broken_promise_shows_the_request_that_broke_it(capability, case, rule, shown):
    loop = loopcheck.loop(supports=[capability])(lambda task: small_loop(task))
    failure = loopcheck.run(case, loop).result
    first = next(finding for finding in failure.findings if finding.rule == rule)
    assert f"  {f'request {first.exchange + 1}':<12} {shown}" in describe(failure)


def test_each_call_names_its_task():
    turns = [{"calls": [{"name": "f"}]}, {"say": "Done."}]
    case = {"loopcheck": 1, "turns": [{"say": "Hi."}], "then": [{"prompt": "Go.", "turns": turns}]}
    loop = loopcheck.loop(supports=["session"])(lambda task: small_loop(task))
    evidence = loopcheck.run(case, loop).result.evidence
    assert evidence.expected == evidence.executions == ("task 2: f({})",)
