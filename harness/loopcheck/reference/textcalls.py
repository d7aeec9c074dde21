"""Splits streaming text into prose and calls, in linear time and bounded memory.

Only a complete call to a tool on offer is taken out. All other text comes out as it went in, and
where the deltas were cut makes no difference. A new form of call is one entry in `FORMS`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Final, Literal, NamedTuple

from loopcheck.data.conversation import Call, Part, TextPart, ToolSpec, calls_in
from loopcheck.data.jsontext import JSON, JSONObject, canonical, loads
from loopcheck.data.schema_options import Schema
from loopcheck.wire.shapes import too_deep

Schemas = Mapping[str, JSONObject]  # of the tools on offer, by name

HOLD_LIMIT = 64 * 1024  # characters
_LONGEST_CLOSER = 128
_STEP = 1024  # characters; keeps the copying linear when one delta holds many calls
_LOOK_BACK = 256  # characters in which the backtick that opens a quotation is looked for
_OPEN_QUOTE = re.compile(r"[\s(*:]`(?:[^`\s][^`\n]*+)?\Z")
# A marker is literal, but for these signs: optional white space, the first character of a name, a
# whole name, DeepSeek's bar in any spelling, and the inner edge of a tag that only encloses calls.
_SIGNS = {"~": r"\s{0,16}", "@": r"\w", "§": r"[\w.:-]{1,128}", "¦": "[｜|]{1,2}", "^": ""}


class Form(NamedTuple):
    """`opener`, `closer` and `trailer` are markers. No opener may be the beginning of another."""

    opener: str
    closer: str
    read: Callable[[str, Schemas], list[Call]]  # given all but enclosing tags; raises ValueError
    # Where a closer does not count: inside a JSON string, or also inside braces.
    ignored_in: Literal["strings", "braces"] | None = None
    trailer: str | None = None  # may follow the call, and goes with it


@cache
def whole(marker: str) -> str:
    """A pattern for all of `marker`."""
    return "".join(_SIGNS.get(sign, re.escape(sign)) for sign in marker)


def begun(marker: str) -> str:
    """A pattern for all of `marker`, or for a beginning of it that runs to the end of the text."""
    return whole(marker[0]) + "".join(rf"(?:{whole(sign)}|\Z)" for sign in marker[1:])


def _objects(text: str, schemas: Schemas, keys: Sequence[str] = ("arguments",)) -> list[Call]:
    """JSON objects with a name, and with arguments under one of `keys`."""
    found, calls = loads(text), []
    for value in found if isinstance(found, list) else [found]:
        key = next((key for key in keys if isinstance(value, dict) and key in value), None)
        # Any other key may hold the arguments, and the call would run without them.
        if not isinstance(value, dict) or value.keys() - {"id", "type", "name", key}:
            raise ValueError("not a call")
        given = value.get(key, {})
        calls.append(_call(value.get("name"), loads(given) if isinstance(given, str) else given))
    return calls


def _named_json(call: str, text: str, schemas: Schemas) -> list[Call]:
    """`call` captures a name, and arguments in JSON."""
    return [_call(name, loads(arguments)) for name, arguments in _all(call, text)]


def _elements(call: str, argument: str, text: str, schemas: Schemas) -> list[Call]:
    """`call` captures a name and a body. In that, `argument` captures a key, a mark and a value."""
    calls = []
    for name, body in _all(call, text):
        tool = ToolSpec(name, "", schemas.get(name, {}))
        values = _all(argument, body)
        arguments = {key: _typed(value, mark, tool, key) for key, mark, value in values}
        calls.append(_call(name, arguments))
    return calls


_llama = partial(_objects, keys=("parameters", "arguments"))
_mistral = partial(_named_json, r"([^\s\[]+)\s*\[ARGS\](.*)")
_llama_tag = partial(_named_json, r"<function=([^>]+)>(.*)</function>")
_harmony = partial(_named_json, r"commentary to=functions\.(\S++) json(.*)")
_kimi = partial(
    _named_json,
    r"(?:<\|tool_call_begin\|>\s*)?(?:functions\.)?([^\s<:]+)(?::\d+)?\s*"
    r'<\|tool_call_argument_begin\|>((?:[^"<]++|"(?:[^"\\]++|\\.)*+")*+)<\|tool_call_end\|>',
)
_qwen = partial(
    _elements,
    r"<function=([^>]+)>(.*?)</function>",
    r"<parameter=([^>]+)>()\n?(.*?)\n?</parameter>",
)
_glm = partial(
    _elements, r"([^<]*[^\s<])(.*)", r"<arg_key>([^<]*)</arg_key>()\s*<arg_value>(.*?)</arg_value>"
)
_K3_ELEMENT = r"<\|open\|>{0} {1}<\|sep\|>(.*?)<\|close\|>{0}<\|sep\|>"
_kimi_k3 = partial(
    _elements,
    _K3_ELEMENT.format("call", r'tool="([^"]+)"(?: index="\d+")?'),
    # A key with `&` is escaped. Leaving its call as text is safer than running it on another key.
    _K3_ELEMENT.format("argument", r'key="([^"&]+)" (type="[^"]+")'),
)
_DSML = whole("¦DSML¦")
_deepseek = partial(
    _elements,
    rf'<{_DSML}invoke name="([^"]+)">(.*?)</{_DSML}invoke>',
    rf'<{_DSML}parameter name="([^"]+)" (string="(?:true|false)")>(.*?)</{_DSML}parameter>',
)
_KIMI_REST: Final = ("<|tool_call_end|>", _kimi, "strings", "~<|tool_calls_section_end|>")

FORMS = (
    Form("<tool_call>^~{", "^</tool_call>", _objects, "strings"),
    Form("<tool_call>^~<function=", "^</tool_call>", _qwen),
    Form("<function=§>~<", "</function>", _qwen, trailer="~</tool_call>"),
    Form("<tool_call>^@", "^</tool_call>", _glm),
    Form("[TOOL_CALLS]^@", "}", _mistral, "braces"),
    Form("[TOOL_CALLS]^~[", "}~]", _objects, "braces"),
    # Llama also writes its object with no marker. That may be an answer, so it is left alone.
    Form("<|python_tag|>^~{", "}", _llama, "braces", "~<|eom_id|>"),
    Form("<function=§>~{", "</function>", _llama_tag, "strings"),
    Form("commentary to=functions.§ json~{", "}", _harmony, "braces"),
    Form("<|tool_calls_section_begin|>^", "^<|tool_calls_section_end|>", _kimi, "strings"),
    Form("<|tool_call_begin|>", *_KIMI_REST),
    Form("functions.§~<|tool_call_argument_begin|>", *_KIMI_REST),
    Form("<|open|>tools<|sep|>^", "^<|close|>tools<|sep|>", _kimi_k3),
    Form("<¦DSML¦tool_calls>^", "^</¦DSML¦tool_calls>", _deepseek),
    Form("<¦DSML¦function_calls>^", "^</¦DSML¦function_calls>", _deepseek),
)
_ANY_OPENER = "|".join(begun(form.opener) for form in FORMS)


@dataclass
class _OpenCall:
    """Finds where a call ends, looking at each character a bounded number of times."""

    form: Form
    searched: int = 0  # no closer begins before this
    counted: int = 0  # `depth` and `in_string` hold here
    depth: int = 0
    in_string: bool = False

    def end_in(self, text: str, limit: int) -> int | None:
        """`text` is all that has come, from the opener on."""
        start = max(self.counted, self.searched)
        self.searched = len(text) - _LONGEST_CLOSER
        for closer in re.compile(whole(self.form.closer)).finditer(text, start, limit):
            stretch, self.counted = text[self.counted : closer.end()], closer.end()
            if self.form.ignored_in is None or self._is_outside_after(stretch):
                return closer.end()
        return None

    def _is_outside_after(self, stretch: str) -> bool:
        pieces = re.sub(r"(?s)\\.", "", stretch).split('"')
        outside = "".join(pieces[self.in_string :: 2])
        self.depth += outside.count("{") - outside.count("}")
        self.in_string ^= len(pieces) % 2 == 0
        return not self.in_string and (self.form.ignored_in == "strings" or self.depth <= 0)


class TextCallParser:
    def __init__(
        self, schemas: Schemas, *, fenced_calls: bool = True, hold_limit: int = HOLD_LIMIT
    ) -> None:
        self.calls: list[Call] = []
        self.prose: list[str] = []
        self._schemas = schemas
        self._fenced_calls, self._limit = fenced_calls, hold_limit
        self._held = ""  # an open call, or what may be the beginning of a marker
        self._open: _OpenCall | None = None
        self._trailer: str | None = None  # may come next
        self._recent = " "  # the end of the prose, which begins as if after a space
        self._fences = 0
        self._fences_counted = 0  # pieces of `prose`

    def feed(self, text: str) -> str:
        """Take a delta, and give the prose that is now certain."""
        if not (self._schemas and self._limit):
            return text
        known = len(self.prose)
        for start in range(0, len(text), _STEP):
            self._held += text[start : start + _STEP]
            while self._held and self._step():
                pass
            if len(self._held) > self._limit:  # the limit is shorter than a marker
                self._release(len(self._held))
        return "".join(self.prose[known:])

    @property
    def room(self) -> int:
        """How much more text may be held back."""
        return self._limit - len(self._held)

    def close(self) -> str:
        """The text is over, so what is still held is prose."""
        self._release(len(self._held))
        return self.prose[-1]

    def merged_into(self, parts: Sequence[Part]) -> list[Part]:
        """A reply's `parts` with the prose for their text, and the calls that only it held."""
        if not self.calls:
            return list(parts)
        sent = {(call.name, canonical(call.arguments)) for call in calls_in(parts)}
        extra = [call for call in self.calls if (call.name, canonical(call.arguments)) not in sent]
        merged: list[Part] = []
        prose = "".join(self.prose)
        for part in parts:
            if isinstance(part, TextPart):
                part, prose = replace(part, text=prose), ""
                if not part.text and not part.signature:
                    continue
            elif isinstance(part, Call) and part.arguments is None:
                # A server that fails to parse the markup may still send the bare call.
                twin = next((call for call in extra if call.name == part.name), None)
                if twin is not None:
                    extra.remove(twin)
                    part = replace(part, arguments=twin.arguments, problem=None, raw=None)
            merged.append(part)
        return [*merged, *extra]

    def _step(self) -> bool:
        """Settle the start of the held text. False where that takes more text."""
        if self._open:
            return self._end_call(self._open)
        if self._trailer:
            if found := re.match(whole(self._trailer), self._held):
                self._held = self._held[found.end() :]
            elif re.match(begun(self._trailer), self._held):
                return False
            self._trailer = None
        found = re.search(_ANY_OPENER, self._held)
        self._release(found.start() if found else len(self._held))
        for form in FORMS if found else ():
            if re.match(whole(form.opener), self._held):
                self._open = _OpenCall(form)
                return True
        return False

    def _end_call(self, call: _OpenCall) -> bool:
        end = call.end_in(self._held, self._limit)
        if end is None and len(self._held) < self._limit:
            return False
        self._open, form, calls = None, call.form, []
        if end and not self._is_in_code():
            before, after = form.opener.rpartition("^")[0], form.closer.partition("^")[2]
            with suppress(ValueError):
                [(inside,)] = _all(f"{whole(before)}(.+){whole(after)}", self._held[:end])
                calls = form.read(inside, self._schemas)
        if calls and all(each.name in self._schemas for each in calls):
            self.calls += calls
            self._held, self._trailer = self._held[end:], form.trailer
        else:
            self._release(end or self._limit)
        return True

    def _release(self, length: int) -> None:
        prose, self._held = self._held[:length], self._held[length:]
        self.prose.append(prose)
        self._recent = (self._recent + prose)[-_LOOK_BACK:]

    def _is_in_code(self) -> bool:
        """In inline code, or in a fence where that counts as prose."""
        self._fences += len(re.findall("`{3,}", "".join(self.prose[self._fences_counted :])))
        self._fences_counted = len(self.prose)
        in_fence = self._fences % 2 == 1 and not self._fenced_calls
        return in_fence or bool(_OPEN_QUOTE.search(self._recent))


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


def _typed(text: str, mark: str, tool: ToolSpec, key: str) -> JSON:
    """`mark` says whether `text` is a string or JSON. Where a form has none, the schema decides."""
    if mark:
        return text if mark in ('type="string"', 'string="true"') else loads(text)
    types = [each["type"] for each in Schema(tool.parameters).options(tool.properties.get(key))]
    if "string" not in types or ("null" in types and text == "null"):
        with suppress(ValueError):
            return loads(text.lower() if "boolean" in types else text)
    return text  # if that is the wrong type, the schema check tells the model
