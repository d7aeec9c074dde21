"""Every case through a gateway. Skips where the options and the settings name none."""


def test_gateway(loopcheck_case, loopcheck_gateway):
    loopcheck_case.check(loopcheck_gateway)
