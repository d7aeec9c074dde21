"""Reads a Gemini request, noting what is odd about it.

The server takes field names in camelCase and in snake_case, and one object in place of a list.
"""

import re
from collections.abc import Sequence
from urllib.parse import quote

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
    ToolSpec,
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
    as_list,
    as_object,
    as_text,
    int_or_none,
    json_text,
    present,
    too_deep,
    without,
)
from loopcheck.wire.writing.requests import (
    PLAIN,
    arguments_value,
    named_results,
    results_in_user_messages,
    signed,
    system_text,
    with_server_tools,
)

_ROLES: dict[str, Role] = {"user": "user", "model": "assistant", "function": "user", "": "user"}
_MODEL = re.compile(r"/models/(.+):\w+$")
_SNAKE = re.compile("_([a-z])")
_TYPES = ("OBJECT", "ARRAY", "STRING", "NUMBER", "INTEGER", "BOOLEAN", "NULL")
_READ = ("model", "contents", "systemInstruction", "tools", "toolConfig")


def read_request(body: JSONObject, path: str = "") -> Request:
    defects = Defects()
    body = _camel(body)
    messages = _read_contents(body.get("contents"), defects)
    tools = [_camel(tool) for tool in defects.tools({"tools": _listed(body.get("tools"))})]
    declarations = [d for tool in tools for d in as_list(_listed(tool.get("functionDeclarations")))]
    others = [rest for tool in tools if (rest := without(tool, "functionDeclarations"))]
    config = _camel(body.get("generationConfig"))
    thinking = _camel(config.get("thinkingConfig"))
    model = _MODEL.search(path)
    return Request(
        model=model[1] if model else as_text(body.get("model")),
        messages=tuple(messages),
        system=_system(body.get("systemInstruction")),
        tools=tuple(_tool(_camel(declaration)) for declaration in declarations),
        tool_choice=_tool_choice(_camel(body.get("toolConfig"))),
        max_tokens=int_or_none(config.get("maxOutputTokens")),
        stream=not path.endswith(":generateContent"),
        thinking=bool(thinking) and thinking.get("thinkingBudget") != 0,
        extra=unread(body, _READ, others),
        defects=tuple(defects),
    )


def read_messages(messages: Sequence[JSON]) -> list[Message]:
    return _read_contents(list(messages), Defects())


def _camel(value: JSON) -> JSONObject:
    """One level of the API's own fields, without those that are null."""
    return {
        _SNAKE.sub(lambda found: found[1].upper(), key) if "_" in key else key: item
        for key, item in as_object(value).items()
        if item is not None
    }


def _listed(value: JSON) -> JSON:
    return [value] if isinstance(value, dict) else value


def _system(instruction: JSON) -> str | None:
    parts = as_list(_listed(as_object(instruction).get("parts")))
    texts = (as_text(as_object(part).get("text")) for part in parts)
    return as_text(instruction) or "\n\n".join(texts) or None


def _tool(declaration: JSONObject) -> ToolSpec:
    schema = declaration.get("parametersJsonSchema")
    if schema is None and not too_deep(declaration):
        schema = _json_schema(declaration.get("parameters"))
    return tool_spec(declaration, schema)


