"""Anthropic's rarer reasons to stop, after none of which a call may run."""

import json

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
        ("of_tomorrow", "stop", True, False, False),
    ],
)
def test_a_stop_reason(reason, finish, complete, paused, runs):
    content = [USE, {"type": "text", "text": "And"}]
    body = json.dumps({"type": "message", "content": content, "stop_reason": reason})
    reply = get_dialect("anthropic-messages").read_reply(body.encode())
    assert (reply.finish, reply.complete, reply.paused) == (finish, complete, paused)
    assert (reply.calls[0].arguments is not None) == runs
