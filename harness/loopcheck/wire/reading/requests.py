"""What every dialect's request reader shares: noting defects, arguments, tools and paths."""

from collections.abc import Iterator, Mapping

from loopcheck.data import display, jsontext, limits
from loopcheck.data.conversation import Call, Defect, Role, ToolChoice, ToolSpec
from loopcheck.data.defects import DEFECTS
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.shapes import as_object, as_text, json_text, too_deep, without

OPENAI_ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
}

# A call's parsed arguments, or else the text that stood in their place.
Arguments = JSONObject | str


class Defects(list[Defect]):
    """The oddities of one request."""

    def add(self, code: str, where: str, message: str | None = None) -> None:
        self.append(Defect(code, where, message or DEFECTS[code]))

    def malformed(self, where: str, value: JSON, wanted: str) -> None:
        self.add("malformed", where, f"{display.show(value, 60)} is not {wanted}")

    def role(self, name: JSON, roles: Mapping[str, Role], where: str) -> Role:
        """The role called `name`. An unknown one is a defect, and counts as the user's."""
        if role := roles.get(as_text(name)):
            return role
        self.add("unknown-role", f"{where}.role", f"{display.show(name, 60)} is no role")
        return "user"

    def objects(self, value: JSON, where: str) -> Iterator[tuple[str, JSONObject]]:
        """Each object in the list `value`, with its path. Anything else is a defect."""
        if not isinstance(value, list):
            self.malformed(where, value, "a list")
            return
        for position, item in enumerate(value):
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

    def arguments(self, text: JSON, where: str) -> Arguments:
        """Replayed arguments, in a dialect that sends them as JSON text."""
        if not isinstance(text, str):
            self.add("arguments-not-string", where)
            return parsed_arguments(text)
        value = jsontext.object_or_none(text)
        # Each level takes two characters, so a short text needs no walk.
        if value is None or (len(text) > 2 * limits.NESTING and too_deep(value)):
            return text
        return value


def parsed_arguments(value: JSON) -> Arguments:
    """Replayed arguments, in a dialect that sends them parsed."""
    return value if isinstance(value, dict) and not too_deep(value) else json_text(value)


def replayed_call(
    id: str | None,
    name: str | None,
    arguments: Arguments,
    extra: JSONObject,
    signature: str | None = None,
) -> Call:
    if isinstance(arguments, str):
        return Call(id, name or "", None, None, arguments, signature, extra)
    return Call(id, name or "", arguments, None, None, signature, extra)


def unread(body: JSONObject, read: tuple[str, ...], other_tools: list[JSONObject]) -> JSONObject:
    """A request's `extra`: the fields that are not `read`, and the tools that are no functions."""
    extra = without(body, *read)
    return {**extra, "tools": other_tools} if other_tools else extra


def tool_spec(fields: JSONObject, schema: JSON) -> ToolSpec:
    name, description = as_text(fields.get("name")), as_text(fields.get("description"))
    return ToolSpec(name, description, as_object(schema))


def openai_tool_choice(choice: JSON) -> ToolChoice | None:
    """Both of OpenAI's dialects: a mode, or an object that names a function."""
    if choice is None:
        return None
    fields = as_object(choice)
    if name := as_text(as_object(fields.get("function", fields)).get("name")):
        return ToolChoice("named", name)
    mode = as_object(fields.get("allowed_tools", fields)).get("mode", choice)
    if mode in ("auto", "none", "required"):
        return ToolChoice(mode)
    return ToolChoice("required") if mode == "any" else None
