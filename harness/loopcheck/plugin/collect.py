"""Decides which cases a test gets. The loop is not known yet, so its dialects are chosen later."""

from collections.abc import Iterator
from typing import Any

import msgspec
import pytest

from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.names import DialectName, Tier
from loopcheck.plugin.case import CaseFixture
from loopcheck.plugin.project import project_of
from loopcheck.profiles import PROFILE_NAMES
from loopcheck.runner.cases import Case, Selection
from loopcheck.runner.play import PlayOptions
from loopcheck.runner.settings import Settings


class Marker(msgspec.Struct, frozen=True):
    """`@pytest.mark.loopcheck(...)`. Paths are relative to the test's file."""

    tiers: tuple[Tier, ...] = ()
    groups: tuple[str, ...] = ()
    dialects: tuple[DialectName, ...] = ()
    profile: str | None = None
    cassettes: tuple[str, ...] = ()  # in place of the catalogue and the project's own
    baseline: str | None = None


def cases_for(test: pytest.Item) -> list[CaseFixture]:
    """What the options leave out is collected too, or syrupy would take its snapshot for unused."""
    project, marker, folder = project_of(test.config), _marker_of(test), test.path.parent
    baseline = folder / marker.baseline if marker.baseline else project.baseline_file
    project.files.gate(baseline)  # a missing or damaged file stops the collection
    settings, own = project.settings, tuple(folder / path for path in marker.cassettes)
    options = PlayOptions(marker.profile or settings.profile, settings.time_scale, settings.reject)
    fixtures = {}
    for each, wanted in (project.stored_settings, False), (settings, True):
        cases = project.cases(own or each.sources)
        _check_groups(marker.groups if own else (*marker.groups, *each.groups), cases)
        for case, dialects in _selected(cases, each, marker):
            fixture = CaseFixture(case, dialects, options, baseline, wanted, test)
            fixtures[case.id, fixture.dialect] = fixture
    if not any(fixture.wanted for fixture in fixtures.values()) and not project.is_filtered:
        raise LoopcheckError(f"no case fits {test.name}; `loopcheck list` shows the catalogue")
    return list(fixtures.values())


def _selected(
    cases: list[Case], settings: Settings, marker: Marker
) -> Iterator[tuple[Case, tuple[DialectName, ...]]]:
    """A case comes in each dialect that was asked for; if none was, once for them all."""
    profile = marker.profile or settings.profile
    first, second = (
        Selection(groups=each.groups, tiers=each.tiers, dialects=each.dialects, profile=profile)
        for each in (settings, marker)
    )
    for case in filter(second.admits, filter(first.admits, cases)):
        dialects = tuple(d for d in first.dialects_for(case) if d in second.dialects_for(case))
        if settings.dialects or marker.dialects:
            yield from ((case, (dialect,)) for dialect in dialects)
        else:
            yield case, dialects


def _check_groups(groups: tuple[str, ...], cases: list[Case]) -> None:
    for group in groups:
        if not any(case.is_in(group) for case in cases):
            known = sorted({case.id.partition("/")[0] for case in cases})
            raise LoopcheckError(unknown("group", group, known))


def _marker_of(test: pytest.Item) -> Marker:
    """The nearest marker wins, key by key. One name may stand for a list of one."""
    fields: dict[str, Any] = {}
    try:
        for mark in reversed(list(test.iter_markers("loopcheck"))):
            if mark.args:
                raise ValueError("it takes only keyword arguments")
            fields |= {key: _plain(key, value) for key, value in mark.kwargs.items()}
        marker = msgspec.convert(fields, Marker)
        if marker.profile not in (None, *PROFILE_NAMES):
            raise ValueError(unknown("profile", str(marker.profile), PROFILE_NAMES))
    except (ValueError, msgspec.ValidationError) as error:
        raise LoopcheckError(f"the loopcheck marker of {test.name}: {error}") from None
    return marker


def _plain(key: str, value: object) -> object:
    if key not in Marker.__struct_fields__:
        raise ValueError(unknown("argument", key, Marker.__struct_fields__))
    if key in ("profile", "baseline"):
        return value and str(value)
    return [str(each) for each in (value if isinstance(value, list | tuple | set) else [value])]
