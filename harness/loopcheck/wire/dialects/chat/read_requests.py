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
    TextPart,
)
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.dialects.chat import reasoning
from loopcheck.wire.dialects.chat.calls import split_signature
from loopcheck.wire.requests.reading import (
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
    without,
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
