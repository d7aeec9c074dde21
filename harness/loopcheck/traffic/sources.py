"""Opens any file that a user may hand over: a cassette, or another tool's recording."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from loopcheck import wire
from loopcheck.cassette.load import default_id, parse_cassette, with_id
from loopcheck.cassette.schema import Attempt, Cassette, TaskDef
from loopcheck.cassette.setup import Setup
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import object_or_none
from loopcheck.data.names import DialectName
from loopcheck.data.transcript import Exchange
from loopcheck.files import naming, read_content
from loopcheck.playback.render import dialects_of, sample_traffic
from loopcheck.traffic import derive
from loopcheck.traffic.conversations import with_dialects
from loopcheck.traffic.derive import is_verbatim, to_traffic
from loopcheck.traffic.meanings import meaning_of
from loopcheck.traffic.polls import find_polls
from loopcheck.traffic.redaction import Redactor
from loopcheck.wire import get_dialect

_Task = TypeVar("_Task", Cassette, TaskDef)
# `turns` is there so that a cassette that lacks its version is told so.
_KEY = rb"""["']?(?:loopcheck|turns)["']? *:"""
_FIRST_KEY = re.compile(rb"(?:\s*+\{\s*+)?" + _KEY)
_LATER_KEY = re.compile(rb"[\r\n]" + _KEY)
NO_TURN = "holds no exchange with a model, in any dialect that loopcheck knows"


def read_cases(path: Path, root: Path | None = None) -> list[Cassette]:
    """The cases to run. A recording gives one for each run of a loop in it."""
    with naming(path):
        source = read_source(path, root)
        if not isinstance(source, Cassette):
            name = default_id(path, root)
            cases = derive.conversations(redacted(source), id=name, source=path.name)
        elif source.expect.derived and is_verbatim(source):
            source = derive.without_waiting(source)
            runs = derive.split(source) if source.tools is None else [source]
            cases = list(map(with_meanings, runs))
        else:
            cases = [with_meanings(source)]
        if all(turn.side for case in cases for turn in case.turns):
            raise LoopcheckError(NO_TURN)
        return cases


def read_whole(path: Path) -> Cassette:
    """Everything in the file as one cassette, to be served in order."""
    with naming(path):
        source = read_source(path)
        if not isinstance(source, Cassette):
            return derive.to_cassette(redacted(source), id=default_id(path), source=path.name)
        is_unfinished = source.title == derive.UNFINISHED and is_verbatim(source)
        return with_meanings(derive.with_retries(source) if is_unfinished else source)


def read_source(path: Path, root: Path | None = None) -> Cassette | list[Exchange]:
    """A cassette as it is written, or else a recording's traffic, credentials and all."""
    with naming(path):
        content = read_content(path)
        if _FIRST_KEY.match(content) or _LATER_KEY.search(content):
            return with_id(parse_cassette(content, str(path)), default_id(path, root))
        from loopcheck.traffic.importers import parse_traffic  # most runs play only cassettes

        return parse_traffic(content)


def redacted(
    traffic: list[Exchange], patterns: Iterable[str] = (), dialect: DialectName | None = None
) -> list[Exchange]:
    """What may be kept of `traffic`. A login that is left out still gives its secrets away."""
    redactor = Redactor(patterns)
    for exchange in traffic:
        redactor.learn(exchange)
    # Of what was overheard, all but the exchanges with a model is private.
    read = with_dialects([each for each in traffic if not _is_bystander(each)], dialect)
    polls = {poll.position for each in find_polls(read).values() for poll in each}
    kept = [each for each in read if each.dialect or each.position in polls or not each.overheard]
    if not kept:
        raise LoopcheckError(NO_TURN)
    if not (kept := [each for each in kept if not is_unplayable(each)]):
        raise LoopcheckError("the model's responses were not recorded; save the file with content")
    return [redactor.cleaned(exchange) for exchange in kept]


def is_unplayable(exchange: Exchange) -> bool:
    """An empty body in place of one that was not recorded would be a fault of our own making."""
    return exchange.unrecorded and exchange.status < 400


def _is_bystander(exchange: Exchange) -> bool:
    """An app's own API may have a path such as `/v1/messages` too."""
    if not (exchange.overheard and exchange.request_body) or wire.detect(exchange.body):
        return False
    fields = object_or_none(exchange.request_body) or {}
    return fields.keys().isdisjoint(("model", "messages", "input", "contents"))


def traffic_of(cassette: Cassette, dialect: DialectName | None = None) -> list[Exchange]:
    """What the cassette puts on the wire: in `dialect`, or else in the first that it allows."""
    if is_verbatim(cassette):
        return to_traffic(cassette)
    return sample_traffic(Setup(cassette, dialect_for(cassette, dialect)))


def dialect_for(cassette: Cassette, wanted: DialectName | None = None) -> DialectName:
    allowed = dialects_of(cassette)
    if not allowed:
        raise LoopcheckError("no dialect can say what this cassette asks for")
    if wanted and get_dialect(str(wanted)).name not in allowed:
        raise LoopcheckError(f"this cassette is for {' and '.join(allowed)}, not {wanted}")
    return wanted or allowed[0]


def with_meanings(cassette: Cassette) -> Cassette:
    """Fill in `means`, as the dialect's reader sees it, where a literal turn has none."""
    if not any(_is_unexplained(attempt, cassette) for attempt in cassette.attempts):
        return cassette
    dialect = dialect_for(cassette)

    def explained(attempt: Attempt) -> Attempt:
        if _is_unexplained(attempt, cassette):
            alone = replace(cassette, turns=(replace(attempt, request=None, retries=()),), then=())
            exchange = with_dialects(traffic_of(alone, dialect), dialect)[0]
            means = attempt.means or meaning_of(exchange)
            attempt = replace(attempt, means=replace(means, paused=exchange.paused))
        return replace(attempt, retries=tuple(map(explained, attempt.retries)))

    def derived(task: _Task) -> _Task:
        turns = tuple(map(explained, task.turns))
        return replace(task, turns=turns, expect=replace(task.expect, derived=True))

    return replace(derived(cassette), then=tuple(map(derived, cassette.then)))


def _is_unexplained(attempt: Attempt, cassette: Cassette) -> bool:
    if attempt.means is None:
        return attempt.is_literal and not attempt.side and attempt.status < 400
    # Stored recordings may state a meaning, but not that the turn is paused.
    may_pause = '"pause_turn"' in (attempt.body or "")
    return cassette.expect.derived and may_pause and not attempt.means.paused
