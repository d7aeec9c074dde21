"""Loops that ship with loopcheck. Each is usable by name, and short enough to copy."""

from typing import NamedTuple


class Adapter(NamedTuple):
    module: str  # in this folder; it defines `loop`
    packages: tuple[str, ...] = ()  # whose versions a report states

    @property
    def target(self) -> str:
        return f"{__name__}.{self.module}:loop"


# An adapter's name is also that of the extra which installs its packages.
ADAPTERS = {
    "reference": Adapter("reference"),
    "anthropic": Adapter("anthropic_sdk", ("anthropic",)),
    "google-adk": Adapter("google_adk", ("google-adk",)),
    "google-genai": Adapter("google_genai", ("google-genai",)),
    "haystack": Adapter("haystack_agent", ("haystack-ai",)),
    "langchain": Adapter("langchain_agent", ("langchain", "langchain-openai")),
    "llama-index": Adapter(
        "llama_index_agent", ("llama-index-core", "llama-index-llms-openai-like")
    ),
    "openai": Adapter("openai_sdk", ("openai",)),
    "openai-agents": Adapter("openai_agents", ("openai-agents",)),
    "pydantic-ai": Adapter("pydantic_ai_agent", ("pydantic-ai-slim",)),
    "smolagents": Adapter("smolagents_agent", ("smolagents",)),
}
