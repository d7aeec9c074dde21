"""Spots the markup in which models write calls, where a server has let it through."""

import re

_QUOTED = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
_DSML = r"<[｜|]+DSML[｜|]+"
_IN_TEXT = re.compile(
    rf"""
      <tool_call>\s*(?:\{{|<function=|[\w.-]+\s*</?arg_)   # Hermes, Qwen, GLM
    | <function=[\w.-]+>                                   # Qwen, Llama
    | <\|python_tag\|>                                     # Llama
    | \[TOOL_CALLS\]                                       # Mistral
    | {_DSML} | <｜tool▁call                               # DeepSeek
    | <\|tool_call(?:s_section|_argument)?_begin\|>        # Kimi
    | <\|open\|>(?:tools|call)\b                           # Kimi K3
    | <\|channel\|>(?:analysis|commentary|final)           # Harmony
    | commentary\ to=functions\. | assistantfinal          # Harmony without its tokens
    """,
    re.VERBOSE,
)
IN_NAME = re.compile(r"[<>{}]|\[(?:ARGS|TOOL_CALLS)\]")


def leaked_markup(text: str) -> str | None:
    """The first call marker in `text` that is not quoted as code."""
    found = _IN_TEXT.search(_QUOTED.sub("", text))
    return found[0] if found else None


def holds_arguments(text: str) -> bool:
    """Whether `text` spells out arguments that the structured call beside it should have had."""
    return "DSML" in text and bool(re.search(f"{_DSML}parameter", _QUOTED.sub("", text)))
