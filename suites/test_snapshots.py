"""What the loop does in every case, pinned. Accept a change with `--snapshot-update`.

The reference loop's snapshots lie beside this file. Any other loop's go to its own project.
"""

import pytest

import loopcheck
from loopcheck.report.snapshot_files import ProjectSnapshots, SuiteSnapshots


@pytest.fixture
def pinned(snapshot, loopcheck_loop):
    is_reference = loopcheck_loop in ("reference", loopcheck.InProcess("reference"))
    return snapshot.use_extension(SuiteSnapshots if is_reference else ProjectSnapshots)


def test_behaviour(loopcheck_case, loopcheck_loop, pinned):
    assert loopcheck_case.run(loopcheck_loop) == pinned
