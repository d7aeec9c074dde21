"""Sound ways to keep a conversation that the vendors' SDKs have."""

from dataclasses import replace

import pytest

import loopcheck
from loopcheck.wire import get_dialect
from support.keeping_loop import Keeper, play
from support.plain_loop import errors, plain_loop


class StoresEachChunk(Keeper):
    kept = slice(None)

    def add(self, *messages):
        for message in messages:
            if message["role"] == "assistant" and not message.get("tool_calls"):
                text = message["content"]
                chunks = [text[n : n + 7] for n in range(0, len(text), 7)][self.kept]
                super().add(*({"role": "assistant", "content": chunk} for chunk in chunks))
            else:
                super().add(message)


class StoresTheLastChunk(StoresEachChunk):
    kept = slice(-1, None)


def test_an_answer_may_be_stored_as_one_message_for_each_chunk():
    assert play(StoresEachChunk, "session/three-messages").verdict == "pass"
    assert errors(play(StoresTheLastChunk, "session/three-messages")) == {"session.forgotten"}


@pytest.mark.parametrize("dialect", ["anthropic-messages", "openai-responses"])
def test_two_conversations_at_once_may_be_kept_by_the_server(dialect):
    @loopcheck.loop(dialects=[dialect], supports=["session", "concurrent"])
    def loop(task):
        earlier = task.memory.get("replies", [])

        def each(request, replies):
            task.memory["replies"] = replies
            if not (known := earlier + replies):
                return replace(request, extra=get_dialect(dialect).storage.fields)
            return replace(request, messages=request.messages[-1:], previous_id=known[-1].id)

        return plain_loop(task, each=each)

    outcome = loopcheck.run("concurrent/two-sessions", loop)
    assert (outcome.verdict, outcome.findings) == ("pass", ())
