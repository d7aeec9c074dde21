"""Recognises a tool that a loop adds for the model to answer with, and fills in its arguments.

A loop's other tools may be real, such as a shell. So a tool counts only where its own name,
description or parameters say that it takes the answer.
"""

import re
from collections.abc import Container

from loopcheck.data.conversation import Request, ToolSpec
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.shapes import as_list, as_object

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ENDING = re.compile(
    r"final(ize)?|answer|finish(ed)?|complet(e|ed|ion)|done|respond|response|reply|submit"
    r"|terminate|conclude|structured|end"
)
_FILLER = re.compile(
    r"attempt|give|provide|return|send|set|mark|deliver|report|to|the|with|user|model|agent|task"
    r"|work|run|turn|conversation|message|result|output|tool"
)
_DESCRIBED = re.compile(
    r"\b(final|your) (answer|response|result|output|reply|report)"
    r"|\b(ends?|finish(es)?) (the|this) (conversation|run|turn)"
    r"|\b(answers?|(reply|respond|answer|message|result)s? to) the (human )?user",
    re.IGNORECASE,
)
_DISCLAIMED = re.compile(r"\b(not|never|before|until|returns? its)\b|n['’]t\b", re.IGNORECASE)
_INSISTS = re.compile(r"\b(must|always|only way)\b", re.IGNORECASE)
_ACTING = re.compile(
    r"bash|shell|exec(ute)?|run|command|cmd|script|code|file|path|patch|url|query|prompt|id"
    r"|task|read|write|edit|get|fetch|search|think|plan|todo"
)
# The parameter that takes the answer, the likeliest first.
_FIELDS = ("answer", "response", "reply", "result", "output", "text", "message", "content")
_DEEPEST = 6


def answer_tool(request: Request, given: Container[str]) -> ToolSpec | None:
    """The one that `request` lets the model call, if any. `given` names the case's tools."""
    mode, named = _choice(request)
    own = [t for t in request.tools if t.name not in given and named in (None, t.name)]
    tests = [_is_named_so, _is_described_so]
    if is_forced(request):
        tests += [_takes_an_answer, _is_a_type] if len(own) == 1 else [_takes_an_answer]
    found = (tool for test in tests for tool in own if mode != "none" and test(tool))
    return next(found, None)


def is_forced(request: Request) -> bool:
    return _choice(request)[0] in ("required", "named")


def is_told(request: Request, tool: ToolSpec) -> bool:
    """Whether the loop's words send the model to `tool`."""
    said = [message.text for message in request.messages if message.role != "assistant"]
    name = re.compile(rf"\b{re.escape(tool.name)}\b")
    return any(map(name.search, [request.system or "", *said])) or bool(
        _INSISTS.search(tool.description)
    )


def arguments_for(tool: ToolSpec, answer: str) -> JSONObject:
    """The least that the schema takes, with `answer` in it if there is room for text."""
    return as_object(_value({**tool.parameters, "type": "object"}, tool.parameters, answer, 0))


def _choice(request: Request) -> tuple[str, str | None]:
    choice = request.tool_choice
    return (choice.mode, choice.name) if choice else ("auto", None)


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def _is_named_so(tool: ToolSpec) -> bool:
    rest = [word for word in _words(tool.name) if not _FILLER.fullmatch(word)]
    # `complete_task(task_id)` ticks off an item, and `reply(thread_id, text)` writes to another.
    addressed = any(_words(name)[-1:] == ["id"] for name in tool.properties)
    return bool(rest) and all(map(_ENDING.fullmatch, rest)) and not addressed


def _is_described_so(tool: ToolSpec) -> bool:
    opening = re.split(r"\.\s|\n", tool.description.strip(), maxsplit=1)[0]
    return bool(_DESCRIBED.search(opening)) and not _DISCLAIMED.search(opening)


def _takes_an_answer(tool: ToolSpec) -> bool:
    names = [*(_words(tool.name)[-1:] if _is_a_type(tool) else ()), *tool.properties]
    return any(name in ("answer", "response", "reply", "final_answer") for name in names)


def _is_a_type(tool: ToolSpec) -> bool:
    """Frameworks name the tool after the class of the output, such as `Weather`."""
    words = [word for name in (tool.name, *tool.properties) for word in _words(name)]
    return tool.name[:1].isupper() and not any(map(_ACTING.fullmatch, words))


def _value(schema: JSONObject, root: JSONObject, answer: str | None, depth: int) -> JSON:
    """`answer` is None for a value that is only there because it is required."""
    if depth > _DEEPEST:
        return None
    if isinstance(reference := schema.get("$ref"), str):
        target = root
        for key in reference.split("/")[1:]:
            target = as_object(target.get(key))
        return _value(target, root, answer, depth + 1)
    if choices := [schema["const"]] if "const" in schema else as_list(schema.get("enum")):
        return choices[0]
    if options := as_list(schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")):
        values = [_value(as_object(option), root, answer, depth + 1) for option in options]
        return next((value for value in values if _carries(value, answer)), values[0])
    kinds = [str(kind).lower() for kind in as_list(schema.get("type")) or [schema.get("type")]]
    if answer is None and "null" in kinds:
        return None
    if "object" in kinds or "properties" in schema:
        return _object(schema, root, answer, depth)
    if "string" in kinds or "type" not in schema:
        return answer or ""
    least = {"boolean": True, "array": [], "null": None}
    return least.get(kinds[0], schema.get("minimum", 1))


def _object(schema: JSONObject, root: JSONObject, answer: str | None, depth: int) -> JSONObject:
    properties = ToolSpec("", "", schema).properties
    required = [name for name in properties if name in as_list(schema.get("required"))]
    filled = {name: _value(properties[name], root, None, depth + 1) for name in required}
    likely = [name for field in _FIELDS for name in properties if field in _words(name)]
    for name in [*likely, *required, *properties] if answer is not None else ():
        if _carries(value := _value(properties[name], root, answer, depth + 1), answer):
            return filled | {name: value}
    return filled


def _carries(value: JSON, answer: str | None) -> bool:
    if isinstance(value, dict):
        return any(_carries(item, answer) for item in value.values())
    return bool(value == answer)
