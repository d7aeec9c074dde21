"""Picks the few lines of an exchange that explain a finding."""

import re
from typing import NamedTuple

from loopcheck.data import jsontext
from loopcheck.data.display import clip, show
from loopcheck.data.findings import Finding
from loopcheck.data.results import Evidence

_WIDTH = 170
_RESPONSE_LINES = 8
_REQUEST_MESSAGES = 4

# Fields that repeat in every event. They are cut out of the text, not out of parsed JSON, so
# that what remains is exactly what was sent, however malformed.
_ENVELOPE = (
    r'"(?:id|object|created|model|system_fingerprint|service_tier|obfuscation|sequence_number'
    r'|modelVersion|responseId)": ?(?:"[^"\\]*"|\d+|null)'
)
_LEADING_ENVELOPE = re.compile(rf"^(data: ?\{{)(?:{_ENVELOPE}, ?)+")
_TRAILING_ENVELOPE = re.compile(rf"(?<=[\]}}])(?:, ?{_ENVELOPE})+(?=\}}(?:\\r)?$)")
_UNSET_FIELDS = re.compile(r'(?:, ?"(?:logprobs|finish_reason)": ?null)+(?=\})')
_LEFT_OUT = re.compile(r"\[[\d,]+ more lines\]")
_CONVERSATION_KEYS = ("messages", "input", "contents")


class Excerpt(NamedTuple):
    label: str
    lines: list[str]


def is_about_request(finding: Finding) -> bool:
    return finding.rule.startswith("replay.")


def exchange_of(finding: Finding, evidence: Evidence) -> int | None:
    """The exchange that `finding` points at, or else the likeliest; None if it was not kept."""
    kept = len(evidence.exchanges)
    index = finding.exchange
    if index is None:
        index = kept - 1 if is_about_request(finding) else 0
    return index if 0 <= index < kept else None


def excerpt(finding: Finding, evidence: Evidence) -> Excerpt | None:
    """The end of the conversation for a replay rule, and the response for any other."""
    index = exchange_of(finding, evidence)
    if index is None:
        return None
    exchange = evidence.exchanges[index]
    if is_about_request(finding):
        return Excerpt(f"request {index + 1}", _conversation_tail(exchange.request))
    status = [] if exchange.status == 200 else [f"HTTP {exchange.status}"]
    lines = status + _response_lines(exchange.response, finding.event)
    return Excerpt(f"response {index + 1}", lines or ["(no bytes)"])


def without_envelope(line: str) -> str:
    """One line of a stream, with `…` for the fields that say nothing."""
    line = _LEADING_ENVELOPE.sub(r"\1…", line)
    return _UNSET_FIELDS.sub("…", _TRAILING_ENVELOPE.sub("…", line))


def _conversation_tail(request: str) -> list[str]:
    body = jsontext.object_or_none(request) or {}
    for key in _CONVERSATION_KEYS:
        if isinstance(messages := body.get(key), list):
            head = ["… earlier messages"] if len(messages) > _REQUEST_MESSAGES else []
            return head + [show(message, 2 * _WIDTH) for message in messages[-_REQUEST_MESSAGES:]]
    return [clip(" ".join(request.split()), 4 * _WIDTH)]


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
    return before + shown + after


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
