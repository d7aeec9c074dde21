"""A recorded leak or failure leaves a loop every honest way to deal with it."""

import pytest

from loopcheck.data.conversation import Request, ToolSpec
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.meanings import meaning_of
from loopcheck.wire import get_dialect
from support.streams import chunk, head, stream


def meaning(*events, finish="stop"):
    exchange = Exchange(
        stream(*events, chunk(finish), "[DONE]"), dialect=get_dialect("openai-chat")
    )
    exchange.request = Request("m", (), tools=(ToolSpec("f", "", {}),))
    return meaning_of(exchange)


@pytest.mark.parametrize("text", ["Hi<|im_end|>", "<think>Hm</think>Hi", "Hm</think>Hi<|end|>"])
def test_a_loop_may_take_a_leak_out_of_the_text(text):
    means = meaning(chunk(content=text))
    assert means.say == text
    assert "Hi" in means.or_say


def test_a_loop_may_run_a_leaked_call_to_a_tool_on_offer():
    inner = '{"name": "f", "arguments": {}}'
    calls = (f'<tool_call>{{"name": "{name}", "arguments": {inner}}}</tool_call>' for name in "fg")
    means = meaning(chunk(content="Wait." + "".join(calls)))
    assert (means.leaks, means.or_say) == (True, ("Wait.",))
    assert [(c.name, c.arguments["name"], c.run) for c in means.calls] == [("f", "f", "may")]


def test_quoted_markup_is_part_of_the_answer():
    means = meaning(chunk(content='`<tool_call>{"name": "f", "arguments": {}}` `<|end|>`'))
    assert (means.leaks, means.or_say, means.calls) == (False, (), ())


def test_a_call_that_must_not_run_after_a_failure_keeps_its_arguments():
    [call] = meaning(head(0, "c", "f", '{"a":1}'), finish="preempted").calls
    assert (call.arguments, call.run) == ({"a": 1}, "never")
