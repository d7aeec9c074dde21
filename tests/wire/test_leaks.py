"""The markup of the common model families is found, and text that only looks like it is not."""

import json

import pytest

from loopcheck.data.conversation import Call, Message, Request, Result, TextPart
from loopcheck.wire import get_dialect


def asking(prompt="Hello?", **more):
    return Request("m", (Message("user", (TextPart(prompt),)),), **more)


def leaks(request, text="", value="Oslo"):
    function = {"name": "f", "arguments": json.dumps({"a": [value]})}
    calls = [{"id": "c", "type": "function", "function": function}]
    choice = {"message": {"content": text, "tool_calls": calls}, "finish_reason": "tool_calls"}
    body = json.dumps({"choices": [choice]}).encode()
    reply = get_dialect("openai-chat").read_reply(body, 200, request)
    assert reply.calls == [Call("c", "f", {"a": [value]})]
    return [finding.rule.removeprefix("stream.") for finding in reply.findings]


LEAKS = {
    "leaked-markup": [
        '<|tool_call>call:f{city:<|"|>Oslo<|"|>}<tool_call|>',
        "<start_function_call>call:f{city:<escape>Oslo<escape>}<end_function_call>",
        "call:f{city:Oslo}",
        '```tool_code\nprint(f(city="Oslo"))\n```',
        '<minimax:tool_call><invoke name="f">',
        "<|tool_call_start|>[f()]<|tool_call_end|>",
    ],
    "leaked-reasoning": [
        "<think>\n\n</think>\n\nHi",
        "They greet me.</think>Hi",
        "[THINK]Hm[/THINK]Hi",
        "◁think▷Hm◁/think▷Hi",
        "<|channel>thought\nHm<channel|>Hi",
        "<thought>Hm</thought>Hi",
    ],
    "leaked-token": [
        *("Hi<|im_end|>", "Hi<|eot_id|>", "Hi<|endoftext|>", "Hi<|end|>", "Hi<|return|>"),
        *("Hi<end_of_turn>", "Hi<turn|>", "Hi<｜end▁of▁sentence｜>", "Hi</s>", "\n</tool_call>"),
    ],
}


@pytest.mark.parametrize("fault", LEAKS)
def test_markup_in_text_is_a_leak_unless_the_request_holds_it(fault):
    for text in LEAKS[fault]:
        assert leaks(None, text) == leaks(asking(), text) == [fault], text
        assert leaks(asking(f"Repeat: {text}"), text) == [], text


def test_text_that_only_looks_like_markup_is_no_leak():
    for text in (
        "It ends with `<|im_end|>`, or:\n```\n<|eot_id|>\n```",
        'R1 writes <think> and </think> tags, and Qwen ends with "<|im_end|>".',
        "It costs <s>5</s> 4.",
        "<case><reasoning>None</reasoning></case>",
        "I recall:today{a:1}, and a <|> b.",
    ):
        assert leaks(asking(), text) == [], text


def test_markup_that_was_asked_for_is_no_leak_and_hides_no_other():
    thought, token = "<think>Hm</think>Hi", "It is <|im_end|>"
    result = Message("tool", (Result("c", "f", token),))
    assert leaks(asking("Reason in think tags first."), thought) == []
    assert leaks(asking(system="Open with <think>."), thought) == []
    assert leaks(asking(extra={"reasoning_format": "raw"}), thought) == []
    assert leaks(asking("Which special token ends a turn?"), token) == []
    assert leaks(Request("m", (result,)), token) == []
    assert leaks(asking("What do you think?"), thought) == ["leaked-reasoning"]
    assert leaks(asking(token), f"{token}<|eot_id|>") == ["leaked-token"]


def test_markup_in_an_argument_is_a_leak_unless_the_request_holds_it():
    for value in (
        *("Oslo<|im_end|>", '<|"|>Oslo<|"|>', "<escape>Oslo<escape>", "Oslo</arg_value>"),
        *("Oslo\n</parameter>\n<parameter=unit>\nC", "Oslo</tool_call>", "Oslo</think>"),
    ):
        assert leaks(None, value=value) == leaks(asking(), value=value) == ["arguments-markup"]
        assert leaks(asking(f"Save {value}"), value=value) == [], value


def test_markup_within_a_document_counts_only_where_the_request_is_known():
    template = "<|im_start|>user\nHi<|im_end|>"
    assert leaks(None, value=template) == []
    assert leaks(asking(), value=template) == ["arguments-markup"]
    assert leaks(asking(), value='<function name="f"><parameter>1</parameter></function>') == []
