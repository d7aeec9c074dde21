"""Responses that are polled for, steered or continued, and the reasons that end a turn."""

import json

import pytest

from loopcheck.traffic.sources import read_cases
from loopcheck.wire import get_dialect
from support.recorded import asker
from support.responses import DONE, FIND, FOUND, URL, asks, events, response, sse

GEMINI = "https://generativelanguage.googleapis.com/v1beta/models/gemini-2.5-pro:generateContent"
PROMPT = {"contents": [{"role": "user", "parts": [{"text": "Go."}]}]}
HALF = FIND | {"arguments": '{"q'}
BACKGROUND = [
    (URL, asks(background=True), response(status="queued")),
    (f"{URL}/resp_1", None, response(HALF, status="in_progress")),
    (f"{URL}/resp_1?stream=false", None, response(FIND)),
    (URL, asks(FIND, FOUND, background=True), response(status="queued", id="resp_2")),
    (f"{URL}/resp_2", None, response(DONE, id="resp_2")),
]


def summary(turn):
    calls = [call["arguments"] for call in turn["calls"]]
    return turn["finish"], turn["pending"], calls, [found["rule"] for found in turn["findings"]]


@pytest.mark.parametrize("status", ["queued", "in_progress"])
def test_no_call_of_a_pending_response_may_run(inspected, status):
    [turn] = inspected((URL, asks(), response(FIND, HALF | {"call_id": "c2"}, status=status)))
    assert summary(turn) == (None, True, [None, None], [])


def test_the_last_poll_gives_the_turn(inspected, replayed):
    turns = inspected(*BACKGROUND)
    assert [summary(turn) for turn in turns if turn["dialect"]] == [
        (None, True, [], []),
        ("calls", False, [{"q": 1}], []),
        (None, True, [], []),
        ("stop", False, [], []),
    ]
    assert replayed() == ("spec", [("find", {"q": 1}, "found")], "Done.")


def test_the_server_stores_what_the_last_poll_gave(inspected, replayed):
    more = {"input": [FOUND], "previous_response_id": "resp_1"}
    turns = inspected(*BACKGROUND[:3], (URL, more, response(DONE, id="resp_2")))
    assert summary(turns[-1]) == ("stop", False, [], [])
    assert replayed() == ("spec", [("find", {"q": 1}, "found")], "Done.")
    assert summary(inspected((URL, asks(), None), (URL, more, response(DONE)))[1])[-1] == []


def test_only_a_client_that_asks_for_the_background_has_to_poll(inspected, tmp_path):
    inspected(*BACKGROUND)
    ask = asker(tmp_path / "traffic.har")
    assert ask(URL, asks(background=True))["status"] == "queued"
    assert ask(f"{URL}/resp_1") == response(FIND)
    assert ask(URL, asks(FIND, FOUND))["output"][0]["content"][0]["text"] == "Done."


def test_a_response_that_fails_or_is_cancelled_in_the_background(inspected, tmp_path):
    failed = response(status="failed", error={"message": "boom"})
    turns = inspected(
        BACKGROUND[0],
        (f"{URL}/resp_1", None, failed),
        BACKGROUND[3],
        (f"{URL}/resp_2/cancel", {}, response(status="cancelled", id="resp_2")),
    )
    assert (turns[1]["error"], turns[3]["dialect"]) == ("boom", None)
    assert [case.turns[0].means.fails for case in read_cases(tmp_path / "traffic.har")] == [
        True
    ] * 2


def test_an_imported_case_gives_the_failure_at_once(inspected, cli, tmp_path):
    failed = response(status="failed", error={"message": "boom"})
    inspected(BACKGROUND[0], (f"{URL}/resp_1", None, failed))
    cli("import", "traffic.har", "--out", ".")
    [case] = read_cases(tmp_path / "traffic.yaml")
    assert (json.loads(case.turns[0].body), case.turns[0].means.fails) == (failed, True)


