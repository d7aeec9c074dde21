"""Writes a Messages request."""

from collections.abc import Sequence

from loopcheck.data.conversation import (
    Call,
    Message,
    Opaque,
    Part,
    Reasoning,
    Request,
    Result,
    Style,
    TextPart,
    ToolChoice,
)
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.requests.writing import (
    PLAIN,
    arguments_value,
    results_in_user_messages,
    system_text,
    with_server_tools,
)
from loopcheck.wire.shapes import present, without

_MAX_TOKENS = 4096  # the server has no default
_THINKING = {"type": "enabled", "budget_tokens": 1024}
_MODES = {"auto": "auto", "none": "none", "required": "any", "named": "tool"}


def write_request(request: Request, style: Style = PLAIN) -> JSONObject:
    system, messages = system_text(request)
    body = present(
        model=request.model,
        max_tokens=request.max_tokens or _MAX_TOKENS,
        system=system,
        messages=write_messages(messages, style),
        stream=request.stream,
        thinking=dict(_THINKING) if request.thinking else None,
    )
    declared = [
        {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
        for tool in request.tools
    ]
    if tools := with_server_tools(request, declared):
        body |= present(tools=tools, tool_choice=_tool_choice(request))
    return body | without(request.extra, "tools")


def write_messages(messages: Sequence[Message], style: Style = PLAIN) -> list[JSON]:
    written: list[JSON] = []
    for message in results_in_user_messages(messages):
        parts = sorted(message.parts, key=lambda part: not isinstance(part, Result))
        # The server refuses blank text and empty messages, although it sends both.
        blocks = [_block(p) for p in parts if not isinstance(p, TextPart) or p.text.strip()]
        if blocks:
            is_plain = blocks == [{"type": "text", "text": message.text}]
            content = message.text if is_plain else blocks
            written.append({"role": message.role, "content": content, **message.extra})
    return written


def _tool_choice(request: Request) -> JSONObject | None:
    if request.tool_choice is None and request.parallel_calls is None:
        return None
    choice = request.tool_choice or ToolChoice("auto")
    fields = present(type=_MODES[choice.mode], name=choice.name)
    if request.parallel_calls is not None and choice.mode != "none":
        fields["disable_parallel_tool_use"] = not request.parallel_calls
    return fields


def _block(part: Part) -> JSON:
    match part:
        case TextPart():
            fields = {"type": "text", "text": part.text}
        case Reasoning() if part.extra.get("type") == "redacted_thinking":
            fields = present(data=part.signature)
        case Reasoning():
            fields = {"type": "thinking", "thinking": part.text, "signature": part.signature or ""}
        case Call():
            fields = present(type="tool_use", id=part.id, name=part.name)
            fields |= present(input=arguments_value(part))
        case Result():
            fields = present(
                type="tool_result",
                tool_use_id=part.call_id,
                content=part.content or ("error" if part.is_error else ""),
                is_error=part.is_error or None,
            )
        case Opaque():
            return part.value
    return fields | part.extra
