"""Writes a Responses request, in which a message becomes a run of items."""

from collections.abc import Iterator, Sequence
from itertools import groupby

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
from loopcheck.wire.requests.writing import PLAIN, arguments_text, with_server_tools
from loopcheck.wire.shapes import as_object, present, without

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
            tool_choice=request.tool_choice and _tool_choice(request.tool_choice),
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


def _tool_choice(choice: ToolChoice) -> JSON:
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
