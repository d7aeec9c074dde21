"""Loops that ship with loopcheck. Each is usable by name, and short enough to copy."""

from typing import NamedTuple


class Adapter(NamedTuple):
    target: str
    extra: str = ""  # of loopcheck, which installs what the adapter needs
    packages: tuple[str, ...] = ()  # whose versions a report states


ADAPTERS = {
    "reference": Adapter("loopcheck.adapters.reference:loop"),
    "anthropic": Adapter("loopcheck.adapters.anthropic_sdk:loop", "anthropic", ("anthropic",)),
    "google-genai": Adapter(
        "loopcheck.adapters.google_genai:loop", "google-genai", ("google-genai",)
    ),
    "langchain": Adapter(
        "loopcheck.adapters.langchain_agent:loop", "langchain", ("langchain", "langchain-openai")
    ),
    "openai": Adapter("loopcheck.adapters.openai_sdk:loop", "openai", ("openai",)),
    "openai-agents": Adapter(
        "loopcheck.adapters.openai_agents:loop", "openai-agents", ("openai-agents",)
    ),
    "pydantic-ai": Adapter(
        "loopcheck.adapters.pydantic_ai_agent:loop", "pydantic-ai", ("pydantic-ai-slim",)
    ),
}
