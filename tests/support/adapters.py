"""The module that each shipped adapter needs."""

MODULES = {
    "anthropic": "anthropic",
    "google-genai": "google.genai",
    "langchain": "langchain_openai",
    "openai": "openai",
    "openai-agents": "agents",
    "pydantic-ai": "pydantic_ai",
}
