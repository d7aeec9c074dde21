"""The `loopcheck_recording` fixture, and the record modes that vcrpy users know."""

import hashlib
import os
import re
import shlex
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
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
_PASSED = pytest.StashKey[bool]()
_NO_REQUEST = (
    "The test sent no request, so nothing of {} was replayed. "
    "Give the client `loopcheck_recording.base_url` or `loopcheck_recording.transport`."
)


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
def loopcheck_recording(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Iterator["Session"]:
    """A `base_url` and an httpx `transport` that replay this test's recording, or make it."""
    item = request.node
    item.stash[_PASSED] = False
    session = item.stash[_SESSION] = _open(item, lambda: tmp_path_factory.mktemp("recording"))
    yield session
    passed = item.stash[_PASSED]
    with _plainly():
        unsaved = session.close("" if passed else "the test did not pass")
    _fail_on(item, session, session.take_mismatches())
    if unsaved and passed:
        pytest.fail(unsaved, pytrace=False)
    elif unsaved:
        item.warn(pytest.PytestWarning(unsaved))
    elif passed and (shortfall := session.shortfall(shared="path" in _settings(item))):
        _fail_on(item, session, [shortfall])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """A mismatch fails the test, whether the client raised for it or swallowed it."""
    __tracebackhide__ = True
    try:
        yield
    finally:
        if session := item.stash.get(_SESSION, None):
            _fail_on(item, session, session.take_mismatches())
    if session and not session.was_asked:
        pytest.fail(_NO_REQUEST.format(session.path), pytrace=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.when == "call" and _SESSION in item.stash:
        item.stash[_PASSED] = report.passed
    return report


def _open(item: pytest.Item, spare_folder: Callable[[], Path]) -> "Session":
    from loopcheck.recorder.session import Session

    settings = _settings(item)
    path = item.path.parent / (settings.pop("path", None) or _default_path(item))
    mode = item.config.getoption("--loopcheck-record")
    if mode == "none" and not path.exists():
        pytest.fail(
            f"{path} is missing. Record it with:\n  {_command(item, 'once')}", pytrace=False
        )
    with _plainly():
        live = mode == "rewrite" or not path.exists()
        return Session(path, live=live, spare_folder=spare_folder, **settings)


@contextmanager
def _plainly() -> Iterator[None]:
    from loopcheck.data.errors import LoopcheckError

    try:
        yield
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


def _fail_on(item: pytest.Item, session: "Session", mismatches: list[str]) -> None:
    if mismatches:
        advice = f"If that is intended, record {session.path} again:\n  {_command(item, 'rewrite')}"
        message = "\n\n".join([*list(dict.fromkeys(mismatches))[:_MISMATCHES_SHOWN], advice])
        raise pytest.fail.Exception(message, pytrace=False) from None


def _command(item: pytest.Item, mode: str) -> str:
    file = os.path.relpath(item.path, item.config.invocation_params.dir)
    test = f"{file}::{item.nodeid.partition('::')[2]}"
    return shlex.join(["pytest", test, f"--loopcheck-record={mode}"])
