"""A real provider never runs one of its own tools unless the request enables it."""

from collections.abc import Iterable

from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import Opaque, Request
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.transcript import Exchange
from loopcheck.wire.shapes import as_list, as_object, text_at

_GEMINI_PARTS = {"executableCode": "codeExecution", "toolCall": "a tool"}


def unasked_tool(setup: Setup, exchanges: Iterable[Exchange]) -> str | None:
    """The first tool that the server ran although the loop had not enabled it."""
    for exchange in exchanges:
        blocks = (part.value for part in exchange.reply.parts if isinstance(part, Opaque))
        for tool in filter(None, map(_tool_of, map(as_object, blocks))):
            # A recording may show a server that does run it unasked, as a gateway can.
            recorded = setup.recorded_request(setup.attempt(0))
            if not _enables(exchange.request, tool) and (not recorded or _enables(recorded, tool)):
                return tool
    return None


def _tool_of(block: JSONObject) -> str | None:
    if (kind := text_at(block, "type")).startswith("mcp_"):
        return "mcp"
    if kind == "server_tool_use":
        return text_at(block, "name")
    if kind.endswith("_call"):
        return kind.removesuffix("_call")
    return next((tool for key, tool in _GEMINI_PARTS.items() if key in block), None)


def _enables(request: Request, tool: str) -> bool:
    # A type may end in a version, and Gemini names a tool by its only key.
    tools = map(as_object, as_list(request.extra.get("tools")))
    kinds = [text_at(each, "type") or next(iter(each), "") for each in tools]
    kinds += ["mcp"] if request.extra.get("mcp_servers") else []
    if tool == "a tool":
        return bool(kinds)
    if tool.endswith("code_execution"):  # Anthropic's web tools run code too, to filter their finds
        return any(kind.startswith(("code_execution", "web_")) for kind in kinds)
    return any(kind.startswith(tool) for kind in kinds)
