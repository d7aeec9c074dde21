"""Keeps syrupy from taking a case's snapshot for unused, and deleting it, when its test broke.

Syrupy counts every file that no assertion read. Its releases differ in what they excuse, and its
default extension claims files that are not its own, so the files are hidden from all of its walks.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pytest

_OPENING = b"# loopcheck snapshot"
_WALKER = "syrupy.extensions.base", "walk_snapshot_dir"


@contextmanager
def sparing(session: pytest.Session, unpassed: list[pytest.Item], broke: bool) -> Iterator[None]:
    """Hide the snapshots of these tests; or all, if tests are missing or collection `broke`."""
    module, name = sys.modules.get(_WALKER[0]), _WALKER[1]
    walk = getattr(module, name, None)
    config = session.config
    partial = (
        session.exitstatus not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        or any(config.getoption(option, None) for option in ("keyword", "lf"))
        or broke
    )
    owners: set[tuple[str, str]] = set()

    def is_spared(file: Path) -> bool:
        from loopcheck.report.snapshot_files import owner_of, possible_owners

        if not owners:
            owners.update(owner_of(test) for test in unpassed if isinstance(test, pytest.Function))
        return partial or not owners.isdisjoint(possible_owners(file))

    def walk_past(*arguments: Any, **keywords: Any) -> Iterator[str]:
        files = walk(*arguments, **keywords) if walk else ()
        return (file for file in files if not (_is_ours(Path(file)) and is_spared(Path(file))))

    with pytest.MonkeyPatch.context() as patch:
        if walk:
            patch.setattr(module, name, walk_past)
        yield


def _is_ours(file: Path) -> bool:
    if file.suffix == ".snap":
        with suppress(OSError), file.open("rb") as opened:
            return _OPENING in opened.read(2 * len(_OPENING))
    return False
