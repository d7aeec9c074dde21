"""Record/replay conformance tests for LLM tool loops and the providers that feed them.

Names load on first use, so that the pytest plugin and `loopcheck --help` cost next to nothing.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from loopcheck.api import check, run
    from loopcheck.data.errors import CassetteError, LoopcheckError, ToolError
    from loopcheck.data.events import Text, ToolEnd, ToolStart
    from loopcheck.runner.outcome import Outcome
    from loopcheck.subjects.pool import Command, InProcess
    from loopcheck.subjects.stand_ins import stand_in
    from loopcheck.subjects.task import Task, Tool, loop

__version__ = "0.1.0"

# A wheel has the suites inside the package; a checkout has them at the top level.
if (_source := Path(__file__).parents[1]).name == "harness":
    __path__.append(str(_source.parent))

__all__ = [
    "CassetteError",
    "Command",
    "InProcess",
    "LoopcheckError",
    "Outcome",
    "Task",
    "Text",
    "Tool",
    "ToolEnd",
    "ToolError",
    "ToolStart",
    "check",
    "loop",
    "run",
    "stand_in",
]

_HOMES = {
    "CassetteError": "data.errors",
    "Command": "subjects.pool",
    "InProcess": "subjects.pool",
    "LoopcheckError": "data.errors",
    "Outcome": "runner.outcome",
    "Task": "subjects.task",
    "Text": "data.events",
    "Tool": "subjects.task",
    "ToolEnd": "data.events",
    "ToolError": "data.errors",
    "ToolStart": "data.events",
    "check": "api",
    "loop": "subjects.task",
    "run": "api",
    "stand_in": "subjects.stand_ins",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'loopcheck' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"loopcheck.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