def test_a_stream_that_is_taken_up_again(inspected):
    made, asked = events(FIND), asks(background=True, stream=True)
    resumed = f"{URL}/resp_1?stream=true&starting_after=1", None, sse(made[2:])
    turns = inspected((URL, asked, sse(made[:3])), resumed)
    assert list(map(summary, turns)) == [(None, True, [], []), ("calls", False, [{"q": 1}], [])]
    assert summary(inspected((URL, asked, sse(made[:3])))[0]) == (
        None,
        False,
        [None],
        ["stream.cut"],
    )


def test_fetching_a_finished_response_again_is_no_turn(inspected):
    turns = inspected((URL, asks(), response(FIND)), BACKGROUND[2])
    assert [len(turn["calls"]) for turn in turns] == [1, 0]


@pytest.mark.parametrize(
    ("reason", "finish"),
    [
        ("steered", "stop"),
        ("content_filter", "filtered"),
        ("max_output_tokens", "length"),
        ("max_messages", "length"),
        ("reasoning_deadline_exceeded", "length"),
    ],
)
def test_why_a_response_is_incomplete(reason, finish):
    body = sse(events(DONE, end="incomplete", incomplete_details={"reason": reason}))
    reply = get_dialect("openai-responses").read_reply(body)
    assert (reply.finish, reply.findings) == (finish, ())


def test_steering_is_no_fault_of_the_turn(cli, tmp_path):
    refused = {"type": "response.steer.failed", "error": {"message": "Too late."}}
    *start, end = events(FIND)
    log = [*start, {"type": "response.steer"}, refused, end, {"type": "response.steer.pending"}]
    (path := tmp_path / "log.sse").write_bytes(sse([*log, *events(DONE), start[1]]))
    first, successor = json.loads(cli("inspect", path, "--json").stdout)["turns"]
    assert summary(first) == ("calls", False, [{"q": 1}], [])
    assert summary(successor) == ("stop", False, [], ["stream.after-end"])


def candidate(text, reason, **fields):
    content = {"role": "model", "parts": [{"text": text}]}
    return {"candidates": [{"content": content, "finishReason": reason, **fields}]}


@pytest.mark.parametrize(
    ("finish", "reasons"),
    [
        ("length", "MAX_TOKENS CONTINUATION"),
        ("filtered", "SAFETY RECITATION LANGUAGE BLOCKLIST PROHIBITED_CONTENT SPII ESCALATION"),
        ("filtered", "MODEL_ARMOR IMAGE_SAFETY IMAGE_PROHIBITED_CONTENT IMAGE_RECITATION"),
        ("error", "OTHER IMAGE_OTHER NO_IMAGE MALFORMED_FUNCTION_CALL MALFORMED_RESPONSE"),
        ("error", "UNEXPECTED_TOOL_CALL TOO_MANY_TOOL_CALLS MISSING_THOUGHT_SIGNATURE"),
        ("error", "PUP_LIMITED_DISABLED"),
    ],
)
def test_geminis_finish_reasons(inspected, finish, reasons):
    turns = inspected(*((GEMINI, PROMPT, candidate("Hi", reason)) for reason in reasons.split()))
    found = ["stream.provider-error"] * (finish == "error")
    assert list(map(summary, turns)) == [(finish, False, [], found)] * len(reasons.split())


def test_a_continuation_is_the_next_turn_of_its_run_and_no_retry(inspected, tmp_path):
    again = PROMPT | {"continuationToken": "AAAA"}
    start, rest = (
        candidate("One ", "CONTINUATION", continuationToken="AAAA"),
        candidate("two.", "STOP"),
    )
    inspected((GEMINI, PROMPT, start), (GEMINI, again, rest))
    [case] = read_cases(path := tmp_path / "traffic.har")
    assert [turn.means.say for turn in case.turns] == ["One ", "two."]
    ask = asker(path)
    assert [ask(GEMINI, body) for body in (PROMPT, PROMPT, again)] == [start, start, rest]
