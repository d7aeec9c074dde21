"""The environment of a loop under test: the user's own, with no way to a real provider."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager

API_KEY = "loopcheck-test-key"

_LOOPBACK = "127.0.0.1,localhost"
# What the official SDKs and the usual frameworks read.
_KEYS = (
    *("OPENAI_API_KEY", "ANTHROPIC_API_KEY"),
    *("GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"),
)
_URLS = ("OPENAI_BASE_URL", "OPENAI_API_BASE", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL")
_PROVIDER = re.compile(
    "(OPENAI|AZURE_OPENAI|AZURE_AI|AZURE(?=_API_)|ANTHROPIC|CLAUDE|GEMINI|GOOGLE(?=_API_KEY)"
    "|GOOGLE_GEMINI|GOOGLE_GENERATIVE_AI|GOOGLE_VERTEX|AI_GATEWAY|CEREBRAS|CO(?=_API_)|COHERE"
    "|DASHSCOPE|DEEPINFRA|DEEPSEEK|FIREWORKS|GROQ|LITELLM|LLM|MINIMAX|MISTRAL|MOONSHOT|NVIDIA|OLLAMA"
    "|OPENROUTER|PERPLEXITY|PORTKEY|SAMBANOVA|TOGETHER|XAI|ZAI)(_[A-Z]+)*?"
    "_((?P<key>KEY|TOKEN)|BASE_URL|API_BASE|API_URL|ENDPOINT)",
    re.IGNORECASE,  # as settings libraries read them
)
_TO_VERTEX = "GOOGLE_GENAI_USE_VERTEXAI"  # which has credentials of its own, in files

_lock = threading.Lock()
_origins: list[str] = []  # one for each loop that is running in this process
_original: dict[str, str | None] = {}


def guarded(origin: str) -> dict[str, str]:
    """The variables to change so that a client on its defaults reaches the player at `origin`."""
    changes = dict.fromkeys(_KEYS, API_KEY) | {name: _base_url(name, origin) for name in _URLS}
    for name in os.environ:
        if found := _PROVIDER.fullmatch(name):
            changes[name] = API_KEY if found["key"] else _base_url(name, origin)
    if _TO_VERTEX in os.environ:
        changes[_TO_VERTEX] = "false"
    return changes | _loopback_unproxied()


@contextmanager
def pointed_at(origin: str) -> Iterator[None]:
    """Guard this process's own variables, until the last loop that is running in it has ended."""
    with _lock:
        _origins.append(origin)
        for name, value in guarded(origin).items():
            _original.setdefault(name, os.environ.get(name))
            os.environ[name] = value
    try:
        yield
    finally:
        with _lock:
            _origins.remove(origin)
            while _original and not _origins:
                name, original = _original.popitem()
                if original is None:
                    os.environ.pop(name, None)
                else:
                    os.environ[name] = original


def _loopback_unproxied() -> dict[str, str]:
    """The variables that keep a proxy in the environment from capturing the harness's traffic."""
    if not any(name.lower().endswith("_proxy") for name in os.environ):
        return {}
    already = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
    if already != "*" and _LOOPBACK not in already:
        already = f"{already},{_LOOPBACK}".lstrip(",")
    return {"no_proxy": already, "NO_PROXY": already}


def _base_url(name: str, origin: str) -> str:
    adds_its_own_path = name.upper().startswith(("ANTHROPIC", "CLAUDE", "GEMINI", "GOOGLE"))
    return origin if adds_its_own_path else f"{origin}/v1"
