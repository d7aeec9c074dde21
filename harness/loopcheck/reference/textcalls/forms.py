"""The ways in which models write a call as text: how each opens and closes, and how it is read."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from loopcheck.data.conversation import Call
from loopcheck.data.jsontext import JSON, JSONObject, loads
from loopcheck.reference.textcalls.markers import whole
from loopcheck.wire.shapes import too_deep

Schemas = Mapping[str, JSONObject]  # of the tools on offer, by name


@dataclass(frozen=True, slots=True)
class Form:
    """`opener`, `closer` and `trailer` are markers. No opener may be the beginning of another."""

    opener: str
    closer: str
    read: Callable[[str, Schemas], list[Call]]  # given the whole block; raises ValueError
    # Where a closer does not count: inside a JSON string, or also inside braces.
    ignored_in: Literal["strings", "braces"] | None = None
    trailer: str | None = None  # closes a wrapper whose opening is missing


def _hermes(block: str, schemas: Schemas) -> list[Call]:
    return [_from_object(loads(_inside("<tool_call>", "</tool_call>", block)))]


def _qwen(block: str, schemas: Schemas) -> list[Call]:
    if block.startswith("<tool_call>"):
        block = _inside("<tool_call>", "</tool_call>", block)
    parameter = r"<parameter=([^>]+)>\n?(.*?)\n?</parameter>"
    return [
        _from_texts(name, _all(parameter, body), schemas)
        for name, body in _all(r"<function=([^>]+)>(.*?)</function>", block)
    ]


def _glm(block: str, schemas: Schemas) -> list[Call]:
    name, bracket, rest = _inside("<tool_call>", "</tool_call>", block).partition("<")
    pair = r"<arg_key>([^<]*)</arg_key>\s*<arg_value>(.*?)</arg_value>"
    return [_from_texts(name.strip(), _all(pair, bracket + rest), schemas)]


def _mistral(block: str, schemas: Schemas) -> list[Call]:
    name, _, arguments = block.removeprefix("[TOOL_CALLS]").partition("[ARGS]")
    return [_call(name.strip(), loads(arguments))]


def _mistral_list(block: str, schemas: Schemas) -> list[Call]:
    return [_from_object(each) for each in loads(block.removeprefix("[TOOL_CALLS]"))]


def _kimi(block: str, schemas: Schemas) -> list[Call]:
    if block.startswith(_KIMI_SECTION[0]):
        block = _inside(*_KIMI_SECTION, block)
    call = (
        r"<\|tool_call_begin\|>\s*(?:functions\.)?([^\s<:]+)(?::\d+)?\s*"
        r'<\|tool_call_argument_begin\|>((?:[^"<]++|"(?:[^"\\]++|\\.)*+")*+)<\|tool_call_end\|>'
    )
    return [_call(name, loads(arguments)) for name, arguments in _all(call, block)]


def _deepseek(block: str, schemas: Schemas) -> list[Call]:
    tag = whole("¦DSML¦")
    invoke = rf'<{tag}invoke name="([^"]+)">(.*?)</{tag}invoke>'
    parameter = rf'<{tag}parameter name="([^"]+)" string="(true|false)">(.*?)</{tag}parameter>'
    calls = []
    for name, body in _all(invoke, block[block.index(">") + 1 : block.rindex("<")]):
        values = _all(parameter, body)
        pairs = [(key, text if string == "true" else loads(text)) for key, string, text in values]
        calls.append(_call(name, dict(pairs)))
    return calls


_KIMI_SECTION = ("<|tool_calls_section_begin|>", "<|tool_calls_section_end|>")

FORMS = (
    Form("<tool_call>~{", "</tool_call>", _hermes, "strings"),
    Form("<tool_call>~<function=", "</tool_call>", _qwen),
    Form("<function=", "</function>", _qwen, trailer="~</tool_call>"),
    Form("<tool_call>@", "</tool_call>", _glm),
    Form("[TOOL_CALLS]@", "}", _mistral, "braces"),
    Form("[TOOL_CALLS]~[", "}~]", _mistral_list, "braces"),
    Form(*_KIMI_SECTION, _kimi, "strings"),
    Form("<|tool_call_begin|>", "<|tool_call_end|>", _kimi, "strings", f"~{_KIMI_SECTION[1]}"),
    Form("<¦DSML¦tool_calls>", "</¦DSML¦tool_calls>", _deepseek),
    Form("<¦DSML¦function_calls>", "</¦DSML¦function_calls>", _deepseek),
)


def _inside(opener: str, closer: str, block: str) -> str:
    return block[len(opener) : -len(closer)]


def _all(pattern: str, text: str) -> list[tuple[str, ...]]:
    """The groups of each match, where `text` is nothing but matches and white space."""
    compiled = re.compile(rf"\s*+{pattern}", re.DOTALL)
    found, position = [], 0
    while match := compiled.match(text, position):
        found.append(match.groups())
        position = match.end()
    if text[position:].strip():
        raise ValueError("stray text inside a call")
    return found


def _call(name: JSON, arguments: JSON) -> Call:
    if not isinstance(name, str) or not isinstance(arguments, dict) or too_deep(arguments):
        raise ValueError("not a name and an object of arguments")
    return Call(None, name, arguments)


def _from_object(value: JSON) -> Call:
    # Any other key may hold the arguments under another name, and the call would run without them.
    if not isinstance(value, dict) or value.keys() - {"id", "type", "name", "arguments"}:
        raise ValueError("not a call")
    arguments = value.get("arguments", {})
    return _call(value.get("name"), loads(arguments) if isinstance(arguments, str) else arguments)


def _from_texts(name: str, pairs: list[tuple[str, ...]], schemas: Schemas) -> Call:
    """XML forms give values no type, so the tool's schema decides."""
    properties = schemas.get(name, {}).get("properties", {})
    return _call(name, {key: _typed(text, properties.get(key)) for key, text in pairs})


def _typed(text: str, schema: JSON) -> JSON:
    types = _types(schema)
    if "string" in types and not ("null" in types and text == "null"):
        return text
    try:
        return loads(text.lower() if "boolean" in types else text)
    except ValueError:
        return text  # if that is the wrong type, the schema check tells the model


def _types(schema: JSON) -> list[JSON]:
    if not isinstance(schema, dict):
        return []
    own = schema.get("type", [])
    branches = [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
    return [*(own if isinstance(own, list) else [own]), *(t for b in branches for t in _types(b))]
