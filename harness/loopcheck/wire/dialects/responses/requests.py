"""Reads a Responses request, grouping its flat list of items into messages.

A run of the assistant's items is one message, and a run of outputs is one `tool` message. A text
part keeps the fields of its item in `extra["item"]`, and those of its block beside that.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from loopcheck.data import display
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
from loopcheck.wire.dialects.responses.items import is_legal_id, reasoning_text
from loopcheck.wire.reading.requests import (
    OPENAI_ROLES,
    Defects,
    openai_tool_choice,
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
from loopcheck.wire.writing.requests import PLAIN, arguments_text, with_server_tools

# Items that the client writes. One of any other type is the assistant's.
_FROM_CLIENT = ("_call_output", "_approval_response")
_READ = (
    *("model", "input", "instructions", "stream", "previous_response_id"),
    *("tools", "tool_choice", "parallel_tool_calls", "max_output_tokens"),
)

_Item = tuple[Role, list[Part], JSONObject]  # the makings of a message


def read_request(body: JSONObject, path: str = "") -> Request:
    defects = Defects()
    items = body.get("input", [])
    if isinstance(items, str):
        items = [{"role": "user", "content": items}]
    messages = _read_items(items, defects)
    tools = defects.tools(body)
    functions = [tool for tool in tools if tool.get("type") == "function"]
    others = [tool for tool in tools if tool.get("type") != "function"]
    effort = as_object(body.get("reasoning"))
    return Request(
        model=as_text(body.get("model")),
        messages=tuple(messages),
        system=text_or_none(body.get("instructions")),
        tools=tuple(tool_spec(tool, tool.get("parameters")) for tool in functions),
        tool_choice=openai_tool_choice(body.get("tool_choice")),
        parallel_calls=bool_or_none(body.get("parallel_tool_calls")),
        max_tokens=int_or_none(body.get("max_output_tokens")),
        stream=body.get("stream") is True,
        thinking=bool(effort) and effort.get("effort") != "none",
        previous_id=text_or_none(body.get("previous_response_id")),
        extra=unread(body, _READ, others),
        defects=tuple(defects),
    )


def read_messages(messages: Sequence[JSON]) -> list[Message]:
    return _read_items(list(messages), Defects())


def _read_items(items: JSON, defects: Defects) -> list[Message]:
    runs: list[_Item] = []
    for where, item in defects.objects(items, "input"):
        role, parts, extra = _read_item(item, where, defects)
        if runs and role in ("assistant", "tool") and runs[-1][0] == role:
            runs[-1][1].extend(parts)
        else:
            runs.append((role, parts, extra))
    return [Message(role, tuple(parts), extra) for role, parts, extra in runs]


def _read_item(item: JSONObject, where: str, defects: Defects) -> _Item:
    kind = as_text(item.get("type")) or ("message" if item.keys() - {"id"} else "item_reference")
    if item.get("id") is not None and not is_legal_id(kind, item["id"]):
        defects.add("item-id", f"{where}.id", f"{display.show(item['id'], 60)} is no {kind} id")
    match kind:
        case "message":
            return _read_message(item, where, defects)
        case "function_call":
            return "assistant", [_read_call(item, where, defects)], {}
        case "function_call_output":
            return "tool", [_read_result(item, where, defects)], {}
        case "reasoning":
            signature = defects.text(item.get("encrypted_content"), f"{where}.encrypted_content")
            extra = without(item, "type", "encrypted_content")
            return "assistant", [Reasoning(reasoning_text(item), signature, extra)], {}
    return "tool" if kind.endswith(_FROM_CLIENT) else "assistant", [Opaque(item)], {}


def _read_message(item: JSONObject, where: str, defects: Defects) -> _Item:
    role = defects.role(item.get("role"), OPENAI_ROLES, where)
    extra = without(item, "type", "content")
    if role == item.get("role"):
        del extra["role"]
    parts = _read_content(item.get("content"), f"{where}.content", defects)
    if role != "assistant":
        return role, list(parts), extra
    # Here the item is one of several in its message, and any other kind of part would be an item.
    texts = (part for part in parts if isinstance(part, TextPart))
    return role, [TextPart(t.text, extra={**t.extra, "item": extra}) for t in texts], {}


def _read_content(content: JSON, where: str, defects: Defects) -> Iterator[Part]:
    if content is None:
        defects.add("content-null", where)
    elif isinstance(content, str):
        yield from [TextPart(content)] if content else []
    else:
        for place, block in defects.objects(content, where):
            if block.get("type") in ("input_text", "output_text", "text"):
                text = defects.text(block.get("text"), f"{place}.text") or ""
                yield TextPart(text, extra=without(block, "type", "text"))
            elif block.get("type") == "refusal":
                yield TextPart(as_text(block.get("refusal")))
            else:
                yield Opaque(block)


def _read_call(item: JSONObject, where: str, defects: Defects) -> Call:
    return replayed_call(
        defects.text(item.get("call_id"), f"{where}.call_id"),
        defects.text(item.get("name"), f"{where}.name"),
        defects.arguments(item.get("arguments"), f"{where}.arguments"),
        without(item, "type", "call_id", "name", "arguments"),
    )


def _read_result(item: JSONObject, where: str, defects: Defects) -> Result:
    output = item.get("output")
    extra = without(item, "type", "call_id")
    if isinstance(output, str):
        text = extra.pop("output")
    else:
        text = defects.result_blocks(output, f"{where}.output", may_be_empty=True)
    return Result(defects.text(item.get("call_id"), f"{where}.call_id"), None, text, extra=extra)


LONGEST_OUTPUT = 10_485_760  # the characters that OpenAI's schema allows in one string


def write_request(request: Request, style: Style = PLAIN) -> JSONObject:
    body = present(
        model=request.model,
        instructions=request.system,
        input=write_messages(request.messages, style),
        previous_response_id=request.previous_id,
        max_output_tokens=request.max_tokens,
        stream=request.stream,
    )
    declared = [
        {
            "type": "function",
            "name": tool.name,
            "description": tool.description,
            "parameters": tool.parameters,
            "strict": False,  # the server's default makes every optional property required
        }
        for tool in request.tools
    ]
    if tools := with_server_tools(request, declared):
        body |= present(
            tools=tools,
            tool_choice=request.tool_choice and _write_choice(request.tool_choice),
            parallel_tool_calls=request.parallel_calls,
        )
    if request.thinking:
        body |= {"reasoning": {"effort": "low"}, "include": ["reasoning.encrypted_content"]}
    return body | without(request.extra, "tools")


def write_messages(messages: Sequence[Message], style: Style = PLAIN) -> list[JSON]:
    items: list[JSON] = []
    for message in messages:
        if message.role in ("assistant", "tool"):
            items += _items(message)
            continue
        items += map(_item, message.results)
        if len(message.parts) > len(message.results) or not message.parts:
            content = _input_content([p for p in message.parts if not isinstance(p, Result)])
            items.append({"role": message.role, "content": content, **message.extra})
    return items


def _write_choice(choice: ToolChoice) -> JSON:
    return {"type": "function", "name": choice.name} if choice.mode == "named" else choice.mode


def _input_content(parts: list[Part]) -> JSON:
    match parts:
        case []:
            return ""
        case [TextPart() as only] if not only.extra:
            return only.text
    return [
        {"type": "input_text", "text": part.text, **part.extra}
        if isinstance(part, TextPart)
        else _item(part)
        for part in parts
    ]


def _items(message: Message) -> Iterator[JSON]:
    def item_fields(part: Part) -> JSONObject | None:
        return as_object(part.extra.get("item")) if isinstance(part, TextPart) else None

    for fields, run in groupby(message.parts, item_fields):
        parts = list(run)
        texts = [part for part in parts if isinstance(part, TextPart)]
        if fields is None:
            yield from (_item(part) for part in parts if not isinstance(part, TextPart))
        elif message.role == "tool":
            yield {"role": "user", "content": _input_content(parts)}
        else:
            yield _assistant_message(texts, fields)


def _assistant_message(texts: list[TextPart], fields: JSONObject) -> JSONObject:
    if not fields.keys() & {"id", "status"} and all(p.extra.keys() <= {"item"} for p in texts):
        return {"role": "assistant", "content": "".join(part.text for part in texts), **fields}
    content = [
        {"type": "output_text", "text": part.text, "annotations": [], **without(part.extra, "item")}
        for part in texts
    ]
    # In this form, that of an output item, the schema requires a status.
    item = {"type": "message", "role": "assistant", "status": "completed", "content": content}
    return item | fields


def _output(text: str) -> JSON:
    if len(text) <= LONGEST_OUTPUT:
        return text
    starts = range(0, len(text), LONGEST_OUTPUT)
    return [{"type": "input_text", "text": text[at : at + LONGEST_OUTPUT]} for at in starts]


def _item(part: Reasoning | Call | Result | Opaque) -> JSON:
    match part:
        case Reasoning():
            summary = [{"type": "summary_text", "text": part.text}] if part.text else []
            fields = present(type="reasoning", summary=summary, encrypted_content=part.signature)
        case Call():
            fields = present(type="function_call", call_id=part.id, name=part.name)
            fields["arguments"] = arguments_text(part)
        case Result():
            fields = present(type="function_call_output", call_id=part.call_id)
            fields["output"] = _output(part.content)
        case Opaque():
            return part.value
    return fields | part.extra
