"""Every case, in every dialect that it has. Those that the loop does not speak are skipped."""

import pytest

from loopcheck.data.names import DIALECTS


@pytest.mark.loopcheck(dialects=DIALECTS)
def test_conformance(loopcheck_case, loopcheck_loop):
    loopcheck_case.check(loopcheck_loop)
