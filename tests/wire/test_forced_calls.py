import pytest

from loopcheck.data.conversation import Request, ToolChoice
from loopcheck.wire import Script, ScriptedCall, get_dialect, read_response, sse


@pytest.mark.parametrize(
    ("choice", "rules"),
    [(ToolChoice("named", "w"), []), (ToolChoice("auto"), ["stream.finish-mismatch"])],
)
def test_a_forced_call_may_finish_with_stop(choice, rules):
    chat = get_dialect("openai-chat")
    script = Script(calls=[ScriptedCall("a", "w", ["{}"])], finish="stop")
    body = b"".join(map(sse.encode, chat.write_stream(script)))
    reply = read_response(chat, body, request=Request("m", (), tool_choice=choice))
    assert [finding.rule for finding in reply.findings] == rules
