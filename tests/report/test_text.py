import json

import pytest

from loopcheck.data.findings import Evidence, Finding, ShownExchange
from loopcheck.data.text import printable
from loopcheck.report.excerpt import excerpts, without_envelope
from loopcheck.report.summary import summary
from loopcheck.report.text import describe
from support.results import hostile_report, result


def evidence(response="", request="{}", status=200):
    return Evidence((ShownExchange(request, status, response),))


def pointing(rule="execution.arguments", **place):
    return Finding(rule, "error", "wrong", **place)


def lines_of(finding, evidence):
    (excerpt,) = excerpts(finding, evidence).values()
    return excerpt.split("\n")


def stream(count):
    return "".join(f'data: {{"n":{number}}}\n\n' for number in range(1, count + 1))


def test_a_failure_is_described_in_full():
    finding = Finding("execution.arguments", "error", "ran cut", "f(12)", "f(1)", 0, 2, ("a", "b"))
    failure = result(
        verdict="fail",
        findings=(Finding("text.markup", "warning", "leaked"), finding),
        title="Cut arguments",
        why="Half an argument is harm.",
        source="https://example.com/1",
        repeat="loopcheck run -k calls/one",
        evidence=Evidence(evidence(stream(2)).exchanges, ("f(12)",), (), "returned"),
    )
    assert describe(failure).split("\n") == [
        "FAIL calls/one [openai-chat]",
        "  Cut arguments (spec tier)",
        "",
        "  ✗ execution.arguments: ran cut",
        "    expected   f(12)",
        "    actual     f(1)",
        "    rejected   by a, b",
        "",
        "  warning text.markup: leaked",
        "",
        '  response 1   data: {"n":1}',
        '               data: {"n":2}  ◀ event 2',
        "  model meant  f(12)",
        "  loop ran     no call",
        "  ending       returned",
        "  why          Half an argument is harm.",
        "  source       https://example.com/1",
        "  repeat       loopcheck run -k calls/one",
    ]


def test_a_flood_of_findings_is_counted():
    text = describe(result("a/b", "fail", *["execution.twice"] * 500, "replay.pairing"))
    assert text.count("✗") == 2
    assert "499 more of this rule" in text


def test_hostile_text_is_printable_and_cannot_pose_as_a_verdict():
    text = describe(hostile_report().results[0])
    assert text == printable(text)
    forged = describe(result(verdict="error", reason="x\nPASS forged", title="x\nPASS forged"))
    assert "\nPASS" not in forged


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (
            'data: {"id":"c","created":1,"model":"m","choices":[{"delta":{"id":"call_1"},'
            '"logprobs":null,"finish_reason":null}],"obfuscation":"x"}',
            'data: {…"choices":[{"delta":{"id":"call_1"}…}]…}',
        ),
        (
            'data: {"id":"c","choices":[{"index":0,"delta":{},"finish_reason":"stop"}],'
            '"usage":{"prompt_tokens":1,"total_tokens":2}}',
            'data: {…"delta":{},"finish_reason":"stop"…}',
        ),
        (
            'data: {"id":"c","choices":[{"index":0,"delta":{}},{"index":1,"delta":{}}]}',
            'data: {…"choices":[{"index":0,"delta":{}},{"index":1,"delta":{}}]}',
        ),
        ('data: {"id":"c","choices":[{"del', 'data: {…"choices":[{"del'),
        ('data: {"args":{"id":1,"model":"m"}}', 'data: {"args":{"id":1,"model":"m"}}'),
        ('data: {"choices":[{"finish_reason":"length"}]}', None),
    ],
)
def test_only_the_envelope_is_left_out(line, shown):
    assert without_envelope(line) == (shown or line)


@pytest.mark.parametrize("line_end", ["\n", "\\r\n"])
def test_the_excerpt_surrounds_the_event(line_end):
    response = (": comment\n\n" + stream(40)).replace("\n", line_end)
    lines = lines_of(pointing(exchange=0, event=20), evidence(response))
    assert (lines[0], lines[-1]) == ("… earlier lines", "… later lines")
    assert [line[:14] for line in lines if "◀" in line] == ['data: {"n":20}']


def test_no_event_is_marked_past_a_cut():
    response = stream(2) + "[9,000 more lines]\n\n" + stream(5)
    assert "◀" not in "".join(lines_of(pointing(exchange=0, event=4), evidence(response)))


def test_a_run_of_equal_lines_is_shown_once():
    lines = lines_of(pointing(), evidence("data: a\n\n" * 2 + "data: b\n\n" * 5))
    assert lines == ["data: a", "data: a", "data: b", "… the same line, again and again"]


def test_an_event_name_is_shown_only_where_it_adds_something():
    response = 'event: ping\ndata: {"type":"ping"}\n\nevent: error\ndata: {}\n\n'
    lines = lines_of(pointing(exchange=0), evidence(response, status=500))
    assert lines == ["HTTP 500", 'data: {"type":"ping"}', "event: error", "data: {}"]


@pytest.mark.parametrize("key", ["messages", "input", "contents"])
def test_a_replay_rule_without_a_place_shows_both_ends_of_the_conversation(key):
    request = json.dumps({key: list(range(6)), "tools": ["unused"]})
    both = Evidence((ShownExchange("{}", 200, stream(1)), ShownExchange(request, 200, "unused")))
    assert excerpts(pointing("replay.pairing", exchange=1), both) == {
        "response 1": 'data: {"n":1}',
        "request 2": "0\n1\n… other messages\n3\n4\n5",
    }


def test_an_exchange_that_was_not_kept_has_no_excerpt():
    assert excerpts(pointing(exchange=3), evidence()) == {}
    assert excerpts(pointing("replay.pairing"), Evidence()) == {}


def test_the_summary_groups_skips():
    skips = [result(verdict="skip", reason=reason) for reason in ("a", "b", "b")]
    assert summary([*skips, result(verdict="fail"), result()]).split("\n") == [
        "5 cases: 1 pass, 1 fail, 3 skip",
        "  2 skipped: b",
        "  1 skipped: a",
    ]
    assert summary([]) == "no cases"


def test_the_summary_stays_short_however_many_reasons_there_are():
    lacking = [f"the loop does not declare {each}" for each in ("a", "a, b", "c")]
    skips = [result(verdict="skip", reason=each) for each in (*lacking, *"uvwxyz")]
    errors = [result(verdict="error", reason=f"it broke\nat {line}") for line in (1, 2)]
    lines = summary(skips + errors).split("\n")
    assert lines[1:3] == [
        "  2 in error: it broke",
        "  3 skipped: the loop does not declare a, b, c",
    ]
    assert lines[6:] == ["  3 skipped for other reasons, which -v shows"]
