"""The `loopcheck_recording` fixture, and the record modes that vcrpy users know."""

import hashlib
import os
import re
import shlex
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from loopcheck.recorder.session import Session

_NAME = "loopcheck_recording"
_MODES = ("none", "once", "rewrite")
_SETTINGS = ("upstream", "path", "redact", "timed")
_LONGEST_NAME = 100
_MISMATCHES_SHOWN = 3
_SESSION = pytest.StashKey["Session"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("loopcheck").addoption(
        "--loopcheck-record",
        choices=_MODES,
        default="none",
        help="none (default): only replay; once: record what is missing; rewrite: record all.",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", f"{_NAME}({', '.join(_SETTINGS)}): settings for the fixture of that name."
    )


@pytest.fixture
def loopcheck_recording(request: pytest.FixtureRequest) -> Iterator["Session"]:
    """A `base_url` and an httpx `transport` that replay this test's recording, or make it."""
    session = request.node.stash[_SESSION] = _open(request.node)
    yield session
    session.close()
    _fail_on_mismatches(request.node, session)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """A mismatch fails the test, whether the client raised for it or swallowed it."""
    __tracebackhide__ = True
    try:
        return (yield)
    finally:
        if session := item.stash.get(_SESSION, None):
            _fail_on_mismatches(item, session)


def _open(item: pytest.Item) -> "Session":
    from loopcheck.data.errors import LoopcheckError
    from loopcheck.recorder.session import Session

    settings = _settings(item)
    path = item.path.parent / (settings.pop("path", None) or _default_path(item))
    mode = item.config.getoption("--loopcheck-record")
    if mode == "none" and not path.exists():
        pytest.fail(
            f"{path} is missing. Record it with:\n  {_command(item, 'once')}", pytrace=False
        )
    try:
        return Session(path, live=mode == "rewrite" or not path.exists(), **settings)
    except LoopcheckError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None


def _settings(item: pytest.Item) -> dict[str, Any]:
    """The test's own marker wins over its class's and its module's, setting by setting."""
    from loopcheck.data.names import unknown

    settings: dict[str, Any] = {}
    for marker in item.iter_markers(_NAME):
        settings = dict(zip(_SETTINGS, marker.args, strict=False)) | dict(marker.kwargs) | settings
    for name in settings.keys() - _SETTINGS:
        pytest.fail(unknown(f"{_NAME} setting", name, _SETTINGS), pytrace=False)
    if isinstance(settings.get("redact"), str):
        settings["redact"] = [settings["redact"]]
    return settings


def _default_path(item: pytest.Item) -> Path:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    name = ".".join([*classes, item.name])
    safe = re.sub(r"[^\w.-]+", "-", name, flags=re.ASCII).strip("-")[:_LONGEST_NAME]
    if safe != name:  # so that no two tests share a file
        safe += "-" + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
    return Path("recordings", item.path.stem, f"{safe}.yaml")


def _fail_on_mismatches(item: pytest.Item, session: "Session") -> None:
    if mismatches := session.take_mismatches():
        advice = f"If that is intended, record {session.path} again:\n  {_command(item, 'rewrite')}"
        message = "\n\n".join([*list(dict.fromkeys(mismatches))[:_MISMATCHES_SHOWN], advice])
        raise pytest.fail.Exception(message, pytrace=False) from None


def _command(item: pytest.Item, mode: str) -> str:
    file = os.path.relpath(item.path, item.config.invocation_params.dir)
    test = f"{file}::{item.nodeid.partition('::')[2]}"
    return shlex.join(["pytest", test, f"--loopcheck-record={mode}"])
