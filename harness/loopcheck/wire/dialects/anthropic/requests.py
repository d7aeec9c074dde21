"""Reads a Messages request, noting what is odd about it."""

from collections.abc import Sequence

from loopcheck.data.conversation import (
    Call,
    Message,
    Opaque,
    Part,
    Reasoning,
    Request,
    Result,
    Role,
    Style,
    TextPart,
    ToolChoice,
)
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.reading.requests import (
    Defects,
    parsed_arguments,
    replayed_call,
    tool_spec,
    unread,
)
from loopcheck.wire.shapes import (
    as_object,
    as_text,
    bool_or_none,
    int_or_none,
    present,
    text_or_none,
    without,
)
from loopcheck.wire.writing.requests import (
    PLAIN,
    arguments_value,
    results_in_user_messages,
    system_text,
    with_server_tools,
)

_ROLES: dict[str, Role] = {"user": "user", "assistant": "assistant", "system": "system"}
_READ = ("model", "messages", "system", "tools", "tool_choice", "max_tokens", "stream")


def read_request(body: JSONObject, path: str = "") -> Request:
    defects = Defects()
    messages = _read_messages(body.get("messages"), defects)
    tools = defects.tools(body)
    others = [tool for tool in tools if "name" not in tool]
    choice = as_object(body.get("tool_choice"))
    one_at_a_time = bool_or_none(choice.get("disable_parallel_tool_use"))
    return Request(
        model=as_text(body.get("model")),
        messages=tuple(messages),
        system=_system(body.get("system")),
        tools=tuple(tool_spec(tool, tool.get("input_schema")) for tool in tools if "name" in tool),
        tool_choice=_tool_choice(choice),
        parallel_calls=None if one_at_a_time is None else not one_at_a_time,
        max_tokens=int_or_none(body.get("max_tokens")),
        stream=body.get("stream") is True,
        thinking=as_object(body.get("thinking")).get("type") in ("enabled", "adaptive"),
        extra=unread(body, _READ, others),
        defects=tuple(defects),
    )


def read_messages(messages: Sequence[JSON]) -> list[Message]:
    return _read_messages(list(messages), Defects())


def _system(system: JSON) -> str | None:
    if isinstance(system, list):
        return "\n\n".join(as_text(as_object(block).get("text")) for block in system)
    return text_or_none(system)


def _tool_choice(choice: JSONObject) -> ToolChoice | None:
    match choice.get("type"):
        case "auto" | "none" as mode:
            return ToolChoice(mode)
        case "any":
            return ToolChoice("required")
        case "tool":
            return ToolChoice("named", text_or_none(choice.get("name")))
    return None


def _read_messages(messages: JSON, defects: Defects) -> list[Message]:
    return [
        _read_message(fields, where, defects)
        for where, fields in defects.objects(messages, "messages")
    ]


def _read_message(fields: JSONObject, where: str, defects: Defects) -> Message:
    role = defects.role(fields.get("role"), _ROLES, where)
    content = fields.get("content")
    parts: list[Part] = []
    if content is None:
        defects.add("content-null", f"{where}.content")
    elif isinstance(content, str):
        parts = [TextPart(content)] if content else []
        if content.isspace():  # the server reads a string as one block
            defects.add("empty-text-block", f"{where}.content")
    else:
        blocks = defects.objects(content, f"{where}.content")
        parts = [_read_block(block, place, defects) for place, block in blocks]
    return Message(role, tuple(parts), without(fields, "role", "content"))


def _read_block(block: JSONObject, where: str, defects: Defects) -> Part:
    def text(key: str) -> str | None:
        return defects.text(block.get(key), f"{where}.{key}")

    def others(*keys: str) -> JSONObject:
        return without(block, "type", *keys)

    match block.get("type"):
        case "text":
            if not (words := text("text") or "").strip():
                defects.add("empty-text-block", where)
            return TextPart(words, extra=others("text"))
        case "thinking":
            extra = others("thinking", "signature")
            return Reasoning(text("thinking") or "", text("signature"), extra)
        case "redacted_thinking":
            return Reasoning("", text("data"), without(block, "data"))
        case "tool_use":
            arguments = parsed_arguments(block.get("input"))
            return replayed_call(text("id"), text("name"), arguments, others("id", "name", "input"))
        case "tool_result":
            return _read_result(block, where, defects)
        case str():
            return Opaque(block)
    defects.malformed(f"{where}.type", block.get("type"), "a block's type")
    return Opaque(block)


def _read_result(block: JSONObject, where: str, defects: Defects) -> Result:
    content = block.get("content")
    extra = without(block, "type", "tool_use_id", "is_error")
    if content is None or isinstance(content, str):
        text = extra.pop("content", None) or ""
    else:
        text = defects.result_blocks(content, f"{where}.content", may_be_empty=True)
    call_id = defects.text(block.get("tool_use_id"), f"{where}.tool_use_id")
    return Result(call_id, None, text, block.get("is_error") is True, extra)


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
        body |= present(tools=tools, tool_choice=_write_choice(request))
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


def _write_choice(request: Request) -> JSONObject | None:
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
