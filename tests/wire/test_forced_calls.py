import pytest

from loopcheck.data.conversation import Call, Request, ToolChoice
from loopcheck.wire import Script, get_dialect, read_response
from loopcheck.wire.framing.sse import SSE


@pytest.mark.parametrize(
    ("name", "choice", "rules"),
    [
        ("openai-chat", ToolChoice("named", "w"), []),
        ("openai-chat", ToolChoice("auto"), ["stream.finish-mismatch"]),
        ("anthropic-messages", ToolChoice("named", "w"), ["stream.finish-mismatch"]),
    ],
)
def test_a_forced_call_may_finish_with_stop_only_in_chat(name, choice, rules):
    dialect = get_dialect(name)
    script = Script(calls=[Call("a", "w", fragments=["{}"])], finish="stop")
    body = b"".join(map(SSE.encode, dialect.write_stream(script)))
    reply = read_response(dialect, body, request=Request("m", (), tool_choice=choice))
    assert [finding.rule for finding in reply.findings] == rules
