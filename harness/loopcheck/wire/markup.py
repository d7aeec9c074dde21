"""Spots a model's own markup where a server has let it through: calls, reasoning and tokens."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from loopcheck.data.conversation import Request, thoughts_in
from loopcheck.data.jsontext import parse_or_none
from loopcheck.wire.shapes import as_text, json_text

_QUOTED = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
_DSML = r"<[｜|]+DSML[｜|]+"
_CALL = re.compile(
    rf"""
      <tool_call>\s*(?:\{{|\[\s*\{{|<function=|[\w.-]+\s*</?arg_)   # Hermes, Qwen, GLM, Granite
    | <function=[\w.-]+>                                   # Qwen, Llama
    | <\|python_(?:tag|start)\|>                           # Llama
    | \[TOOL_CALLS\]                                       # Mistral
    | {_DSML} | <｜tool▁call                               # DeepSeek
    | <\|tool_call(?:s_section|_argument)?_begin\|>        # Kimi
    | <\|open\|>(?:tools|call)\b                           # Kimi K3
    | <\|channel\|>(?:analysis|commentary|final)           # Harmony
    | commentary\ to=functions\. | assistantfinal          # Harmony without its tokens
    | <\|tool_call\|?> | <tool_call\|> | <\|"\|>           # Gemma 4, Granite, Phi
    | <(?:start|end)_function_call>                        # FunctionGemma
    | call:(?<!\wcall:)[\w.-]++\{{\w+:                     # Gemma without its tokens
    | ```tool_code\b                                       # Gemma 3, Gemini
    | <(?:minimax|seed):tool_call> | <longcat_tool_call>
    | <(?:TOOLCALL|tool_calls)>\s*[\[{{]                   # Nemotron, Hunyuan, Jamba
    | <function_calls>\s*<invoke
    | <\|(?:tool_call_start|START_ACTION|action_start)\|>  # LFM, Command, InternLM
    """,
    re.VERBOSE,
)
_REASONING = re.compile(
    r"""
      </?(?:seed:|mm:|longcat_)?think> | \[/?THINK\] | ◁/?think▷
    | <\|channel> | <channel\|> | <\|(?:START|END)_THINKING\|> | <\|(?:begin|end)_of_thought\|>
    | </?thought> | </?thinking> | </?reasoning>
    """,
    re.VERBOSE,
)
# Any document may have such an element, so they count only where they open the text.
_PLAIN_TAGS = ("thought", "thinking", "reasoning")
_TOKEN = re.compile(
    r"""
      <\|[A-Za-z]\w{2,40}\|> | <｜[\w▁]{2,40}｜>
    | <(?:start|end)_of_turn> | <\|(?:turn|tool_response)> | <(?:turn|tool_response)\|>
    | <unused\d+> | <(?:seed:)?[be]os> | \[/?INST\] | \[e~\[
    | </(?:s|tool_call)>
    """,
    re.VERBOSE,
)
_AROUND_A_VALUE = re.compile(
    r"""
      </(?:parameter|function|invoke|arg_value|arg_key)> | </[｜|]+DSML[｜|]+
    | <parameter=[\w.-]+> | <arg_(?:key|value)> | <escape>(?=[^<]*<escape>) | <tool_call>
    """,
    re.VERBOSE,
)
_OPENER = re.compile(r"<|\\u003[cC]|\[/?[A-Z]")
# One plain line, and then nothing but markup, or the markup that ends a value.
_LEFT_BY_A_PARSER = re.compile(
    r"""[^<{\n]*+\s*+
    (?: (?:<[^<>]++>\s*+)++ | (?:</(?:parameter|arg_value)>|<\|"\|>|<escape>).* )""",
    re.VERBOSE | re.DOTALL,
)
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"?')
_NAME = re.compile(r"[^\W▁]+(?:[▁:][^\W▁]+)*")
_KIND = r"(?:tags?|tokens?|markers?|elements?|blocks?)\b"
_NAMED_AS_SUCH = re.compile(rf" {_KIND}| and <\S+ {_KIND}")
_ABOUT_TOKENS = re.compile(r"special tokens?|chat templates?|chatml|tokeni[sz]er")
# The options with which llama.cpp, Groq, Google, SGLang and vLLM leave markup in the text.
_WANTS_REASONING = re.compile(
    r'"reasoning_format": ?"(?:none|raw|deepseek-legacy)"|"include_thoughts": ?true'
    r'|"separate_reasoning": ?false'
)
_WANTS_TOKENS = re.compile(r'"skip_special_tokens": ?false|"include_stop_str_in_output": ?true')
_MOST_TRIED = 200  # markers; each costs a search of the request
IN_NAME = re.compile(r"[<>{}]|\[(?:ARGS|TOOL_CALLS)\]")


class LeakFinder:
    """Markup is no leak where it is quoted or spoken of, or the request holds it or asks for it."""

    def __init__(self, request: Request | None) -> None:
        self._request = request if request and request.messages else None
        self._wanted: set[str] = set()

    def in_text(self, text: str, thoughts: str) -> Iterator[tuple[str, str]]:
        """Each fault, with its first marker."""
        text = _unquoted(text)
        if call := self._first(text, _CALL) or self._first(_unquoted(thoughts), _CALL):
            yield "leaked-markup", call
            text = text.partition(call)[0]  # what follows may be its arguments
        tag = self._first(text, _REASONING)
        if tag and not _WANTS_REASONING.search(self._asked):
            yield "leaked-reasoning", tag
        token = not (call or tag) and self._first(text, _TOKEN)  # or it is a part of their markup
        if token and not (_WANTS_TOKENS.search(self._asked) or _ABOUT_TOKENS.search(self._asked)):
            yield "leaked-token", token

    def in_arguments(self, arguments: str) -> str | None:
        """`arguments` is JSON text, which may be unfinished."""
        if not _OPENER.search(arguments) or _ABOUT_TOKENS.search(self._asked):
            return None
        for found in _STRING.finditer(arguments):
            value = as_text(parse_or_none(f'"{found[1]}"'))
            # Markup may be data that the model was given, which only the request can show.
            if _OPENER.search(value) and (self._request or _LEFT_BY_A_PARSER.fullmatch(value)):
                for pattern in _CALL, _REASONING, _TOKEN, _AROUND_A_VALUE:
                    if marker := self._first(_QUOTED.sub("", value), pattern):
                        return marker
        return None

    def _first(self, text: str, pattern: re.Pattern[str]) -> str | None:
        for found in islice(pattern.finditer(text), _MOST_TRIED):
            if (marker := found[0]) in self._wanted or _is_ordinary(found):
                continue
            if len(self._wanted) < _MOST_TRIED and not self._is_asked_for(marker):
                return marker
            self._wanted.add(marker)
        return None

    def _is_asked_for(self, marker: str) -> bool:
        name = re.escape(_name(marker).lower())
        # In any brackets, so that an opening tag answers for its closing one; or else by name.
        spelt = rf"[<\[◁][/|｜]*{name}[>|｜\]▷=]"
        spelt += rf"|\b{name}\W+(?:xml\W+)?{_KIND}|\btags? (?:\w+ )?\W?{name}\b"
        forms = marker.lower(), json_text(marker.lower())[1:-1]
        holds = any(form in self._asked for form in forms)
        return holds or bool(name and re.search(spelt, self._asked))

    @cached_property
    def _asked(self) -> str:
        return "\n".join(_texts_of(self._request)).lower() if self._request else ""


def _texts_of(request: Request) -> Iterable[str]:
    yield request.system or ""
    yield json_text(request.extra)
    yield from (f"{tool.description} {json_text(tool.parameters)}" for tool in request.tools)
    yield from (call.raw or json_text(call.arguments) for call in request.calls)
    yield from (result.content for result in request.results)
    for message in request.messages:
        yield message.text
        yield from (part.text for part in thoughts_in(message.parts))


def _unquoted(text: str) -> str:
    """Without its code, but for the fence that is itself a call."""
    return _QUOTED.sub(lambda code: "```tool_code\n" * code[0].startswith("```tool_code"), text)


def _name(marker: str) -> str:
    found = _NAME.search(marker)
    return found[0] if found else ""


def _is_ordinary(found: re.Match[str]) -> bool:
    """Whether a marker is only spoken of, or belongs to the text's own HTML or XML."""
    text, name, (start, end) = found.string, _name(found[0]), found.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    if (before + after) in ('""', "''", "“”") or _NAMED_AS_SUCH.match(text, end):
        return True
    if name in _PLAIN_TAGS:
        return bool(text[:start].strip())
    is_closing = found[0].startswith("</") and found.re is not _REASONING
    return is_closing and text.find(f"<{name}", 0, start) >= 0


def call_start(text: str) -> int | None:
    """Where the first call markup in `text` begins."""
    found = _CALL.search(text)
    return found.start() if found else None


def tidied(text: str) -> list[str]:
    """What a client may make of `text`: it drops the tokens or ends at one, and the reasoning."""
    tags = list(islice(_REASONING.finditer(text), _MOST_TRIED))
    texts = [text, _REASONING.sub("", text)]
    if tags:  # a lone closing tag ends reasoning that the prompt's template opened
        before, after = text[: tags[0].start()], text[tags[-1].end() :]
        texts += [before + after] if len(tags) > 1 else [before, after]
    return [
        form for each in texts for form in (each, _TOKEN.sub("", each), _TOKEN.split(each, 1)[0])
    ]


def holds_arguments(text: str) -> bool:
    """Whether `text` spells out arguments that the structured call beside it should have had."""
    return "DSML" in text and bool(re.search(f"{_DSML}parameter", _QUOTED.sub("", text)))
