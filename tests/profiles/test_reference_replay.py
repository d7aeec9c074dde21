"""The reference loop reshapes a turn that its server would not take back as it came."""

import json

import pytest

from loopcheck.data.conversation import Request
from loopcheck.profiles import get_profile
from loopcheck.reference.history import History
from loopcheck.reference.tools import CallResult
from loopcheck.rules.requests import check_request
from loopcheck.wire import get_dialect
from loopcheck.wire.dialects.responses.requests import LONGEST_OUTPUT
from profiles.sent import (
    CALL_ITEM,
    ITEM,
    SAID,
    USER,
    A,
    asks,
    call,
    completion,
    response,
)

CHAT, RESPONSES = "openai-chat", "openai-responses"
RAN = CallResult("ok", is_error=False)
HEADER = "<|channel|>analysis<|message|>"
BLANK = SAID | {"content": [{"type": "output_text", "text": "\n"}]}
UNSIGNED_ITEM = ITEM | {"encrypted_content": None}

TURNS = {
    "text after a call": ("deepseek", RESPONSES, response(ITEM, CALL_ITEM, SAID), RAN),
    "blank text after reasoning": ("openai", RESPONSES, response(ITEM, BLANK, CALL_ITEM), RAN),
    "skipped call after reasoning": (
        "openai",
        RESPONSES,
        response(SAID, UNSIGNED_ITEM, CALL_ITEM),
        CallResult("No.", skipped=True),
    ),
    "huge result": (
        "openai",
        RESPONSES,
        response(CALL_ITEM),
        CallResult("x" * (LONGEST_OUTPUT + 1), is_error=False),
    ),
    "header in text": ("gpt-oss", CHAT, completion(asks(call(), content=HEADER)), RAN),
    "header in thinking": (
        "gpt-oss",
        CHAT,
        completion(asks(call(), reasoning_content=HEADER)),
        RAN,
    ),
    "no tools on offer": ("bedrock-gateway", CHAT, completion(asks(call())), RAN),
    "reasoning in another field": ("kimi", CHAT, completion(asks(call(), reasoning="Hm")), RAN),
}


@pytest.mark.parametrize("what", TURNS)
def test_the_replay_satisfies_the_profile(what):
    name, dialect, body, answer = TURNS[what]
    wire, profile = get_dialect(dialect), get_profile(name, dialect)
    reply = wire.read_reply(json.dumps(body).encode())
    history = History(wire.read_messages([USER]), profile)
    history.add_turn(reply.parts, {A: answer}, None)

    sent = wire.read_request(
        wire.write_request(Request("m", tuple(history.messages)), profile.style)
    )

    assert check_request(sent, profile, [reply]) == []
    _, turn, results = sent.messages
    assert turn.text.replace("\u200d", "") == reply.text
    assert results.results[0].content == answer.text
