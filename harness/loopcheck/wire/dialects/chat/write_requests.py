"""Writes a Chat Completions request."""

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
from loopcheck.wire.dialects.chat import reasoning
from loopcheck.wire.requests.writing import (
    PLAIN,
    arguments_text,
    named_results,
    signed,
    with_server_tools,
)
from loopcheck.wire.shapes import as_object, present, without


def write_request(request: Request, style: Style = PLAIN) -> JSONObject:
    messages = write_messages(request.messages, style)
    if request.system is not None:
        messages.insert(0, {"role": "system", "content": request.system})
    body: JSONObject = {"model": request.model, "messages": messages, "stream": request.stream}
    functions = [
        {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
        for tool in request.tools
    ]
    declared = [{"type": "function", "function": function} for function in functions]
    if tools := with_server_tools(request, declared):
        body |= present(
            tools=tools,
            tool_choice=request.tool_choice and _tool_choice(request.tool_choice),
            parallel_tool_calls=request.parallel_calls,
        )
    elif style.declare_called_tools and (stubs := _called_tools(request.messages)):
        body |= {"tools": stubs, "tool_choice": "none"}
    if "max_completion_tokens" not in request.extra:
        body |= present(max_tokens=request.max_tokens)
    if request.thinking and "thinking" not in request.extra:
        body["reasoning_effort"] = "low"
    return body | without(request.extra, "tools")


def write_messages(messages: Sequence[Message], style: Style = PLAIN) -> list[JSON]:
    written: list[JSON] = []
    for message in named_results(messages) if style.result_names else messages:
        results = message.results
        written += (_result(result, style) for result in results)
        if len(message.parts) > len(results) or not (results or message.role == "tool"):
            written.append(_message(signed(message) if style.sign_calls else message, style))
    return written


def _called_tools(messages: Sequence[Message]) -> list[JSON]:
    names = dict.fromkeys(call.name for message in messages for call in message.calls)
    stub = {"description": "No longer available.", "parameters": {"type": "object"}}
    return [{"type": "function", "function": {"name": name, **stub}} for name in names]


def _tool_choice(choice: ToolChoice) -> JSON:
    if choice.mode == "named":
        return {"type": "function", "function": {"name": choice.name}}
    return choice.mode


def _result(result: Result, style: Style) -> JSONObject:
    name = result.name if style.result_names else None
    fields = present(tool_call_id=result.call_id, name=name, content=result.content)
    return {"role": "tool", **fields, **result.extra}


def _message(message: Message, style: Style) -> JSONObject:
    role = "user" if message.role == "tool" else message.role
    fields: JSONObject = {"role": role, "content": _content(message)}
    if calls := message.calls:
        fields["tool_calls"] = [_call(call) for call in calls]
        if not fields["content"] and style.empty_content == "null":
            fields["content"] = None
    for part in message.parts:
        if isinstance(part, Reasoning) and (field := reasoning.field_of(part)) != "content":
            if field == reasoning.DETAILS:
                fields.setdefault(field, []).append(reasoning.write_detail(part))
            else:
                fields[field] = fields.get(field, "") + part.text
    if style.reasoning_content == "drop":
        fields.pop(reasoning.DEFAULT_FIELD, None)
    elif style.reasoning_content == "require" and role == "assistant":
        # Some servers take an empty string for a missing field.
        fields[reasoning.DEFAULT_FIELD] = fields.get(reasoning.DEFAULT_FIELD) or " "
    return fields | message.extra


def _content(message: Message) -> JSON:
    """A string where that loses nothing, since every server takes one."""
    blocks = [block for part in message.parts if (block := _block(part)) is not None]
    is_plain = all(as_object(block).keys() == {"type", "text"} for block in blocks)
    return message.text if is_plain and (len(blocks) < 2 or message.role == "assistant") else blocks


def _block(part: Part) -> JSON:
    if isinstance(part, TextPart):
        return {"type": "text", "text": part.text, **part.extra}
    if isinstance(part, Reasoning) and reasoning.field_of(part) == "content":
        return {"type": "thinking", "thinking": [{"type": "text", "text": part.text}]}
    return part.value if isinstance(part, Opaque) else None


def _call(call: Call) -> JSONObject:
    if call.extra.get("type") == "custom":
        return present(id=call.id) | call.extra
    function = {"name": call.name, "arguments": arguments_text(call)}
    entry = present(id=call.id, type="function", function=function) | call.extra
    if call.signature is not None:
        content = as_object(entry.get("extra_content"))
        google = {**as_object(content.get("google")), "thought_signature": call.signature}
        entry["extra_content"] = {**content, "google": google}
    return entry
