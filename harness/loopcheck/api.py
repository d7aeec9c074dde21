"""Plays one case into one loop, from Python."""

import json
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from loopcheck.cassette.catalogue import CATALOGUE, file_of
from loopcheck.cassette.load import VERSION_KEY, parse_cassette, with_id
from loopcheck.cassette.schema import FORMAT, Cassette
from loopcheck.data.errors import CassetteError, LoopcheckError, unknown
from loopcheck.data.names import DialectName
from loopcheck.files.yaml_writer import write_yaml
from loopcheck.playback.render import dialects_of
from loopcheck.report.text import describe
from loopcheck.runner.gate import Gate
from loopcheck.runner.play import Outcome, PlayOptions, run_case
from loopcheck.runner.pool import AnyLoop, lend
from loopcheck.traffic.sources import dialect_for, read_cases, with_meanings

if TYPE_CHECKING:
    from hypothesis.stateful import RuleBasedStateMachine

    from loopcheck.strategies.sessions import Session

AnyCassette = Cassette | str | os.PathLike[str] | Mapping[str, Any] | Sequence[Mapping[str, Any]]


def run(
    cassette: AnyCassette,
    loop: AnyLoop,
    *,
    dialect: DialectName | None = None,
    profile: str | None = None,
    time_scale: float = 1.0,
) -> Outcome:
    """Play `cassette` into `loop` and judge it, by default in the first dialect that both have."""
    case = as_cassette(cassette)
    with lend(loop, time_scale=time_scale) as subject:
        shared = (each for each in dialects_of(case) if each in subject.abilities.dialects)
        wanted = dialect or next(shared, None)
        return run_case(case, dialect_for(case, wanted), subject, PlayOptions(profile, time_scale))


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
    hypothesis = sys.modules.get("hypothesis")
    if outcome.verdict == "skip" and hypothesis and hypothesis.currently_in_test_context():
        hypothesis.reject()  # it draws another case, and fails a test that can judge none
    if complaint := why_no_pass(outcome, strict):
        raise AssertionError(complaint)
    return outcome


def session_machine(
    loop: AnyLoop,
    *,
    dialects: Sequence[DialectName] | None = None,
    profile: str | None = None,
    time_scale: float = 1.0,
) -> "type[RuleBasedStateMachine]":
    """A Hypothesis state machine that plays sessions into `loop`. Collect its `TestCase`."""
    from loopcheck.strategies import machine  # slow to import
    from loopcheck.strategies.quirks import checked

    with lend(loop, time_scale=time_scale) as subject:
        abilities = subject.abilities
    if "session" not in abilities.supports:
        raise LoopcheckError(f"{subject.name} does not declare `session`")

    def play(session: "Session") -> None:
        __tracebackhide__ = True
        check(session.cassette, loop, profile=profile, time_scale=time_scale)

    spoken = checked("dialect", dialects or abilities.dialects, abilities.dialects)
    return machine.session_machine(play, spoken, abilities.supports)


def why_no_pass(outcome: Outcome, strict: bool = False) -> str:
    if outcome.verdict == "skip":
        return f"{outcome.result.id} was not judged: {outcome.result.reason}"
    return describe(outcome.result) if Gate(strict=strict).decide(outcome.result).fails else ""


def as_cassette(source: AnyCassette) -> Cassette:
    """A catalogue id, a file, or a script: a list of turns, or a cassette as a dict or as YAML."""
    if isinstance(source, Cassette):
        return with_id(source, "inline")
    if isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source):
        return _stored(source)
    if not isinstance(source, str):
        fields = source if isinstance(source, Mapping) else {"turns": source}
        try:
            source = write_yaml(json.loads(json.dumps({VERSION_KEY: FORMAT, **fields}))).decode()
        except (TypeError, ValueError) as error:
            raise CassetteError(f"an inline script holds only JSON values: {error}") from None
    return with_id(with_meanings(parse_cassette(source, "inline script")), "inline")


def _stored(source: str | os.PathLike[str]) -> Cassette:
    if isinstance(source, str) and not Path(source).is_file():
        if listed := file_of(source):
            return read_cases(listed, CATALOGUE)[0]
        if not Path(source).suffix:
            ids = [p.relative_to(CATALOGUE).with_suffix("") for p in CATALOGUE.rglob("*.yaml")]
            raise CassetteError(unknown("case", source, sorted(path.as_posix() for path in ids)))
    first, *others = read_cases(Path(source))
    if others:
        advice = "`loopcheck import` splits them"
        raise CassetteError(f"{source}: holds {len(others) + 1} conversations; {advice}")
    return first
