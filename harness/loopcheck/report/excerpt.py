"""Picks the few lines of an exchange that explain a finding."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from loopcheck.data import jsontext
from loopcheck.data.display import clip, show
from loopcheck.data.findings import Finding
from loopcheck.data.results import Evidence, ShownExchange

_WIDTH = 170
_RESPONSE_LINES = 8
_REQUEST_MESSAGES = 4

# Fields that repeat in every event. They are cut out of the text, not out of parsed JSON, so
# that what remains is exactly what was sent, however malformed.
_ENVELOPE = (
    r'"(?:id|object|created|model|system_fingerprint|service_tier|obfuscation|sequence_number'
    r'|modelVersion|responseId)": ?(?:"[^"\\]*"|\d+|null)'
    r'|"usage(?:Metadata)?": ?(?:null|\{(?:"\w+": ?\d+(?:, ?)?)+\})'
)
_LEADING_ENVELOPE = re.compile(rf"^(data: ?\{{)(?:(?:{_ENVELOPE}), ?)+")
_TRAILING_ENVELOPE = re.compile(rf"(?<=[\]}}])(?:, ?(?:{_ENVELOPE}))+(?=\}}(?:\\r)?$)")
_UNSET_FIELDS = re.compile(r'(?:, ?"(?:logprobs|finish_reason)": ?null)+(?=\})')
_ONLY_CHOICE = re.compile(r'…"choices":\[\{"index":0,("delta":(?:(?!"delta":).)*?)…?\}\]…?\}$')
_LEFT_OUT = re.compile(r"\[[\d,]+ more lines\]")
_CONVERSATION_KEYS = ("messages", "input", "contents")


class Excerpt(NamedTuple):
    label: str
    lines: list[str]


def excerpts(finding: Finding, evidence: Evidence) -> list[Excerpt]:
    """The response that `finding` points at, or else the first.

    A replay rule points at a request, so it gets the end of that conversation, after the
    response that led to it. An offer rule gets the request's fields. What the evidence did not
    keep is left out.
    """
    kept = {
        index: shown
        for index, shown in enumerate(evidence.exchanges)
        if shown.request or shown.response
    }
    if finding.rule.startswith("offer."):
        index = finding.exchange or 0
        shown = kept.get(index)
        return [Excerpt(f"request {index + 1}", _fields(shown.request))] if shown else []
    if not finding.rule.startswith("replay."):
        index = finding.exchange or 0
        return [_response(index, kept[index], finding.event)] if index in kept else []
    index = max(kept, default=0) if finding.exchange is None else finding.exchange
    if index not in kept:
        return []
    cause = [_response(index - 1, kept[index - 1], None)] if index - 1 in kept else []
    return [*cause, Excerpt(f"request {index + 1}", _conversation_tail(kept[index].request))]


def without_envelope(line: str) -> str:
    """One line of a stream, with `…` for the fields that say nothing."""
    line = _LEADING_ENVELOPE.sub(r"\1…", line)
    line = _UNSET_FIELDS.sub("…", _TRAILING_ENVELOPE.sub("…", line))
    return _ONLY_CHOICE.sub(r"…\1…}", line)


def _response(index: int, exchange: ShownExchange, event: int | None) -> Excerpt:
    status = [] if exchange.status == 200 else [f"HTTP {exchange.status}"]
    lines = status + _response_lines(exchange.response, event)
    return Excerpt(f"response {index + 1}", lines or ["(no bytes)"])


def _conversation_tail(request: str) -> list[str]:
    body = jsontext.object_or_none(request) or {}
    for key in _CONVERSATION_KEYS:
        if isinstance(messages := body.get(key), list):
            head = ["… earlier messages"] if len(messages) > _REQUEST_MESSAGES else []
            return head + [show(message, 2 * _WIDTH) for message in messages[-_REQUEST_MESSAGES:]]
    return [clip(" ".join(request.split()), 4 * _WIDTH)]


def _fields(request: str) -> list[str]:
    body = jsontext.object_or_none(request) or {}
    return [f"{show(key)}: {show(value, _WIDTH)}" for key, value in body.items()] or [request]


def _response_lines(response: str, event: int | None) -> list[str]:
    lines, focus = _numbered(response, event)
    if focus is None:
        start = max(0, len(lines) - _RESPONSE_LINES)
    else:
        start = max(0, min(focus - _RESPONSE_LINES // 2, len(lines) - _RESPONSE_LINES))
    stop = min(len(lines), start + _RESPONSE_LINES)
    shown = [clip(without_envelope(line), _WIDTH) for line in lines[start:stop]]
    if focus is not None:
        shown[focus - start] += f"  ◀ event {event}"
    before = ["… earlier lines"] if start else []
    after = ["… later lines"] if stop < len(lines) else []
    return [*before, *_without_repeats(shown), *after]


def _without_repeats(lines: list[str]) -> Iterator[str]:
    for line, run in groupby(lines):
        times = len(list(run))
        yield from [line] * times if times <= 2 else [line, "… the same line, again and again"]


def _numbered(response: str, event: int | None) -> tuple[list[str], int | None]:
    """The lines worth showing, and which of them starts the data of `event`."""
    lines: list[str] = []
    focus = None
    seen = 0
    in_event = False
    source = response.split("\n")
    for line, following in zip(source, [*source[1:], ""], strict=True):
        if line in ("", r"\r"):
            in_event = False
            continue
        if line.startswith("data") and not in_event:
            in_event = True
            seen += 1
            if seen == event:
                focus = len(lines)
        if _LEFT_OUT.fullmatch(line):
            event = None  # events past a cut cannot be counted
        name = line.removeprefix("event:").removesuffix(r"\r").strip()
        if not (line.startswith("event:") and f'"{name}"' in following):
            lines.append(line)
    return lines, focus
