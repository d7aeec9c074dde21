"""Frameworks that read signatures can call tools whose parameters Python could not declare."""

import pytest

from support.adapters import skip_unless_installed
from support.playing import play

CASE = """
    turns:
      - calls: [{name: send, arguments: {from: Oslo, user-id: 7, tags: [a], body: {k: 1}, x: null}}]
      - say: Sent.
"""


@pytest.mark.parametrize(
    ("adapter", "dialect"),
    [
        ("anthropic", "anthropic-messages"),
        ("google-adk", "gemini"),
        ("google-genai", "gemini"),
        ("langchain", "openai-chat"),
        ("llama-index", "openai-chat"),
        ("openai-agents", "openai-chat"),
        ("pydantic-ai", "openai-chat"),
    ],
)
def test_keywords_and_hyphens_reach_the_tool(adapter, dialect):
    skip_unless_installed(adapter)
    result = play(CASE, adapter, dialect, time_scale=20).result
    assert result.verdict == "pass", (result.reason, result.findings)
