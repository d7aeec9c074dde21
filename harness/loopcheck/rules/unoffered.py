"""A loop that raises before its first request may have refused a tool, or crashed on its schema."""

import re

from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.findings import broken, rule
from loopcheck.data.text import clip, printable, show
from loopcheck.data.transcript import LoopEnd, Transcript
from loopcheck.rules.played import Findings, PlayedCase

_SCALARS = ("string", "integer", "number", "boolean")
_OVERFLOW = re.compile(r"RecursionError|recursion depth|call stack size|stack ?overflow", re.I)
_OF_SCHEMAS = re.compile(
    r"schema|\$ref|\$defs|\breferences?\b|recurs|circular|cycl|\bunion|(any|one|all)_?of\b"
    r"|annotation|type hint",
    re.IGNORECASE,
)
_OF_TOOLS = re.compile(r"\b(tool|function|parameter)s?\b", re.IGNORECASE)


def refused_tool(setup: Setup, transcript: Transcript) -> str | None:
    """A framework may take only a function's names, or simple schemas, and say so at the start."""
    end = transcript.conduct.end
    if transcript.provider.exchanges or end.kind != "raised" or _is_crash(end):
        return None
    for name, spec in setup.specs.items():
        if not name.isidentifier() and name in end.text:
            return f"the loop takes no tool with the name {show(name)}"
        is_about_it = name in end.text or _OF_SCHEMAS.search(end.text)
        # A parser that reads all the tools at once may only say that it could not.
        is_unread = has_rich_schema(setup, name) and _OF_TOOLS.search(end.text)
        if (is_about_it and not _is_simple(spec)) or is_unread:
            return f"the loop does not take a tool's schema: {printable(clip(end.text, 200))}"
    return None


def crashed_on_schema(setup: Setup, transcript: Transcript) -> bool:
    """With no schema written out in the case, the adapter is the likelier culprit."""
    provider, end = transcript.provider, transcript.conduct.end
    if provider.exchanges or provider.strays or end.kind != "raised" or not _is_crash(end):
        return False
    return any(has_rich_schema(setup, name) for name in setup.specs)


def has_rich_schema(setup: Setup, name: str) -> bool:
    """Whether the case writes out this tool's schema, and it has more than plain scalars."""
    tool = setup.tools.get(name)
    return bool(tool and tool.parameters) and not _is_simple(setup.specs[name])


@rule(
    "offer.crashed",
    "the loop crashed on a tool's schema, before its first request",
    why="One such tool, perhaps from an MCP server, stops every conversation, and the error does "
    "not say which. A loop may instead refuse the tool with an error that names it or its schema.",
    fix="Expect `$ref`, `anyOf` or a list in place of a `type`. When you inline references, stop "
    "at one that you are already inside.",
    since=3,
)
def check_crash(played: PlayedCase) -> Findings:
    expected = "a request, or an error that says which schema the loop does not take"
    yield broken("offer.crashed", expected=expected, actual=clip(played.end.text, 400))


def _is_crash(end: LoopEnd) -> bool:
    return bool(end.accident or _OVERFLOW.search(end.text))


def _is_simple(tool: ToolSpec) -> bool:
    return "$ref" not in tool.parameters and all(
        each.get("type") in _SCALARS and each.keys().isdisjoint(("enum", "const"))
        for each in tool.properties.values()
    )
