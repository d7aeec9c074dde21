"""The ways in which models write a call as text: how each opens and closes, and how it is read.

A marker is written literally, but for four signs: `~` is optional white space, `@` the first
character of a name, `§` a whole name, and `¦` DeepSeek's bar in any of its spellings.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Literal, NamedTuple

from loopcheck.data.conversation import Call
from loopcheck.data.jsontext import JSON, JSONObject, loads
from loopcheck.wire.shapes import too_deep

Schemas = Mapping[str, JSONObject]  # of the tools on offer, by name

_SIGNS = {"~": r"\s{0,16}", "@": r"\w", "§": r"[\w.:-]{1,128}", "¦": "[｜|]{1,2}"}


class Form(NamedTuple):
    """`opener`, `closer` and `trailer` are markers. No opener may be the beginning of another."""

    opener: str
    closer: str
    read: Callable[[str, Schemas], list[Call]]  # given the whole block; raises ValueError
    # Where a closer does not count: inside a JSON string, or also inside braces.
    ignored_in: Literal["strings", "braces"] | None = None
    trailer: str | None = None  # may follow the call, and goes with it


@cache
def whole(marker: str) -> str:
    """A pattern for all of `marker`."""
    return "".join(_SIGNS.get(sign) or re.escape(sign) for sign in marker)


def begun(marker: str) -> str:
    """A pattern for all of `marker`, or for a beginning of it that runs to the end of the text."""
    return whole(marker[0]) + "".join(rf"(?:{whole(sign)}|\Z)" for sign in marker[1:])


def _named_json(pattern: str, block: str, schemas: Schemas) -> list[Call]:
    """`pattern` captures a name, and arguments in JSON."""
    return [_call(name, loads(arguments)) for name, arguments in _all(pattern, block)]


_mistral = partial(_named_json, r"\[TOOL_CALLS\]([^\s\[]+)\s*\[ARGS\](.*)")
_llama_tag = partial(_named_json, r"<function=([^>]+)>(.*)</function>")
_harmony = partial(_named_json, r"commentary to=functions\.(\S++) json(.*)")


def _hermes(block: str, schemas: Schemas) -> list[Call]:
    return [_from_object(loads(_unwrapped(block, *_TOOL_CALL)))]


def _qwen(block: str, schemas: Schemas) -> list[Call]:
    parameter = r"<parameter=([^>]+)>\n?(.*?)\n?</parameter>"
    functions = _all(r"<function=([^>]+)>(.*?)</function>", _unwrapped(block, *_TOOL_CALL))
    return [_from_texts(name, _all(parameter, body), schemas) for name, body in functions]


def _glm(block: str, schemas: Schemas) -> list[Call]:
    name, bracket, rest = _unwrapped(block, *_TOOL_CALL).partition("<")
    pair = r"<arg_key>([^<]*)</arg_key>\s*<arg_value>(.*?)</arg_value>"
    return [_from_texts(name.strip(), _all(pair, bracket + rest), schemas)]


def _mistral_list(block: str, schemas: Schemas) -> list[Call]:
    return [_from_object(each) for each in loads(block.removeprefix("[TOOL_CALLS]"))]


def _llama(block: str, schemas: Schemas) -> list[Call]:
    value = loads(block.removeprefix("<|python_tag|>"))
    return [_from_object(value, "parameters" if "parameters" in value else "arguments")]


def _kimi(block: str, schemas: Schemas) -> list[Call]:
    call = (
        r"(?:<\|tool_call_begin\|>\s*)?(?:functions\.)?([^\s<:]+)(?::\d+)?\s*"
        r'<\|tool_call_argument_begin\|>((?:[^"<]++|"(?:[^"\\]++|\\.)*+")*+)<\|tool_call_end\|>'
    )
    return _named_json(call, _unwrapped(block, *_KIMI_SECTION), schemas)


def _kimi_k3(block: str, schemas: Schemas) -> list[Call]:
    element = r"<\|open\|>{0} {1}<\|sep\|>(.*?)<\|close\|>{0}<\|sep\|>"
    call = element.format("call", r'tool="([^"]+)"(?: index="\d+")?')
    # A key with `&` is escaped. Leaving its call as text is safer than running it on another key.
    argument = element.format("argument", r'key="([^"&]+)" type="([^"]+)"')
    return [
        _from_marked_texts(name, _all(argument, body), string_mark="string")
        for name, body in _all(call, _unwrapped(block, *_K3_SECTION))
    ]


def _deepseek(block: str, schemas: Schemas) -> list[Call]:
    tag = whole("¦DSML¦")
    invoke = rf'<{tag}invoke name="([^"]+)">(.*?)</{tag}invoke>'
    parameter = rf'<{tag}parameter name="([^"]+)" string="(true|false)">(.*?)</{tag}parameter>'
    return [
        _from_marked_texts(name, _all(parameter, body), string_mark="true")
        for name, body in _all(invoke, block[block.index(">") + 1 : block.rindex("<")])
    ]


_TOOL_CALL = ("<tool_call>", "</tool_call>")
_KIMI_SECTION = ("<|tool_calls_section_begin|>", "<|tool_calls_section_end|>")
_KIMI_CALL = Form(
    "<|tool_call_begin|>", "<|tool_call_end|>", _kimi, "strings", f"~{_KIMI_SECTION[1]}"
)
_K3_SECTION = ("<|open|>tools<|sep|>", "<|close|>tools<|sep|>")

FORMS = (
    Form("<tool_call>~{", "</tool_call>", _hermes, "strings"),
    Form("<tool_call>~<function=", "</tool_call>", _qwen),
    Form("<function=§>~<", "</function>", _qwen, trailer="~</tool_call>"),
    Form("<tool_call>@", "</tool_call>", _glm),
    Form("[TOOL_CALLS]@", "}", _mistral, "braces"),
    Form("[TOOL_CALLS]~[", "}~]", _mistral_list, "braces"),
    # Llama also writes its object with no marker. That may be an answer, so it is left alone.
    Form("<|python_tag|>~{", "}", _llama, "braces", "~<|eom_id|>"),
    Form("<function=§>~{", "</function>", _llama_tag, "strings"),
    Form("commentary to=functions.§ json~{", "}", _harmony, "braces"),
    Form(*_KIMI_SECTION, _kimi, "strings"),
    _KIMI_CALL,
    _KIMI_CALL._replace(opener="functions.§~<|tool_call_argument_begin|>"),
    Form(*_K3_SECTION, _kimi_k3),
    Form("<¦DSML¦tool_calls>", "</¦DSML¦tool_calls>", _deepseek),
    Form("<¦DSML¦function_calls>", "</¦DSML¦function_calls>", _deepseek),
)


def _unwrapped(block: str, opener: str, closer: str) -> str:
    return block.removeprefix(opener).removesuffix(closer)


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


def _from_object(value: JSON, key: str = "arguments") -> Call:
    # Any other key may hold the arguments under another name, and the call would run without them.
    if not isinstance(value, dict) or value.keys() - {"id", "type", "name", key}:
        raise ValueError("not a call")
    arguments = value.get(key, {})
    return _call(value.get("name"), loads(arguments) if isinstance(arguments, str) else arguments)


def _from_marked_texts(name: str, values: list[tuple[str, ...]], string_mark: str) -> Call:
    """Each value has a mark that says whether it is a string as it stands, or JSON."""
    return _call(
        name, {key: text if mark == string_mark else loads(text) for key, mark, text in values}
    )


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
