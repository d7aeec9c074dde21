"""Tells a request for a title, a summary or a check from a turn, and answers it off the script.

A loop that has forgotten its tools can look the same. So a request is only more or less surely a
side request, and a case whose loop takes such an answer for its own is played again.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import reduce

from loopcheck.cassette.schema import Attempt, CallDef
from loopcheck.cassette.setup import CLOSING_ANSWER, Setup
from loopcheck.data.conversation import Request, ToolSpec
from loopcheck.data.jsontext import JSONObject, dumps
from loopcheck.data.text import name_words
from loopcheck.data.transcript import Exchange, Transcript
from loopcheck.playback.answer_tool import is_forced
from loopcheck.playback.filling import filled_in
from loopcheck.wire.shapes import as_object, object_at, text_at

_ANSWER = "Untitled conversation"
_EDGE = 300  # characters at each end of a text, where it says what it is for
_PURPOSE = re.compile(
    r"\b(generat|writ|creat|giv|suggest|mak|produc|provid|return|choos|propos|extend|come up)\w*"
    r"( [\w,-]+){0,8} (title|headline|summary|tags|follow-up)"
    r"|\btitle (generator|for|of|this|the)\b|^\W*title\b|\bname (this|the) (chat|conversation)"
    r"|\bsummari[sz](e|er|ing|ation)\b|\bclassif(y|ier)\b|\bguardrail|\bmoderat(e|or|ion)\b"
    r"|\b(t[íi]tulo|titre|titel|titolo|resumen|résumé|zusammenfass)|заголов|标题|摘要|タイトル|要約",
    re.IGNORECASE,
)
_ALL_IS_WELL = re.compile(
    r"\b(safe|ok|allow|valid|pass|relevant|approv|accept|appropriate|on.?topic|success)"
)
# Where each dialect has the format of the answer, and then its schema.
_FORMATS = ("response_format", "text.format", "output_config.format", "output_format")
_GEMINI_SCHEMAS = ("responseschema", "responsejsonschema")
_ANY_OBJECT: JSONObject = {"properties": {"title": {"type": "string"}}}


class Sureness(IntEnum):
    """How sure it is that a request is no turn."""

    NONE = 0
    LOW = 1  # it has words that neither the task nor any turn has
    FAIR = 2  # it also lacks the task, or wants an answer of its own shape
    HIGH = 3  # it says what it is for
    NEVER = 4  # as a threshold: every request is a turn


def usual_threshold(setup: Setup) -> Sureness:
    """For a client that was given no task, and cannot be played again."""
    return Sureness.HIGH if setup.specs and not setup.cassette.expect.derived else Sureness.NEVER


def sureness(setup: Setup, earlier: Sequence[Exchange], request: Request) -> Sureness:
    """`request` and the `earlier` turns have the case's names for their tools."""
    usable = _usable(request)
    if request.is_partial or any(tool.name in setup.specs for tool in usable):
        return Sureness.NONE
    own, last = _own_words(setup, earlier, request), earlier[-1] if earlier else None
    says_so = any(_PURPOSE.search(f"{text[:_EDGE]}\n{text[-_EDGE:]}") for text in own)
    if last and _goes_on(setup, last, request):  # as a last request without tools does
        return Sureness.FAIR if says_so else Sureness.NONE
    if says_so:
        return Sureness.HIGH
    if usable and not is_forced(request):  # an agent with tools of its own
        return Sureness.NONE
    if _shape(request) not in (None, last and _shape(last.request)):
        return Sureness.FAIR
    if not own:
        return Sureness.NONE
    said = "".join(_texts(request))
    has_task = setup.prompt in said and (setup.cassette.system or "") in said
    return Sureness.LOW if has_task else Sureness.FAIR


def harmless_answer(request: Request) -> Attempt:
    if (schema := _shape(request)) is None:
        return Attempt(say=_ANSWER)
    filled = filled_in(schema, _ANSWER)
    for name, value in filled.items():
        if isinstance(value, bool):  # so that a check finds nothing wrong
            filled[name] = bool(_ALL_IS_WELL.search(" ".join(name_words(name))))
    if is_forced(request) and (usable := _usable(request)):
        return Attempt(calls=(CallDef(name=usable[0].name, arguments=filled),))
    return Attempt(say=dumps(filled))


def stricter_threshold(transcript: Transcript) -> Sureness | None:
    """With which to play again, if what was answered off the script was a turn after all."""
    provider, conduct = transcript.provider, transcript.conduct
    if not provider.side_requests:
        return None
    if provider.exchanges:
        answer, meant = conduct.end.text, provider.exchanges[-1].meant.texts[0].strip()
        mistaken = _ANSWER in answer and not (meant and meant in answer)
    else:
        mistaken = conduct.stop is None
    return Sureness(min(provider.side_requests) + 1) if mistaken else None


def _usable(request: Request) -> list[ToolSpec]:
    choice = request.tool_choice
    if choice and choice.mode == "none":
        return []
    return [tool for tool in request.tools if not choice or choice.name in (None, tool.name)]


def _texts(request: Request) -> list[str]:
    asked = (message.text for message in request.messages if message.role != "assistant")
    return [request.system or "", *asked]


def _own_words(setup: Setup, earlier: Sequence[Exchange], request: Request) -> list[str]:
    """What is left of its texts without the task, and without what the turns have said."""
    seen = {text for each in (*earlier[:1], *earlier[-1:]) for text in _texts(each.request)}
    task = [setup.cassette.system or "", *(message.text for message in setup.start)]
    task.sort(key=len, reverse=True)
    new = (text for text in _texts(request) if text not in seen)
    left = (reduce(lambda rest, given: rest.replace(given, ""), task, text) for text in new)
    return [text for text in left if re.search(r"\w", text)]


def _goes_on(setup: Setup, last: Exchange, request: Request) -> bool:
    """Whether the model has more to say, and `request` holds its part of the conversation."""
    is_over = last.meant.is_answer and setup.attempt(last.turn + 1) is CLOSING_ANSWER
    return not is_over and any(m.role == "assistant" or m.results for m in request.messages)


def _shape(request: Request) -> JSONObject | None:
    """The schema of the answer, where it is to be JSON or a call."""
    if is_forced(request) and (usable := _usable(request)):
        return usable[0].parameters
    for path in _FORMATS:
        found = reduce(object_at, path.split("."), request.extra)
        if text_at(found, "type").startswith("json"):
            return object_at(object_at(found, "json_schema") or found, "schema") or _ANY_OBJECT
    config = object_at(request.extra, "generationConfig")
    config = {key.replace("_", "").lower(): value for key, value in config.items()}
    if config.get("responsemimetype") != "application/json":
        return None
    return next((as_object(config[key]) for key in _GEMINI_SCHEMAS if config.get(key)), _ANY_OBJECT)
