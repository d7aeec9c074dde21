"""What every dialect's request writer shares: arguments, tools, and reshaping messages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from loopcheck.data.conversation import Call, Message, Request, Result
from loopcheck.data.jsontext import JSON, JSONObject, dumps, loads
from loopcheck.wire.shapes import as_list, present

# What Gemini takes on a call whose real signature the client does not have.
PLACEHOLDER_SIGNATURE = "skip_thought_signature_validator"


def arguments_text(call: Call) -> str:
    """What a request held goes back as it was; what a reader refused goes back as `{}`."""
    if call.arguments is None and call.problem is None and call.raw is not None:
        return call.raw
    return dumps(call.arguments or {})


def arguments_value(call: Call) -> JSON:
    if call.arguments is not None:
        return call.arguments
    try:
        return loads(arguments_text(call))
    except ValueError:
        return call.raw


def functions(request: Request, schema_key: str = "parameters") -> list[JSONObject]:
    return [
        {"name": tool.name, "description": tool.description, schema_key: tool.parameters}
        for tool in request.tools
    ]


def offer(request: Request, declared: list[JSONObject], **settings: JSON) -> JSONObject:
    """`tools`, with those that the server runs. Their settings are sent only beside some."""
    tools = [*declared, *as_list(request.extra.get("tools"))]
    return present(tools=tools, **settings) if tools else {}


def openai_offer(
    request: Request, declared: list[JSONObject], naming: Callable[[str | None], JSON]
) -> JSONObject:
    """Both of OpenAI's dialects, which differ in how a choice names a function."""
    choice = request.tool_choice
    written = choice and (naming(choice.name) if choice.mode == "named" else choice.mode)
    return offer(request, declared, tool_choice=written, parallel_tool_calls=request.parallel_calls)


def system_text(request: Request) -> tuple[str | None, Sequence[Message]]:
    """The top-level system prompt with the leading system messages, and the other messages."""
    leading = list(takewhile(lambda message: message.role == "system", request.messages))
    texts = filter(None, (request.system, *(message.text for message in leading)))
    return "\n\n".join(texts) or None, request.messages[len(leading) :]


def signed(message: Message) -> Message:
    """`message` with the placeholder on its first call, if that has no signature."""
    if not (calls := message.calls) or calls[0].signature:
        return message
    parts = list(message.parts)
    parts[parts.index(calls[0])] = replace(calls[0], signature=PLACEHOLDER_SIGNATURE)
    return replace(message, parts=tuple(parts))


def named_results(messages: Sequence[Message]) -> Iterator[Message]:
    """`messages`, in which a result that has no name takes that of its call."""
    names: dict[str | None, str] = {}
    for message in messages:
        names.update((call.id, call.name) for call in message.calls)
        parts = (
            replace(p, name=names.get(p.call_id)) if isinstance(p, Result) and not p.name else p
            for p in message.parts
        )
        yield replace(message, parts=tuple(parts))


def results_in_user_messages(messages: Iterable[Message]) -> list[Message]:
    """Each run of `tool` messages as one user message, with a user message that follows it."""
    merged: list[Message] = []
    after_tool = False
    for message in messages:
        is_tool = message.role == "tool"
        if after_tool and message.role in ("tool", "user"):
            merged[-1] = replace(merged[-1], parts=merged[-1].parts + message.parts)
        else:
            merged.append(replace(message, role="user") if is_tool else message)
        after_tool = is_tool
    return merged
