import pytest

from loopcheck.data.conversation import Request, ToolChoice
from loopcheck.wire import Script, ScriptedCall, get_dialect, read_response
from loopcheck.wire.framing import sse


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
    script = Script(calls=[ScriptedCall("a", "w", ["{}"])], finish="stop")
    body = b"".join(map(sse.encode, dialect.write_stream(script)))
    reply = read_response(dialect, body, request=Request("m", (), tool_choice=choice))
    assert [finding.rule for finding in reply.findings] == rules
