"""Plays one case into one loop, from Python."""

import asyncio
import json
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from loopcheck.cassette.catalogue import CATALOGUE, file_of
from loopcheck.cassette.load import VERSION_KEY, parse_cassette, with_id
from loopcheck.cassette.schema import FORMAT, Cassette
from loopcheck.data.errors import CassetteError, LoopcheckError
from loopcheck.data.names import DIALECTS, DialectName, unknown
from loopcheck.files.yaml_writer import write_yaml
from loopcheck.playback.render import dialects_of
from loopcheck.report.text import describe
from loopcheck.runner.baseline import Gate
from loopcheck.runner.outcome import Outcome, run_case
from loopcheck.runner.patches import anything_is_patched
from loopcheck.runner.play import PlayOptions
from loopcheck.subjects.locate import address_of
from loopcheck.subjects.pool import POOL, AnyLoop, Command, InProcess
from loopcheck.traffic.sources import dialect_for, read_cases, with_meanings

AnyCassette = Cassette | str | os.PathLike[str] | Mapping[str, Any] | Sequence[Mapping[str, Any]]

_INLINE = "inline"


def run(
    cassette: AnyCassette,
    loop: AnyLoop,
    *,
    dialect: DialectName | None = None,
    profile: str | None = None,
    time_scale: float = 1.0,
) -> Outcome:
    """Play `cassette` into `loop` and judge it, by default in the first dialect that both have."""
    return play(as_cassette(cassette), placed(loop), dialect, PlayOptions(profile, time_scale))


def check(
    cassette: AnyCassette,
    loop: AnyLoop,
    *,
    dialect: DialectName | None = None,
    profile: str | None = None,
    time_scale: float = 1.0,
    strict: bool = False,
) -> Outcome:
    """`run`, but `fail`, `error` and `skip` raise AssertionError; with `strict`, `refused` too."""
    __tracebackhide__ = True
    outcome = run(cassette, loop, dialect=dialect, profile=profile, time_scale=time_scale)
    if outcome.verdict == "skip":
        hypothesis = sys.modules.get("hypothesis")
        if hypothesis and hypothesis.currently_in_test_context():
            hypothesis.reject()  # it draws another case, and fails a test that can judge none
        raise AssertionError(f"{outcome.result.id} was not judged: {outcome.result.reason}")
    if Gate(strict=strict).decide(outcome.result).fails:
        raise AssertionError(describe(outcome.result))
    return outcome


def placed(loop: AnyLoop) -> AnyLoop:
    """`loop`, in this process if a worker would miss the patches that the test has made."""
    if isinstance(loop, Command | InProcess):
        return loop
    would_leave = isinstance(loop, str) or address_of(loop)
    return InProcess(loop) if would_leave and anything_is_patched() else loop


def play(
    cassette: Cassette,
    loop: AnyLoop,
    dialect: DialectName | None,
    options: PlayOptions,
    repeat: str = "",
    event_loop: asyncio.AbstractEventLoop | None = None,
) -> Outcome:
    """`run` for callers that have a `Cassette`. `event_loop` must be another thread's."""
    with POOL.lend(loop, event_loop) as subject:
        if dialect is None:
            shared = (d for d in dialects_of(cassette) if d in subject.abilities.dialects)
            dialect = next(shared, None)
        outcome = run_case(cassette, chosen_dialect(cassette, dialect), subject, options, repeat)
    if outcome.transcript and outcome.transcript.conduct.end.kind == "hung":
        POOL.replace_event_loop()
    return replace(outcome, subject=subject.name, versions=subject.versions)


def chosen_dialect(cassette: Cassette, wanted: DialectName | None) -> DialectName:
    if wanted is not None and wanted not in DIALECTS:
        raise LoopcheckError(unknown("dialect", str(wanted), DIALECTS))
    return dialect_for(cassette, wanted)


def as_cassette(source: AnyCassette) -> Cassette:
    """A catalogue id, a file, or a script: a list of turns, or a cassette as a dict or as YAML."""
    if isinstance(source, Cassette):
        return with_id(source, _INLINE)
    if isinstance(source, str) and "\n" in source:
        return _inline(source)
    if isinstance(source, str | os.PathLike):
        return _stored(source)
    fields = source if isinstance(source, Mapping) else {"turns": source}
    try:
        document = json.loads(json.dumps({VERSION_KEY: FORMAT, **fields}))
    except (TypeError, ValueError) as error:
        raise CassetteError(f"an inline script holds only JSON values: {error}") from None
    return _inline(write_yaml(document))


def _inline(text: str) -> Cassette:
    return with_id(with_meanings(parse_cassette(text, "inline script")), _INLINE)


def _stored(source: str | os.PathLike[str]) -> Cassette:
    if isinstance(source, str) and not Path(source).is_file():
        if listed := file_of(source):
            return read_cases(listed, CATALOGUE)[0]
        if not Path(source).suffix:
            ids = [p.relative_to(CATALOGUE).with_suffix("") for p in CATALOGUE.rglob("*.yaml")]
            raise CassetteError(unknown("case", source, sorted(path.as_posix() for path in ids)))
    first, *others = read_cases(Path(source))
    if others:
        raise CassetteError(
            f"{source}: holds {len(others) + 1} conversations; `loopcheck import` splits them"
        )
    return first