def _json_schema(schema: JSON) -> JSON:
    """Gemini's own schemas name their types in capitals."""
    if isinstance(schema, list):
        return [_json_schema(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: value.lower() if key == "type" and value in _TYPES else _json_schema(value)
        for key, value in schema.items()
    }


def _tool_choice(config: JSONObject) -> ToolChoice | None:
    calling = _camel(config.get("functionCallingConfig"))
    match as_text(calling.get("mode")).upper(), calling.get("allowedFunctionNames"):
        case "ANY", [str() as name]:
            return ToolChoice("named", name)
        case "ANY", _:
            return ToolChoice("required")
        case "NONE", _:
            return ToolChoice("none")
        case "AUTO" | "VALIDATED", _:
            return ToolChoice("auto")
    return None


def _read_contents(contents: JSON, defects: Defects) -> list[Message]:
    messages = []
    for where, content in defects.objects(_listed(contents), "contents"):
        role = defects.role(as_text(content.get("role")).lower(), _ROLES, where)
        found = defects.objects(_listed(content.get("parts") or []), f"{where}.parts")
        parts = tuple(_read_part(part, place, defects) for place, part in found)
        messages.append(Message(role, parts, without(content, "role", "parts")))
    return messages


def _read_part(original: JSONObject, where: str, defects: Defects) -> Part:
    part = _camel(original)
    if "functionResponse" in part:
        return _read_result(part, where, defects)
    signature = defects.text(part.get("thoughtSignature"), f"{where}.thoughtSignature")
    extra = without(part, "functionCall", "text", "thought", "thoughtSignature")
    if "functionCall" in part:
        fields, place = as_object(part["functionCall"]), f"{where}.functionCall"
        call_id = defects.text(fields.get("id"), f"{place}.id")
        name = defects.text(fields.get("name"), f"{place}.name")
        arguments = {} if fields.get("args") is None else parsed_arguments(fields["args"])
        return replayed_call(call_id, name, arguments, extra, signature)
    if "text" not in part and (extra or signature is None):
        return Opaque(original)
    text = defects.text(part.get("text"), f"{where}.text") or ""
    if not text and signature is None:
        defects.add("empty-text-block", where)
    return (Reasoning if part.get("thought") else TextPart)(text, signature, extra)


def _read_result(part: JSONObject, where: str, defects: Defects) -> Result:
    """All but its id and name stays in `extra`, so that the response goes back unwrapped."""
    fields, place = as_object(part["functionResponse"]), f"{where}.functionResponse"
    response = fields.get("response")
    if not isinstance(response, dict):
        defects.add("result-content", f"{place}.response")
    return Result(
        defects.text(fields.get("id"), f"{place}.id"),
        defects.text(fields.get("name"), f"{place}.name"),
        as_text(response) or ("" if response is None else json_text(response)),
        bool(as_object(response).get("error")),
        {**part, "functionResponse": without(fields, "id", "name")},
    )


_MODES = {"auto": "AUTO", "none": "NONE", "required": "ANY", "named": "ANY"}


def endpoint(request: Request) -> str:
    model = quote(request.model.removeprefix("models/"), safe="")
    method = "streamGenerateContent?alt=sse" if request.stream else "generateContent"
    return f"/v1beta/models/{model}:{method}"


def write_request(request: Request, style: Style = PLAIN) -> JSONObject:
    system, messages = system_text(request)
    config = present(
        maxOutputTokens=request.max_tokens,
        thinkingConfig={"includeThoughts": True} if request.thinking else None,
    )
    body = present(
        contents=write_messages(messages, style),
        systemInstruction={"parts": [{"text": system}]} if system else None,
        generationConfig=config | as_object(request.extra.get("generationConfig")) or None,
    )
    functions = [
        {"name": t.name, "description": t.description, "parametersJsonSchema": t.parameters}
        for t in request.tools
    ]
    declared = [{"functionDeclarations": functions}] if functions else []
    if tools := with_server_tools(request, declared):
        choice = request.tool_choice
        body |= present(tools=tools, toolConfig=choice and _tool_config(choice))
    return body | without(request.extra, "tools", "generationConfig")


def write_messages(messages: Sequence[Message], style: Style = PLAIN) -> list[JSON]:
    contents: list[JSON] = []
    for message in results_in_user_messages(list(named_results(messages))):
        parts = (signed(message) if style.sign_calls else message).parts
        written = [_part(p) for p in parts if not isinstance(p, TextPart) or p.text or p.signature]
        if written:  # the server refuses a turn with no parts
            role = "model" if message.role == "assistant" else "user"
            contents.append({"role": role, "parts": written, **message.extra})
    return contents


def _tool_config(choice: ToolChoice) -> JSONObject:
    names = [choice.name] if choice.mode == "named" else None
    return {"functionCallingConfig": present(mode=_MODES[choice.mode], allowedFunctionNames=names)}


def _part(part: Part) -> JSON:
    match part:
        case TextPart():
            fields = present(text=part.text)
        case Reasoning():
            fields = present(text=part.text, thought=True)
        case Call():
            call = present(id=part.id or None, name=part.name, args=arguments_value(part))
            fields = present(functionCall=call)
        case Result():
            response = {"error" if part.is_error else "output": part.content}
            result = present(id=part.call_id or None, name=part.name, response=response)
            kept = as_object(part.extra.get("functionResponse"))
            return {**part.extra, "functionResponse": result | kept}
        case Opaque():
            return part.value
    return fields | present(thoughtSignature=part.signature) | part.extra
