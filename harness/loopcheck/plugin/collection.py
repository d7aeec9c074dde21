"""Chooses the cases that a test gets, from the settings, the options and its marker."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import Any

import msgspec
import pytest

from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.names import DialectName
from loopcheck.plugin.case import CaseFixture
from loopcheck.plugin.options import MARKER_KEYS, flag_of
from loopcheck.plugin.project import project_of
from loopcheck.profiles import server_in
from loopcheck.runner.cases import Case, Selection, idle_exclusions, left_out_note
from loopcheck.runner.play import PlayOptions
from loopcheck.runner.settings import Settings

_MEANT_FOR = pytest.StashKey[dict[str, list[Case]]]()  # each exclusion, with the cases that it met


def cases_for(test: pytest.Item) -> list[CaseFixture]:
    """What the options leave out is collected too, or syrupy would take its snapshot for unused."""
    project, marker = project_of(test.config), _marker_of(test)
    baseline = marker.baseline or project.files.baseline_file
    project.files.gate(baseline)  # a missing or damaged file stops the collection
    settings, own = project.settings, marker.cassettes  # in place of all the others
    options = PlayOptions(marker.profile or settings.profile, settings.time_scale, settings.reject)
    is_gateway = bool(settings.gateway) or "loopcheck_gateway" in getattr(test, "fixturenames", ())
    fixtures = {}
    for each in project.stored_settings, settings:
        cases = project.cases(own or each.sources_for(is_gateway=is_gateway))
        for group in marker.groups if own else (*marker.groups, *each.groups):
            if not any(case.is_in(group) for case in cases):
                known = sorted({case.id.partition("/")[0] for case in cases})
                raise LoopcheckError(unknown("group", group, known))
        for case, dialects in _selected(cases, each, marker, every_server=True):
            fixture = CaseFixture(case, dialects, options, baseline, False, test)
            fixture.lacks_profile = each is settings
            fixtures[case.id, fixture.dialect] = fixture
    exclusions = Selection(exclude=(*settings.exclude, *marker.exclude))
    # pytest itself narrows the run to a case whose id is in `-k` or in a test's name.
    asked = " ".join([test.config.getoption("keyword"), *test.config.args])
    named = [*settings.groups, *marker.groups, *(case.id for case in cases if case.id in asked)]
    for case, dialects in _selected(cases, settings, marker, named=named, vendors=is_gateway):
        fixture = CaseFixture(case, dialects, options, baseline, True, test)
        fixtures[case.id, fixture.dialect] = fixture
    for fixture in fixtures.values():
        if exclusions.excludes(fixture.case):
            fixture.wanted = fixture.lacks_profile = False
    for word in exclusions.exclude:
        test.config.stash.setdefault(_MEANT_FOR, {}).setdefault(word, []).extend(cases)
    if not any(fixture.wanted for fixture in fixtures.values()) and not project.is_filtered:
        advice, *_ = *_left_out(fixtures.values()), "`loopcheck list` shows the catalogue."
        raise LoopcheckError(f"no case fits {test.name}. {advice}")
    return list(fixtures.values())


def notes_on(config: pytest.Config, unwanted: Iterable[CaseFixture]) -> Iterator[str]:
    """What the user should know of the cases that the run has chosen."""
    for word, cases in config.stash.get(_MEANT_FOR, {}).items():
        yield from idle_exclusions([word], cases)
    yield from _left_out(unwanted)


def _left_out(fixtures: Iterable[CaseFixture]) -> list[str]:
    cases = {fixture.id: fixture.case for fixture in fixtures if fixture.lacks_profile}
    return list(left_out_note(list(cases.values()), flag_of("profile")))


def _selected(
    cases: list[Case],
    settings: Settings,
    marker: Settings,
    *,
    every_server: bool = False,
    named: Container[str] = (),
    vendors: bool = False,
) -> Iterator[tuple[Case, tuple[DialectName, ...]]]:
    """A case comes in each dialect that was asked for; if none was, once for the loop to choose."""
    profile = marker.profile or settings.profile
    filters = [
        Selection(
            groups=each.groups,
            tiers=each.tiers,
            dialects=each.dialects,
            profile=profile,
            vendors=vendors,
        )
        for each in (settings, marker)
    ]
    wider = [replace(each, every_server=True) for each in filters]
    for case in cases:
        first, second = wider if every_server or case.id in named else filters
        if not (first.admits(case) and second.admits(case)):
            continue
        dialects = tuple(d for d in first.dialects_for(case) if d in second.dialects_for(case))
        if settings.dialects or marker.dialects:
            yield from ((case, (dialect,)) for dialect in dialects)
        else:
            yield case, dialects


def _marker_of(test: pytest.Item) -> Settings:
    """The nearest marker wins, key by key. Its paths are relative to the test's file."""
    fields: dict[str, Any] = {}
    try:
        for mark in reversed(list(test.iter_markers("loopcheck"))):
            if mark.args:
                raise LoopcheckError("it takes only keyword arguments")
            fields |= {key: _as_setting(key, value) for key, value in mark.kwargs.items()}
        marker = msgspec.convert(fields, Settings, dec_hook=lambda _, path: test.path.parent / path)
        server_in(marker.profile)  # refuses an unknown name
    except (LoopcheckError, msgspec.ValidationError) as error:
        raise LoopcheckError(f"the loopcheck marker of {test.name}: {error}") from None
    return marker


def _as_setting(key: str, value: object) -> object:
    """One name may stand for a list of one."""
    if key not in MARKER_KEYS:
        raise LoopcheckError(unknown("argument", key, MARKER_KEYS))
    if key in ("profile", "baseline"):
        return str(value) if value else None
    return [str(each) for each in (value if isinstance(value, list | tuple | set) else [value])]
