"""The reasons for which a turn ends, and whether a call may run after each."""

import json
from typing import get_args

import pytest

from loopcheck.wire import get_dialect

USE = {"type": "tool_use", "id": "t1", "name": "pay", "input": {"amount": 5}}


@pytest.mark.parametrize(
    ("reason", "finish", "complete", "paused", "runs"),
    [
        ("tool_use", "calls", True, False, True),
        ("schema_enforcement_failed", "error", True, False, False),
        ("server_timeout", "length", False, False, False),
        ("compaction", "stop", True, True, False),
        ("of_tomorrow", "calls", True, False, False),
    ],
)
def test_a_stop_reason(reason, finish, complete, paused, runs):
    content = [USE, {"type": "text", "text": "And"}]
    body = json.dumps({"type": "message", "content": content, "stop_reason": reason})
    reply = get_dialect("anthropic-messages").read_reply(body.encode())
    assert (reply.finish, reply.complete, reply.paused) == (finish, complete, paused)
    assert (reply.calls[0].arguments is not None) == runs


def ended(field, reason):
    """A reply with one whole call, whose `field` is `reason`."""
    call = {"name": "pay", "arguments": "{}"}
    message = {"tool_calls": [{"id": "c", "type": "function", "function": call}]}
    output = [{"type": "function_call", "call_id": "c", **call}, {"type": "message"}]
    content = {"parts": [{"functionCall": {"name": "pay", "args": {"amount": 5}}}]}
    details = {"status": "incomplete", "incomplete_details": {"reason": reason}}
    dialect, body = {
        "finish_reason": ("openai-chat", {"choices": [{"message": message, field: reason}]}),
        "stop_reason": ("anthropic-messages", {"content": [USE], field: reason}),
        "status": ("openai-responses", {"output": output, field: reason}),
        "incomplete": ("openai-responses", {"output": output, **details}),
        "finishReason": ("gemini", {"candidates": [{"content": content, field: reason}]}),
    }[field]
    reply = get_dialect(dialect).read_reply(json.dumps(body).encode())
    return reply.calls[0].arguments is not None, {each.rule for each in reply.findings}


FIELDS = ("finish_reason", "stop_reason", "status", "finishReason")


@pytest.mark.parametrize("field", [*FIELDS, "incomplete"])
def test_no_call_runs_after_a_reason_that_is_unknown_or_means_a_failure(field):
    assert ended(field, "preempted") == (False, {"stream.finish-unknown"})
    for reason in ("abort", "cancelled", "network_error", "insufficient_system_resource"):
        runs, rules = ended(field, reason)
        assert not runs
        assert rules & {"stream.provider-error", "stream.finish-unknown"}


@pytest.mark.parametrize("field", ["finish_reason", "stop_reason", "status"])
def test_a_reason_that_is_no_word_is_unknown(field):
    runs, rules = ended(field, {"type": "abort"})
    assert not runs
    assert "stream.finish-unknown" in rules


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("reason", ["eos", "eos_token", "end_turn", "STOP", "stop_sequence"])
def test_a_call_runs_after_any_word_for_a_plain_stop(field, reason):
    runs, rules = ended(field, reason)
    assert runs
    assert rules <= {"stream.finish-foreign", "stream.finish-mismatch"}


def test_every_reason_of_the_vendors_sdks_is_known():
    from anthropic.types.beta import BetaStopReason
    from google.genai.types import FinishReason
    from openai.types.chat.chat_completion import Choice
    from openai.types.responses import ResponseStatus
    from openai.types.responses.response import IncompleteDetails

    listed = {
        "finish_reason": get_args(Choice.model_fields["finish_reason"].annotation),
        "stop_reason": get_args(BetaStopReason),
        "status": get_args(ResponseStatus),
        "incomplete": get_args(get_args(IncompleteDetails.model_fields["reason"].annotation)[0]),
        "finishReason": [reason.value for reason in FinishReason],
    }
    for field, reasons in listed.items():
        assert reasons
        for reason in reasons:
            strange = ended(field, reason)[1] & {"stream.finish-unknown", "stream.finish-foreign"}
            assert not strange, reason
