"""Reads a Chat Completions request, noting what is odd about it."""

from collections.abc import Iterator, Sequence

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
from loopcheck.wire.dialects.chat import reasoning
from loopcheck.wire.dialects.chat.calls import split_signature
from loopcheck.wire.reading.requests import (
    OPENAI_ROLES,
    Defects,
    openai_tool_choice,
    replayed_call,
    tool_spec,
    unread,
)
from loopcheck.wire.shapes import (
    as_list,
    as_object,
    as_text,
    bool_or_none,
    int_or_none,
    present,
    without,
)
from loopcheck.wire.writing.requests import (
    PLAIN,
    arguments_text,
    named_results,
    signed,
    with_server_tools,
)

# `function` is the result of a legacy `function_call`, which pairs with no id.
_ROLES: dict[str, Role] = {**OPENAI_ROLES, "function": "user"}
_THINKING_FIELDS = (reasoning.DEFAULT_FIELD, "reasoning")
_READ = ("model", "messages", "tools", "tool_choice", "parallel_tool_calls", "max_tokens", "stream")


def read_request(body: JSONObject, path: str = "") -> Request:
    defects = Defects()
    messages = _read_messages(body.get("messages"), defects)
    tools = defects.tools(body)
    functions = [as_object(tool["function"]) for tool in tools if "function" in tool]
    others = [tool for tool in tools if "function" not in tool]
    return Request(
        model=as_text(body.get("model")),
        messages=tuple(messages),
        tools=tuple(tool_spec(function, function.get("parameters")) for function in functions),
        tool_choice=openai_tool_choice(body.get("tool_choice")),
        parallel_calls=bool_or_none(body.get("parallel_tool_calls")),
        max_tokens=int_or_none(body.get("max_completion_tokens") or body.get("max_tokens")),
        stream=body.get("stream") is True,
        thinking=as_object(body.get("thinking")).get("type") == "enabled"
        or body.get("reasoning_effort") not in (None, "none"),
        extra=unread(body, _READ, others),
        defects=tuple(defects),
    )


def read_messages(messages: Sequence[JSON]) -> list[Message]:
    return _read_messages(list(messages), Defects())


def _read_messages(messages: JSON, defects: Defects) -> list[Message]:
    return [
        Message("tool", (_read_result(fields, where, defects),))
        if fields.get("role") == "tool"
        else _read_message(fields, where, defects)
        for where, fields in defects.objects(messages, "messages")
    ]


def _read_message(fields: JSONObject, where: str, defects: Defects) -> Message:
    role = defects.role(fields.get("role"), _ROLES, where)
    calls = list(_read_calls(fields.get("tool_calls"), f"{where}.tool_calls", defects))
    content = fields.get("content")
    if content is None and not (fields.get("function_call") or fields.get("refusal")):
        defects.add("content-null-with-calls" if calls else "content-null", f"{where}.content")
    elif content == "" and calls:
        defects.add("content-empty-with-calls", f"{where}.content")
    if fields.get(reasoning.DEFAULT_FIELD) is not None:
        defects.add("reasoning-content", f"{where}.{reasoning.DEFAULT_FIELD}")
    parts = (*_read_reasoning(fields), *_read_content(content, f"{where}.content", defects), *calls)
    extra = without(fields, "content", "tool_calls", reasoning.DETAILS, *_THINKING_FIELDS)
    if role == extra.get("role"):
        del extra["role"]
    return Message(role, parts, extra)


def _read_reasoning(fields: JSONObject) -> Iterator[Reasoning]:
    for field in _THINKING_FIELDS:
        if isinstance(fields.get(field), str):
            yield Reasoning(fields[field], extra=reasoning.in_field(field))
    for entry in as_list(fields.get(reasoning.DETAILS)):
        yield reasoning.read_detail(as_object(entry))


def _read_content(content: JSON, where: str, defects: Defects) -> Iterator[Part]:
    if content is None or isinstance(content, str):
        if content:
            yield TextPart(content)
        return
    for place, block in defects.objects(content, where):
        if block.get("type") == "text":
            text = defects.text(block.get("text"), f"{place}.text") or ""
            if not text.strip():
                defects.add("empty-text-block", place)
            yield TextPart(text, extra=without(block, "type", "text"))
        elif block.get("type") == "thinking":
            yield Reasoning(reasoning.thinking_text(block), extra=reasoning.in_field("content"))
        else:
            yield Opaque(block)


def _read_calls(calls: JSON, where: str, defects: Defects) -> Iterator[Call]:
    if calls is None:
        return
    if calls == []:
        defects.add("empty-tool-calls", where)
    for place, entry in defects.objects(calls, where):
        yield _read_call(entry, place, defects)


def _read_call(entry: JSONObject, where: str, defects: Defects) -> Call:
    id, kind = defects.text(entry.get("id"), f"{where}.id"), entry.get("type")
    if kind == "custom" and isinstance(custom := entry.get("custom"), dict):
        # Its input is free text. The entry stays in `extra`, to go back as it came.
        name = defects.text(custom.get("name"), f"{where}.custom.name")
        return replayed_call(
            id, name, {"input": as_text(custom.get("input"))}, without(entry, "id")
        )
    if not kind:
        defects.add("call-type-missing", where)
    elif kind != "function":
        defects.add("call-type-missing", where, 'a replayed call\'s `type` is not "function"')
    function = entry.get("function")
    if not isinstance(function, dict):
        defects.malformed(f"{where}.function", function, "an object")
        function = {}
    extra = without(entry, "id", "type", "function", "index")
    signature, extra = split_signature(extra) if extra else (None, extra)
    return replayed_call(
        id,
        defects.text(function.get("name"), f"{where}.function.name"),
        defects.arguments(function.get("arguments"), f"{where}.function.arguments"),
        extra,
        signature,
    )


def _read_result(fields: JSONObject, where: str, defects: Defects) -> Result:
    content = fields.get("content")
    extra = without(fields, "role", "tool_call_id", "name")
    if isinstance(content, str):
        text = extra.pop("content")
    else:
        text = defects.result_blocks(content, f"{where}.content")
    call_id = defects.text(fields.get("tool_call_id"), f"{where}.tool_call_id")
    return Result(call_id, defects.text(fields.get("name"), f"{where}.name"), text, extra=extra)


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
            tool_choice=request.tool_choice and _write_choice(request.tool_choice),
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


def _write_choice(choice: ToolChoice) -> JSON:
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
