"""The rules of the format that span several fields, which the schema's types cannot state."""

import math
import re
from collections.abc import Iterator

from msgspec import UNSET

from loopcheck.cassette.mistakes import Mistake
from loopcheck.cassette.schema import Attempt, Cassette, EventDef, ToolDef
from loopcheck.cassette.sizes import check_sizes
from loopcheck.data.blocks import in_blocks
from loopcheck.data.display import clip, show
from loopcheck.data.faults import FAULTS
from loopcheck.data.names import DIALECTS, unknown
from loopcheck.data.schemas import schema_fault
from loopcheck.files.yaml_reader import Place
from loopcheck.profiles import PROFILE_NAMES
from loopcheck.wire import get_dialect

_TAKES = ("string", "integer", "number", "boolean", "array", "object", "any")
_SCRIPT_KEYS = ("think", "say", "calls", "finish", "error", "fragment", "interleave", "streamed")
_LENGTHS = re.compile(r"[0-9\s]*", re.ASCII)
_HEADER_NAME = re.compile(r"[-!#$%&'*+.^`|~\w]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[\t -~]*")
_NO_BYTES = "this holds a lone surrogate, which has no bytes; only \\udc80 to \\udcff stand for one"
_BLANK = Attempt()


def check_cassette(cassette: Cassette) -> Iterator[Mistake]:
    """Every mistake in a cassette whose types are right."""
    if not cassette.turns:
        yield Mistake(("turns",), "a cassette needs at least one turn")
    yield from check_sizes(cassette)
    yield from _opening(cassette)
    chosen = cassette.profile
    for name in chosen.values() if isinstance(chosen, dict) else [chosen]:
        if name and name not in PROFILE_NAMES:
            yield Mistake(("profile",), unknown("profile", clip(name), PROFILE_NAMES))
    for name in cassette.faults:
        if name not in FAULTS:
            yield Mistake(("fault",), unknown("fault", clip(name), FAULTS))
    names = set()
    for index, tool in enumerate(cassette.tools or ()):
        if tool.name in names:
            yield Mistake(("tools", index), f"the tool {show(tool.name)} is declared twice")
        names.add(tool.name)
        yield from _tool(tool, ("tools", index))
    for index, turn in enumerate(cassette.turns):
        place = ("turns", index)
        yield from _attempt(turn, cassette, place)
        for number, retry in enumerate(turn.retries):
            if retry.retries or retry.times != 1:
                cause = "`retries` and `times` belong on the turn, not on one of its retries"
                yield Mistake((*place, "retries", number), cause)
            yield from _attempt(retry, cassette, (*place, "retries", number))
        if turn.times == "forever" and not all(t.side for t in cassette.turns[index + 1 :]):
            yield Mistake((*place, "times"), "no turn can follow one that is played forever")


def is_legal_header(name: str, value: str) -> bool:
    return bool(_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(value))


def _opening(cassette: Cassette) -> Iterator[Mistake]:
    if cassette.messages is not None and cassette.history:
        yield Mistake(("messages",), "give `messages` or `history`, not both")
    if cassette.messages is not None and len(cassette.dialects) != 1:
        yield Mistake(("messages",), "`messages` are in one dialect: name it in `dialects`")
    for index, step in enumerate(cassette.history):
        if step.user is not None and (step.say or step.calls):
            cause = "a step of `history` is the user's (`user`) or the model's (`say`, `calls`)"
            yield Mistake(("history", index), cause)


def _tool(tool: ToolDef, place: Place) -> Iterator[Mistake]:
    if tool.takes is not None and tool.parameters is not None:
        yield Mistake((*place, "parameters"), "give `takes` or `parameters`, not both")
    for name, kind in (tool.takes or {}).items():
        if kind.removesuffix("?") not in _TAKES:
            yield Mistake((*place, "takes", name), unknown("type", kind, _TAKES))
    if tool.parameters is not None and (fault := schema_fault(tool.parameters)):
        yield Mistake((*place, "parameters"), f"not a valid JSON Schema: {fault}")
    for index, answer in enumerate(tool.answers):
        if answer.returns is not None and answer.raises is not None:
            yield Mistake((*place, "answers", index), "give `returns` or `raises`, not both")


