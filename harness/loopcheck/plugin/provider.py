"""The options and the fixture of the provider suite. The probe is imported only when it is used."""

from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from loopcheck.runner.probe import Probe

_CAPS = {
    "requests": "max-requests",
    "tokens": "max-tokens",
    "seconds": "max-seconds",
    "reply_tokens": "reply-tokens",
    "reply_seconds": "reply-seconds",
}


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
    for flag in _CAPS.values():
        add(flag, "N", type=float if flag.endswith("seconds") else int)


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
    from loopcheck.data.errors import LoopcheckError

    try:
        probe = _probe_of(pytestconfig)
    except LoopcheckError as error:
        pytest.exit(f"loopcheck: {error}", pytest.ExitCode.USAGE_ERROR)
    _announce(pytestconfig, probe.plan)
    if obstacle := probe.contact():
        pytest.exit(f"loopcheck: {obstacle.reason}", pytest.ExitCode.TESTS_FAILED)
    return probe


def _probe_of(config: pytest.Config) -> "Probe":
    from loopcheck.data.errors import LoopcheckError
    from loopcheck.data.jsontext import object_or_none
    from loopcheck.runner.probe import Caps, Probe, Target
    from loopcheck.runner.probe.session import DEFAULT_OUT

    option = config.option
    dialect, *others = option.loopcheck_dialects or [None]
    if others:
        raise LoopcheckError("a provider is probed in one dialect at a time")
    if (body := object_or_none(option.probe_body)) is None:
        raise LoopcheckError("--loopcheck-body takes one JSON object")
    target = Target(
        option.probe_base_url,
        option.probe_model,
        dialect,
        api_key_env=option.probe_api_key_env,
        profile=option.loopcheck_profile,
        headers=option.probe_header,
        body=body,
    )
    given = {cap: config.getoption(f"--loopcheck-{flag}") for cap, flag in _CAPS.items()}
    caps = Caps(**{cap: value for cap, value in given.items() if value is not None})
    return Probe(target, caps, out=config.invocation_params.dir / (option.probe_out or DEFAULT_OUT))


def _announce(config: pytest.Config, text: str) -> None:
    """Print now, although a fixture's output is captured."""
    plugins = config.pluginmanager
    terminal, capture = plugins.getplugin("terminalreporter"), plugins.getplugin("capturemanager")
    if terminal and capture:
        with capture.global_and_fixture_disabled():
            terminal.write_line(text)
