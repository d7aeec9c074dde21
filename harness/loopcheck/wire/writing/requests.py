"""What every dialect's request writer shares: arguments, tools, and reshaping messages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from loopcheck.data import jsontext
from loopcheck.data.conversation import Call, Message, Part, Request, Result, Style
from loopcheck.data.jsontext import JSON
from loopcheck.wire.shapes import as_list

PLAIN = Style()
# What Gemini takes on a call whose real signature the client does not have.
PLACEHOLDER_SIGNATURE = "skip_thought_signature_validator"


def arguments_text(call: Call) -> str:
    """What a request held goes back as it was; what a reader refused goes back as `{}`."""
    if call.arguments is None and call.problem is None and call.raw is not None:
        return call.raw
    return jsontext.dumps(call.arguments or {})


def arguments_value(call: Call) -> JSON:
    if call.arguments is not None:
        return call.arguments
    text = arguments_text(call)
    value = jsontext.parse_or_none(text)
    return text if value is None and text != "null" else value


def with_server_tools(request: Request, tools: list[JSON]) -> list[JSON]:
    """Tools that are no functions, such as a web search, are kept in `extra["tools"]`."""
    return [*tools, *as_list(request.extra.get("tools"))]


def system_text(request: Request) -> tuple[str | None, Sequence[Message]]:
    """The top-level system prompt with the leading system messages, and the other messages."""
    leading = list(takewhile(lambda message: message.role == "system", request.messages))
    texts = filter(None, (request.system, *(message.text for message in leading)))
    return "\n\n".join(texts) or None, request.messages[len(leading) :]


def signed(message: Message) -> Message:
    """`message` with the placeholder on its first call, if that has no signature."""
    first = next(iter(message.calls), None)
    if first is None or first.signature:
        return message
    parts = list(message.parts)
    parts[parts.index(first)] = replace(first, signature=PLACEHOLDER_SIGNATURE)
    return replace(message, parts=tuple(parts))


def named_results(messages: Sequence[Message]) -> Iterator[Message]:
    """`messages`, in which a result that has no name takes that of its call."""
    names: dict[str | None, str] = {}

    def named(part: Part) -> Part:
        if isinstance(part, Result) and not part.name:
            return replace(part, name=names.get(part.call_id))
        return part

    for message in messages:
        names.update((call.id, call.name) for call in message.calls)
        if not all(result.name for result in message.results):
            message = replace(message, parts=tuple(map(named, message.parts)))
        yield message


def results_in_user_messages(messages: Sequence[Message]) -> list[Message]:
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
