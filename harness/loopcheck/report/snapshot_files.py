"""Has syrupy keep snapshots, in one text file a test."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import pytest
from syrupy.assertion import SnapshotAssertion
from syrupy.data import Snapshot, SnapshotCollection
from syrupy.extensions.base import AbstractSyrupyExtension
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.location import PyTestLocation
from syrupy.types import SnapshotIndex

from loopcheck.files import write_atomically
from loopcheck.report.snapshot import digest, snapshot_of
from loopcheck.report.text import describe
from loopcheck.runner.play import Outcome

_LONGEST_STEM = 200


class CaseSnapshots(SingleFileSnapshotExtension):
    file_extension = _file_extension = "snap"
    _write_mode = WriteMode.TEXT

    def serialize(self, data: Any, **_: Any) -> str:
        if not isinstance(data, Outcome):
            raise TypeError(f"loopcheck_snapshot takes what `run` returns, not {data!r:.80}")
        if data.verdict == "error":  # nothing was judged, so it must not replace what was
            pytest.fail(describe(data.result), pytrace=False)
        return snapshot_of(data)

    @classmethod
    def get_snapshot_name(cls, *, test_location: PyTestLocation, index: SnapshotIndex = 0) -> str:
        name = AbstractSyrupyExtension.get_snapshot_name(test_location=test_location, index=index)
        is_short = len(_stem(name)) <= _LONGEST_STEM
        return name if is_short else f"{name[: _LONGEST_STEM // 4]}[{digest(name)}]"

    @classmethod
    def get_file_basename(cls, *, test_location: PyTestLocation, index: SnapshotIndex) -> str:
        return _stem(cls.get_snapshot_name(test_location=test_location, index=index))

    @classmethod
    def write_snapshot(
        cls, *, snapshot_location: str, snapshots: list[tuple[Any, Any, Any]], **_: Any
    ) -> None:
        """Before release 7, syrupy writes in place, and warns of each name that has an escape."""
        for text, *_where in snapshots:
            write_atomically(Path(snapshot_location), text.encode())

    @classmethod
    def matches_test_location(
        cls, *, test_location: PyTestLocation, snapshot_location: str
    ) -> bool:
        is_owner = owner_of(test_location.item) in possible_owners(Path(snapshot_location))
        return is_owner and test_location.matches_snapshot_site(snapshot_location)

    def read_snapshot_collection(self, *, snapshot_location: str) -> SnapshotCollection:
        collection = SnapshotCollection(location=snapshot_location)
        collection.add(Snapshot(name=_name(Path(snapshot_location))))
        return collection

    # Their names in syrupy 4.
    _get_file_basename = get_file_basename
    _read_snapshot_collection = read_snapshot_collection


class SuiteSnapshots(CaseSnapshots):
    """Beside the test, but not in `__snapshots__`, which a run of another loop would clean out."""

    @classmethod
    def dirname(cls, *, test_location: PyTestLocation) -> str:
        return str(Path(test_location.filepath).with_name("snapshots") / test_location.basename)


class ProjectSnapshots(CaseSnapshots):
    """For a test that lies in an installed package: its files belong to the user's project."""

    @classmethod
    def dirname(cls, *, test_location: PyTestLocation) -> str:
        root = test_location.item.config.rootpath
        return str(root / "loopcheck-snapshots" / test_location.basename)


def comparisons(fixtures: Iterable[object]) -> Iterator[tuple[Path, str, str]]:
    """Each of these snapshots that was found to differ: its file, its old text and its new."""
    for fixture in fixtures:
        if isinstance(fixture, SnapshotAssertion) and isinstance(fixture.extension, CaseSnapshots):
            for each in fixture.executions.values():
                old, new = each.recalled_data, each.asserted_data
                if old and new and old != new:
                    yield Path(each.snapshot_location), str(old), str(new)


def owner_of(test: pytest.Item) -> tuple[str, str]:
    location = PyTestLocation(test)
    return location.basename, CaseSnapshots.get_snapshot_name(test_location=location)


def possible_owners(file: Path) -> set[tuple[str, str]]:
    """A test's further snapshots add `.1` or `[name]` to its own."""
    name = _name(file)
    ends = (found.start() for found in re.finditer(r"[.\[]|$", name))
    return {(file.parent.name, name[:end]) for end in ends}


def _stem(name: str) -> str:
    """Syrupy drops `/` and `:` from a file's name, and then cannot tell whose file it is."""
    return quote(name, safe="[]/:").replace("/", "+").replace(":", "@")


def _name(file: Path) -> str:
    return unquote(file.stem.replace("+", "/").replace("@", ":"))
