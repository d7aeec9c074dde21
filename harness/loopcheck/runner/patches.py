"""Tells whether a test has patched an object of this process, which no worker would see."""

import functools
import gc
import os
import sys
from collections.abc import Iterator
from itertools import product
from types import ModuleType
from typing import Any
from weakref import WeakValueDictionary

_TEST_TOOLS = ("_pytest", "pytest", "unittest", "mock", "xdist")


def anything_is_patched() -> bool:
    """No library lists its patches in force, so the objects that would undo them are looked for."""
    mocks = product(("unittest.mock", "mock.mock"), ("_patch", "_patch_dict"))
    homes = ("_pytest.monkeypatch", "MonkeyPatch"), *mocks
    found = (getattr(sys.modules.get(module), name, None) for module, name in homes)
    patchers = [patcher for cls in found if cls for patcher in _instances_of(cls).values()]
    return any(_matters(target) for patcher in patchers for target in _targets(vars(patcher)))


@functools.cache
def _instances_of(cls: type[Any]) -> WeakValueDictionary[int, object]:
    """Searching all objects takes longer than a case, so later instances add themselves."""
    found = WeakValueDictionary({id(x): x for x in gc.get_referrers(cls) if type(x) is cls})
    start = cls.__init__

    @functools.wraps(start)
    def tracked(self: object, *positional: Any, **named: Any) -> None:
        start(self, *positional, **named)
        found[id(self)] = self

    cls.__init__ = tracked
    return found


def _targets(patcher: dict[str, Any]) -> Iterator[object]:
    for target, *_ in (*patcher.get("_setattr", ()), *patcher.get("_setitem", ())):
        yield target
    if "temp_original" in patcher:  # `patch` has it from its start to its stop
        yield patcher.get("target")
    if (original := patcher.get("_original")) is not None:  # `patch.dict` has it for good
        now = patcher["in_dict"]
        if set(now) != set(original) or any(now[key] is not original[key] for key in now):
            yield now


def _matters(target: object) -> bool:
    """A worker follows the environment, and test tools patch one another for a whole run."""
    cls = target if isinstance(target, type) else type(target)
    home = target.__name__ if isinstance(target, ModuleType) else cls.__module__
    package = str(home).partition(".")[0]
    is_test_tool = package in _TEST_TOOLS or package.startswith("pytest_")
    return target is not os.environ and not is_test_tool
