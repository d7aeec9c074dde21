"""Writes a Gemini request."""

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
    named_results,
    results_in_user_messages,
    signed,
    system_text,
    with_server_tools,
)
from loopcheck.wire.shapes import as_object, present, without

_MODES = {"auto": "AUTO", "none": "NONE", "required": "ANY", "named": "ANY"}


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
