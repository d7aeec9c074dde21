"""What every dialect's requests share: noting defects, replayed arguments, tools and paths."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from urllib.parse import unquote

from loopcheck.data import display, jsontext
from loopcheck.data.conversation import (
    Call,
    Defect,
    Message,
    Part,
    Request,
    Result,
    Style,
    ToolChoice,
    ToolSpec,
)
from loopcheck.data.defects import DEFECTS
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.shapes import as_list, as_object, as_text, json_text, too_deep

PLAIN = Style()
# What Gemini takes on a call whose real signature the client does not have.
PLACEHOLDER_SIGNATURE = "skip_thought_signature_validator"


class Defects(list[Defect]):
    """The oddities of one request."""

    def add(self, code: str, where: str, message: str | None = None) -> None:
        self.append(Defect(code, where, message or DEFECTS[code]))

    def malformed(self, where: str, value: JSON, wanted: str) -> None:
        self.add("malformed", where, f"{display.show(value, 60)} is not {wanted}")

    def unknown_role(self, where: str, role: JSON) -> None:
        self.add("unknown-role", f"{where}.role", f"{display.show(role, 60)} is no role")

    def objects(self, value: JSON, where: str) -> Iterator[tuple[str, JSONObject]]:
        """Each object in the list `value`, with its path. Anything else is a defect."""
        if not isinstance(value, list):
            self.malformed(where, value, "a list")
        for position, item in enumerate(as_list(value)):
            if isinstance(item, dict):
                yield f"{where}[{position}]", item
            else:
                self.malformed(f"{where}[{position}]", item, "an object")

    def text(self, value: JSON, where: str) -> str | None:
        """The string `value`. Anything else but null is a defect."""
        if value is None or isinstance(value, str):
            return value
        self.malformed(where, value, "a string")
        return None

    def tools(self, body: JSONObject) -> list[JSONObject]:
        tools = body.get("tools")
        if tools == []:
            self.add("empty-tools", "tools")
        return [] if tools is None else [tool for _, tool in self.objects(tools, "tools")]

    def result_blocks(self, content: JSON, where: str, *, may_be_empty: bool = False) -> str:
        """The text of a result whose content is no string, and so should be a list of blocks."""
        is_list = isinstance(content, list) and (content or may_be_empty)
        if is_list and all("type" in as_object(block) for block in content):
            return "".join(as_text(block.get("text")) for block in content)
        self.add("result-content", where)
        return "" if content is None else json_text(content)

    def call_from_text(self, call: Call, arguments: JSON, where: str) -> Call:
        """`call` with its replayed arguments, in a dialect that sends them as JSON text."""
        if not isinstance(arguments, str):
            self.add("arguments-not-string", where)
            return call_from_value(call, arguments)
        value = jsontext.object_or_none(arguments)
        if value is None or too_deep(value):
            return replace(call, raw=arguments)
        return replace(call, arguments=value)


def call_from_value(call: Call, arguments: JSON) -> Call:
    """`call` with its replayed arguments, in a dialect that sends them parsed."""
    if isinstance(arguments, dict) and not too_deep(arguments):
        return replace(call, arguments=arguments)
    return replace(call, raw=json_text(arguments))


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


def tool_spec(fields: JSONObject, schema: JSON) -> ToolSpec:
    name, description = as_text(fields.get("name")), as_text(fields.get("description"))
    return ToolSpec(name, description, as_object(schema))


def openai_tool_choice(choice: JSON) -> ToolChoice | None:
    """Both of OpenAI's dialects: a mode, or an object that names a function."""
    fields = as_object(choice)
    if name := as_text(as_object(fields.get("function", fields)).get("name")):
        return ToolChoice("named", name)
    mode = as_object(fields.get("allowed_tools", fields)).get("mode", choice)
    if mode in ("auto", "none", "required"):
        return ToolChoice(mode)
    return ToolChoice("required") if mode == "any" else None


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
        yield replace(message, parts=tuple(map(named, message.parts)))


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


def route(path: str) -> str:
    """A path or URL without its query and its last slash."""
    return unquote(path.partition("?")[0]).rstrip("/")
