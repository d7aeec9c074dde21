"""Loops that ship with loopcheck. Each is usable by name, and short enough to copy."""

from typing import NamedTuple


class Adapter(NamedTuple):
    target: str
    extra: str = ""  # of loopcheck, which installs what the adapter needs
    packages: tuple[str, ...] = ()  # whose versions a report states


ADAPTERS = {
    "reference": Adapter("loopcheck.subjects.adapters.reference:loop"),
    "anthropic": Adapter(
        "loopcheck.subjects.adapters.anthropic_sdk:loop", "anthropic", ("anthropic",)
    ),
    "google-genai": Adapter(
        "loopcheck.subjects.adapters.google_genai:loop", "google-genai", ("google-genai",)
    ),
    "langchain": Adapter(
        "loopcheck.subjects.adapters.langchain_agent:loop",
        "langchain",
        ("langchain", "langchain-openai"),
    ),
    "openai": Adapter("loopcheck.subjects.adapters.openai_sdk:loop", "openai", ("openai",)),
    "openai-agents": Adapter(
        "loopcheck.subjects.adapters.openai_agents:loop", "openai-agents", ("openai-agents",)
    ),
    "pydantic-ai": Adapter(
        "loopcheck.subjects.adapters.pydantic_ai_agent:loop", "pydantic-ai", ("pydantic-ai-slim",)
    ),
}
