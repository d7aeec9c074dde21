"""Decides which cases a test gets. The loop is not known yet, so `Case` picks among dialects."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import pytest

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import DialectName, Tier, unknown
from loopcheck.plugin.options import FILTERS
from loopcheck.plugin.project import Project, project_of
from loopcheck.profiles import PROFILE_NAMES
from loopcheck.runner.cases import Case
from loopcheck.runner.selection import Selection
from loopcheck.runner.settings import Settings

_USUAL_DIALECT = "openai-chat"


class Marker(msgspec.Struct, frozen=True):
    """`@pytest.mark.loopcheck(...)`. Paths are relative to the test's file."""

    tiers: tuple[Tier, ...] = ()
    groups: tuple[str, ...] = ()
    dialects: tuple[DialectName, ...] = ()
    profile: str | None = None
    cassettes: tuple[str, ...] = ()  # in place of the catalogue and the project's own
    baseline: str | None = None


@dataclass(frozen=True)
class Choice:
    """One test's case."""

    entry: Case
    dialects: tuple[DialectName, ...]  # those that the test may play it in
    profile: str | None
    baseline_file: Path | None
    wanted: bool = field(compare=False)  # False where this run's options leave it out

    @property
    def dialect(self) -> DialectName:
        return self.dialects[0]

    @property
    def test_id(self) -> str:
        usual = self.dialect == _USUAL_DIALECT
        return self.entry.id if usual else f"{self.entry.id}:{self.dialect}"


def choices_for(test: pytest.Item) -> list[Choice]:
    """What the options leave out is collected too, or syrupy would take its snapshot for unused."""
    project, marker = project_of(test.config), _marker_of(test)
    folder = test.path.parent
    baseline = folder / marker.baseline if marker.baseline else project.baseline_file
    project.files.gate(baseline)  # a missing or damaged file stops the collection
    profile = marker.profile or project.settings.profile
    wanted = list(_cases(project, project.settings, marker, folder))
    if not wanted and not any(project.given[name] for name in FILTERS):
        raise LoopcheckError(f"no case fits {test.name}; `loopcheck list` shows the catalogue")
    others = _cases(project, project.stored_settings, marker, folder)
    choices = {
        (entry.id, dialects[0]): Choice(entry, dialects, profile, baseline, is_wanted)
        for cases, is_wanted in ((others, False), (wanted, True))
        for entry, dialects in cases
    }
    return list(choices.values())


def _cases(
    project: Project, settings: Settings, marker: Marker, folder: Path
) -> Iterator[tuple[Case, tuple[DialectName, ...]]]:
    """A case comes in each dialect that was asked for; if none was, once for them all."""
    own = tuple(folder / path for path in marker.cassettes)
    entries = project.entries(own or settings.sources)
    _check_groups(marker.groups if own else (*marker.groups, *settings.groups), entries)
    profile = marker.profile or settings.profile
    first, second = (
        Selection(groups=each.groups, tiers=each.tiers, dialects=each.dialects, profile=profile)
        for each in (settings, marker)
    )
    for entry in entries:
        if first.admits(entry) and second.admits(entry):
            dialects = [d for d in first.dialects_for(entry) if d in second.dialects_for(entry)]
            if settings.dialects or marker.dialects:
                yield from ((entry, (dialect,)) for dialect in dialects)
            elif dialects:
                yield entry, tuple(dialects)


def _check_groups(groups: tuple[str, ...], entries: list[Case]) -> None:
    for group in groups:
        if not any(entry.is_in(group) for entry in entries):
            known = sorted({entry.id.partition("/")[0] for entry in entries})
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
