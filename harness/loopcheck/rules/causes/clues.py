"""Notes what a failed case says about its cause: the faults, the difference, the place."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator

from loopcheck.cassette.schema import Attempt
from loopcheck.data.findings import Clues
from loopcheck.data.jsontext import JSON, JSONObject, encode
from loopcheck.data.text import clip, printable, rejoined
from loopcheck.data.transcript import Exchange, LoopEnd
from loopcheck.rules.look_alikes import skeleton
from loopcheck.rules.played import LoopStep, PlayedCase, readings

_COMPARED = 1 << 16  # characters
_LARGE = 20_000  # bytes of arguments
_PARTICULARS = re.compile(r"""(["'`{\[]|\d).*""", re.DOTALL)  # of an error's message
_LINE_ENDS = "\x85\u2028\u2029"
# The ways in which two texts may differ, each with what takes that difference away.
_DIFFERENCES: dict[str, Callable[[str], object]] = {
    "halves": rejoined,
    "digits": lambda text: re.sub(r"\d{16,}(\.0)?|\d(\.\d+)?e\+\d+", _as_double, text),
    "spaces": lambda text: re.sub(r"\s|\\[nrt]", "", text),
    "normalised": skeleton,
    "garbled": lambda text: re.sub(r"[^\x00-\x7f]|\?|\\u....", "", text),
}
SHAPES = (*_DIFFERENCES, "ran-broken", "falsy", "emptied", "some-lost", "bare-lost", "start-lost")


def clues_of(played: PlayedCase) -> Clues:
    end, exchanges = played.end, played.provider.exchanges
    attempts = [played.setup.attempt(each.turn, each.retry) for each in exchanges]
    triggers = {*played.cassette.faults, *played.cassette.needs}
    for attempt, exchange in zip(attempts, exchanges, strict=True):
        triggers.update(_faults_in(attempt, exchange))
    shapes = {shape for step in played.steps for shape in _shapes_in(played, step)}
    return Clues(
        triggers=tuple(sorted(triggers)),
        shapes=tuple(sorted(shapes)),
        error=printable(clip(end.text.partition(":")[0], 40)) if end.kind == "raised" else "",
        place=printable(end.place),
        origin=_origin(end) if end.kind == "raised" else "",
        sdk=_sdk(exchanges[0]) if exchanges else "",
        sdk_does=_sdk_does(exchanges[0]) if exchanges else "",
        size=sum(len(encode(played.setup.meant(each).texts)) + _size(each) for each in attempts),
    )


def _faults_in(attempt: Attempt, exchange: Exchange) -> Iterator[str]:
    """A recording names no fault, and a case may have more than it names."""
    # Of a body that was logged only in part, a reader would say that it is cut.
    if exchange.status < 300 and not exchange.meant.endless and _is_logged_whole(exchange):
        yield from (finding.rule.removeprefix("stream.") for finding in exchange.reply.findings)
    is_large = any(len(encode(call.arguments)) > _LARGE for call in exchange.meant.calls)
    seen = {
        "error-status": exchange.status >= 400,
        "endless": exchange.meant.endless,
        "held-open": attempt.ending == "hold",
        "gzip": attempt.gzip,
        "interleaved": attempt.interleave,
        "line-ends": attempt.line_end != "lf",
        "split-characters": attempt.writes == "mid-character",
        "uneven-writes": not is_large and (attempt.writes != "event" or bool(attempt.chunks)),
        "large-arguments": is_large,
        "line-separators": any(each.encode() in exchange.body for each in _LINE_ENDS),
    }
    yield from (fault for fault, is_there in seen.items() if is_there)


def _is_logged_whole(exchange: Exchange) -> bool:
    return exchange.reply.complete or exchange.meant.partial


def _shapes_in(played: PlayedCase, step: LoopStep) -> Iterator[str]:
    for run in step.surplus[:3]:
        for call in [call for call in step.unrun if call.name == run.name][:3]:
            if call.run == "never":
                yield "ran-broken"
            elif isinstance(run.arguments, dict):
                for reading in readings(call):
                    yield from _changes(reading.arguments or {}, run.arguments)
    lost = [call for call in step.unrun if call.run == "must"]
    if lost and not step.surplus:
        if step.ran:
            yield "some-lost"
        if not any(call.arguments for call in lost):
            yield "bare-lost"
    if step is played.steps[-1] and played.succeeded:
        meant = step.meant.texts[0].strip()
        yield from _differences(meant, played.end.text.strip())
        if played.end.text.strip() != meant and meant.endswith(played.end.text.strip()):
            yield "start-lost"


def _changes(meant: JSONObject, given: JSONObject) -> Iterator[str]:
    # A typed tool fills in its defaults.
    given = {name: value for name, value in given.items() if name in meant or value is not None}
    yield from _differences(_text(meant), _text(given))
    changed = [name for name in meant if name not in given or given[name] != meant[name]]
    if changed and not any(meant[name] for name in changed):
        yield "falsy"
    elif meant and not given:
        yield "emptied"


def _differences(meant: str, actual: str) -> Iterator[str]:
    meant, actual = meant[:_COMPARED], actual[:_COMPARED]
    if meant != actual:
        fitting = (name for name, undo in _DIFFERENCES.items() if undo(meant) == undo(actual))
        yield from list(fitting)[:1]


def _as_double(number: re.Match[str]) -> str:
    return repr(float(number[0]))


def _text(value: JSON) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def _origin(end: LoopEnd) -> str:
    """Equal for errors of one line, also once the line has moved. One `raise` may serve many."""
    is_accident = end.accident and end.place
    words = end.text.partition(":")[0] if is_accident else _PARTICULARS.sub("", end.text)
    origin = end.place.rpartition(":")[0], end.code, words.split()[:8]
    return hashlib.sha256(ascii(origin).encode()).hexdigest()[:6]


def _sdk(exchange: Exchange) -> str:
    """The vendor's SDK that sent the request. Frameworks change its `user-agent`, but not these."""
    headers = exchange.request_headers
    if "x-stainless-lang" in headers:
        return "anthropic" if "anthropic-version" in headers else "openai"
    return "google-genai" if "google-genai-sdk" in headers.get("x-goog-api-client", "") else ""


def _sdk_does(exchange: Exchange) -> str:
    """The SDKs of OpenAI and Anthropic say in headers which of their helpers are at work."""
    headers = exchange.request_headers.items()
    helpers = " ".join(value for name, value in headers if re.match("x-stainless-.*helper", name))
    if re.search("runner|runtools", helpers, re.IGNORECASE):
        return "loop"
    return "deltas" if "stream" in helpers else "bytes"


def _size(attempt: Attempt) -> int:
    """Roughly what a reader has to take in."""
    calls = (attempt.means or attempt).calls
    arguments = sum(len(encode(call.arguments)) for call in calls)
    return (
        100 * (1 + len(calls))
        + arguments
        + 20 * len(attempt.events or ())
        + len(attempt.body or "")
    )