def _attempt(attempt: Attempt, cassette: Cassette, place: Place) -> Iterator[Mistake]:
    if attempt.is_literal:
        yield from _literal(attempt, cassette, place)
    if attempt.chunks and attempt.writes != _BLANK.writes:
        yield Mistake((*place, "chunks"), "give `chunks` or `writes`, not both")
    size = None
    if attempt.body is not None:
        size = _byte_length(attempt.body)
        if size is None:
            yield Mistake((*place, "body"), _NO_BYTES)
    yield from _chunks(attempt, size, place)
    for name, value in attempt.headers.items():
        if not is_legal_header(name, value):
            cause = "a header's name is one word, and its value is printable ASCII"
            yield Mistake((*place, "headers", name), cause)
    if attempt.request and _byte_length(attempt.request.body or "") is None:
        yield Mistake((*place, "request", "body"), _NO_BYTES)


def _literal(attempt: Attempt, cassette: Cassette, place: Place) -> Iterator[Mistake]:
    form = "body" if attempt.events is None else "events"
    if attempt.events is not None and attempt.body is not None:
        yield Mistake((*place, "body"), "give `events` or `body`, not both")
    scripted = [key for key in _SCRIPT_KEYS if getattr(attempt, key) != getattr(_BLANK, key)]
    if isinstance(attempt.truncate, str):
        scripted.append("truncate")
    if attempt.endless in ("text", "arguments"):
        scripted.append("endless")
    for key in scripted:
        hint = "; put what it means under `means`" if key in ("say", "calls") else ""
        cause = f"`{key}` is for a scripted turn, but `{form}` makes this one literal{hint}"
        yield Mistake((*place, key), cause)
    # An error page is the same in every dialect.
    failure = attempt.status >= 300 or (attempt.means is not None and attempt.means.fails)
    anywhere = attempt.side or (failure and form == "body")
    # A recording may hold conversations in several dialects; each is played by itself.
    named = len(cassette.dialects) == 1 or (cassette.dialects and cassette.expect.derived)
    if not anywhere and not named:
        cause = "a literal turn is in one dialect: name it, as in `dialects: [openai-chat]`"
        yield Mistake((*place, form), cause)
    for index, event in enumerate(attempt.events or ()):
        if cause := _event_fault(event, cassette):
            yield Mistake((*place, "events", index), cause)


def _event_fault(event: EventDef, cassette: Cassette) -> str:
    is_delta = event.delta is not UNSET or event.finish is not UNSET
    if (event.data is not UNSET) + is_delta + (event.raw is not None) != 1:
        return "an event has exactly one of `data`, `delta` (or `finish`) and `raw`"
    if is_delta and not all(get_dialect(name).shorthand for name in cassette.dialects):
        having = (name for name in DIALECTS if get_dialect(name).shorthand)
        return f"`delta` and `finish` exist only in {' and '.join(having)}; use `data`"
    if event.raw is not None and event.event is not None:
        return "`raw` is sent with no framing, so it takes no `event`"
    text = event.data if isinstance(event.data, str) else event.raw or ""
    return _NO_BYTES if _byte_length(text) is None else ""


def _chunks(attempt: Attempt, size: int | None, place: Place) -> Iterator[Mistake]:
    try:
        lengths = list(map(int, attempt.chunks.split()))
    except ValueError:
        lengths = [0]
    if 0 in lengths or not _LENGTHS.fullmatch(attempt.chunks):
        cause = '`chunks` holds lengths above zero with spaces between, as in "120 48 7"'
        yield Mistake((*place, "chunks"), cause)
    elif lengths and size is not None and sum(lengths) != size:
        cause = f"`chunks` add up to {sum(lengths):,} bytes, but `body` has {size:,}"
        yield Mistake((*place, "chunks"), f"{cause}; after editing a body, delete its `chunks`")
    try:
        delays = list(map(float, attempt.delays.split()))
    except ValueError:
        delays = [math.nan]
    if delays and not (math.isfinite(sum(delays)) and min(delays) >= 0):
        cause = '`delays` holds milliseconds with spaces between, as in "350 12 0.5"'
        yield Mistake((*place, "delays"), cause)
    elif delays and len(delays) != len(lengths):
        cause = f"there are {len(delays):,} `delays` for {len(lengths):,} `chunks`"
        yield Mistake((*place, "delays"), cause)


def _byte_length(text: str) -> int | None:
    if text.isascii():
        return len(text)
    try:
        return sum(len(block.encode(errors="surrogateescape")) for block in in_blocks(text))
    except UnicodeEncodeError:
        return None
