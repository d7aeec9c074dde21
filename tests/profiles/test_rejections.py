"""A server that tells two faults of one rule apart gets its own error for each."""

import pytest

from loopcheck.profiles import get_profile
from profiles.sent import (
    CALL_ITEM,
    ENCRYPTED,
    ITEM,
    USER,
    A,
    chat,
    detailed,
    function_call,
    output,
    responses,
    stored,
)

BARE_ITEM = ITEM | {"encrypted_content": None}


def rejection(sent, profile):
    (finding,) = (each for each in sent.findings(profile) if each.severity == "error")
    assert profile in finding.servers
    return get_profile(profile, sent.dialect).rejection(finding)


@pytest.mark.parametrize(
    ("sent", "status", "code", "param"),
    [
        (chat(USER, tools=[]), 400, "empty_array", "tools"),
        (chat(USER, tool_choice="auto"), 400, None, "tool_choice"),
        (chat(USER, parallel_tool_calls=True), 400, None, "parallel_tool_calls"),
        (
            responses(USER, function_call("x" * 65), output("x" * 65)),
            400,
            "string_above_max_length",
            "input",
        ),
        (responses(USER, CALL_ITEM | {"id": A}, output()), 400, None, "input"),
        (stored(CALL_ITEM), 400, None, "input"),
        (stored(BARE_ITEM, CALL_ITEM, store=False), 404, None, "input"),
        (responses(USER, ITEM, USER), 400, None, "input"),
        (
            stored(ITEM | {"encrypted_content": "c2ln"}, CALL_ITEM),
            400,
            "invalid_encrypted_content",
            None,
        ),
    ],
)
def test_openai_gives_each_fault_its_status_and_code(sent, status, code, param):
    actual, body = rejection(sent, "openai")
    assert (actual, body["error"]["code"], body["error"]["param"]) == (status, code, param)


def test_openrouter_wraps_the_error_of_the_server_behind_it():
    status, body = rejection(detailed(issued=ENCRYPTED), "openrouter")
    assert (status, body["error"]["code"]) == (400, 400)
    assert "reasoning_details" in body["error"]["metadata"]["raw"]
