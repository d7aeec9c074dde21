"""Demands that depend on the model or the host, as `loopcheck inspect` finds them."""

import json

import pytest

from loopcheck.runner.inspection import inspect_file
from profiles.sent import (
    CLAUDE_TOOLS,
    REDACTED,
    TEXT,
    THINKING,
    USER,
    B,
    chat,
    claude,
    message,
    result,
    tool,
    use,
    used,
)

ANTHROPIC = "https://api.anthropic.com/v1/messages"
DEEPSEEK = "https://api.deepseek.com/chat/completions"
KIMI = "https://api.moonshot.ai/v1/chat/completions"
FABLE = "claude-fable-5-1"
OTHER_TOOL = CLAUDE_TOOLS[0] | {"name": "g"}
CACHED = {"cache_control": {"type": "ephemeral"}}
ERROR, WARNING, SOUND = ["error"], ["warning"], []


@pytest.fixture
def severities(tmp_path):
    """Of one rule's findings on the last request. Each exchange is a request's body and a reply."""

    def severities(rule, url, *exchanges):
        entries = [
            {
                "request": {"method": "POST", "url": url, "postData": {"text": json.dumps(body)}},
                "response": {"status": 200, "content": {"text": json.dumps(reply)}},
            }
            for body, reply in exchanges
        ]
        (path := tmp_path / "traffic.har").write_text(json.dumps({"log": {"entries": entries}}))
        last = inspect_file(path)[-1]
        assert last["profile"]
        return [each["severity"] for each in last["findings"] if each["rule"] == rule]

    return severities


def on_mismatch(behaviour):
    binding = {"prefix_mismatch_behavior": behaviour}
    return {"system": "New", "thinking": {"type": "adaptive", "block_binding": binding}}


def replay(greeting=USER, blocks=(THINKING,)):
    return {"messages": [greeting, *claude([*blocks, use()], [used()]).body["messages"][1:]]}


@pytest.mark.parametrize(
    ("model", "change", "expected"),
    [
        (FABLE, {}, SOUND),
        (FABLE, {"system": "New"}, ERROR),
        (FABLE, {"system": [{"type": "text", "text": "Old"} | CACHED]}, SOUND),
        (FABLE, {"tools": [*CLAUDE_TOOLS, OTHER_TOOL]}, ERROR),
        (FABLE, {"tools": [CLAUDE_TOOLS[0] | {"description": "New"}]}, ERROR),
        (FABLE, {"tools": [*CLAUDE_TOOLS, OTHER_TOOL | {"defer_loading": True}]}, SOUND),
        (FABLE, replay(USER | {"content": "Hello"}), ERROR),
        (FABLE, replay(USER | {"content": [TEXT | {"text": "Hi"} | CACHED]}), SOUND),
        (FABLE, replay(blocks=()) | {"system": "New"}, SOUND),
        (FABLE, on_mismatch("drop_block"), SOUND),
        ("claude-opus-5-5", {"system": "New"}, WARNING),
        ("claude-opus-5-5", on_mismatch("error"), ERROR),
        ("claude-fable-5", on_mismatch("error"), SOUND),
        ("claude-mythos-5-1", {"system": "New"}, SOUND),
    ],
)
def test_thinking_is_bound_to_what_came_before_it(severities, model, change, expected):
    first = claude(model=model, system="Old", tools=CLAUDE_TOOLS).body
    exchanges = (first, message(THINKING, use())), (first | replay() | change, message(TEXT))
    assert severities("replay.reasoning-altered", ANTHROPIC, *exchanges) == expected


@pytest.mark.parametrize(
    ("thinking", "content", "expected"), [([], "ok", SOUND), ([THINKING], "(cleared)", ERROR)]
)
def test_older_thinking_may_go_but_not_a_result(severities, thinking, content, expected):
    second = claude([THINKING, use()], [used()], model=FABLE)
    later = [REDACTED, use(B)], [used(B)]
    third = claude([*thinking, use()], [used(content=content)], *later, model=FABLE)
    exchanges = (second.body, message(REDACTED, use(B))), (third.body, message(TEXT))
    assert severities("replay.reasoning-altered", ANTHROPIC, *exchanges) == expected


NAMED = {"type": "function", "function": {"name": "f"}}
OFF = {"thinking": {"type": "disabled"}}


@pytest.mark.parametrize(
    ("url", "model", "fields", "expected"),
    [
        (DEEPSEEK, "deepseek-chat", {"thinking": {"type": "enabled"}}, ERROR),
        (DEEPSEEK, "deepseek-chat", {}, SOUND),
        (DEEPSEEK, "deepseek-v4-pro", {}, ERROR),
        (DEEPSEEK, "deepseek-reasoner", {"tool_choice": NAMED}, ERROR),
        (DEEPSEEK, "deepseek-v4-pro", {"tool_choice": "auto"}, SOUND),
        (DEEPSEEK, "deepseek-v4-pro", OFF | {"reasoning_effort": "high"}, SOUND),
        (DEEPSEEK, "deepseek-v4-pro", {"reasoning_effort": "none"}, SOUND),
        (KIMI, "kimi-k2.6", {}, ERROR),
        (KIMI, "kimi-k2.6", OFF, SOUND),
        (KIMI, "kimi-k3", {"reasoning_effort": "high"}, SOUND),
        (KIMI, "kimi-k3", {"tool_choice": NAMED}, ERROR),
    ],
)
def test_a_model_may_think_unasked(severities, url, model, fields, expected):
    body = chat(USER, model=model, tools=[tool()], tool_choice="required").body | fields
    assert severities("replay.tool-options", url, (body, {})) == expected


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("claude-opus-5-5", ERROR),
        ("claude-sonnet-5-5@20261001", ERROR),
        ("claude-mythos-5-2", ERROR),
        ("claude-opus-5", SOUND),
        ("claude-fable-5-20260609", SOUND),
        ("claude-haiku-5-5", SOUND),
    ],
)
def test_some_models_take_no_forced_call(severities, model, expected):
    body = claude(model=model, tools=CLAUDE_TOOLS, tool_choice={"type": "any"}).body
    assert severities("replay.tool-options", ANTHROPIC, (body, message(use()))) == expected


@pytest.mark.parametrize(
    ("address", "model", "expected"),
    [
        ("openai.azure.com/openai/v1", "my-deployment", ERROR),
        ("openai.azure.com/openai/v1", "grok-4", WARNING),
        ("services.ai.azure.com/models", "gpt-5", ERROR),
        ("services.ai.azure.com/models", "my-deployment", WARNING),
        ("services.ai.azure.com/models", "gpt-oss-120b", WARNING),
        ("cognitiveservices.azure.com/openai/deployments/o4-mini", "", ERROR),
        ("cognitiveservices.azure.com/openai/deployments/DeepSeek-V3", "", WARNING),
    ],
)
def test_azure_is_openai_for_openais_models(severities, address, model, expected):
    url, body = f"https://mine.{address}/chat/completions", chat(USER, result(), model=model).body
    assert severities("replay.orphan-result", url, (body, {})) == expected
