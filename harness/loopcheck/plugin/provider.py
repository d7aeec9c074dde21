"""The options and the fixture of the provider suite. The probe is imported only when it is used."""

from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from loopcheck.runner.probe.session import Probe


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("loopcheck")

    def add(flag: str, metavar: str, **how: Any) -> None:
        help = f"For the provider suite: as --{flag} of `loopcheck probe`."
        name = "probe_" + flag.replace("-", "_")
        group.addoption(f"--loopcheck-{flag}", dest=name, metavar=metavar, help=help, **how)

    add("base-url", "URL")
    add("model", "NAME")
    add("api-key-env", "VAR")
    add("header", "'NAME: VALUE'", action="append", default=[])
    add("body", "JSON", default="{}")
    add("examples", "N", type=int)
    add("out", "DIR")
    for cap in ("max-requests", "max-tokens", "max-seconds", "reply-tokens", "reply-seconds"):
        add(cap, "N", type=float if cap.endswith("seconds") else int)


def pytest_configure(config: pytest.Config) -> None:
    base_url, model = config.option.probe_base_url, config.option.probe_model
    if (base_url is None) != (model is None):
        raise pytest.UsageError("loopcheck: give both --loopcheck-base-url and --loopcheck-model")
    if base_url and getattr(config.option, "numprocesses", None):
        raise pytest.UsageError("loopcheck: each worker would spend the probe's caps; use -n 0")


@pytest.fixture(scope="session")
def loopcheck_probe(pytestconfig: pytest.Config) -> "Probe":
    """The session's probe of the provider that the options name. Skips where they name none."""
    if pytestconfig.option.probe_base_url is None:
        pytest.skip("give --loopcheck-base-url and --loopcheck-model to probe a live provider")
    from loopcheck.plugin.probing import start_probe

    return start_probe(pytestconfig)
