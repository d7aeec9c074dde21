"""Tells whether a test has patched an object of this process, which no worker would see."""

import gc
import os
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

# No library lists its patches in force, so the objects that would undo them are looked for.
_PATCHERS = {
    "_pytest.monkeypatch": ("MonkeyPatch",),
    "unittest.mock": ("_patch", "_patch_dict"),
    "mock.mock": ("_patch", "_patch_dict"),
}
# pytest and its plugins keep patches on one another for a whole run.
_TEST_TOOLS = ("_pytest", "pytest", "unittest", "mock", "xdist")


def anything_is_patched() -> bool:
    classes = tuple(
        getattr(sys.modules[module], name)
        for module, names in _PATCHERS.items()
        for name in names
        if hasattr(sys.modules.get(module), name)
    )
    patchers = (each for each in gc.get_referrers(*classes) if type(each) in classes)
    return bool(classes) and any(_matters(each) for one in patchers for each in _targets(vars(one)))


def _targets(patcher: dict[str, Any]) -> Iterator[object]:
    for target, *_ in (*patcher.get("_setattr", ()), *patcher.get("_setitem", ())):
        yield target
    if "temp_original" in patcher:  # `patch` has it from its start to its stop
        yield patcher.get("target")
    if (original := patcher.get("_original")) is not None:  # `patch.dict` has it for good
        now = patcher["in_dict"]
        if any(key not in original or now[key] is not original[key] for key in now) or any(
            key not in now for key in original
        ):
            yield now


def _matters(target: object) -> bool:
    if target is os.environ:  # a worker follows that
        return False
    if isinstance(target, ModuleType):
        home = target.__name__
    else:
        home = (target if isinstance(target, type) else type(target)).__module__
    package = str(home).partition(".")[0]
    return not (package in _TEST_TOOLS or package.startswith("pytest_"))
