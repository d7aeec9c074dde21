"""Record/replay conformance tests for LLM tool loops and the providers that feed them.

Names load on first use, so that the pytest plugin and `loopcheck --help` cost next to nothing.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from loopcheck.api import check, run, session_machine
    from loopcheck.data.errors import CassetteError, LoopcheckError, ToolError
    from loopcheck.data.results import Image
    from loopcheck.data.transcript import Done, Text, ToolEnd, ToolStart
    from loopcheck.runner.play import Outcome
    from loopcheck.subjects.command import Command
    from loopcheck.subjects.gateways.gateway import Gateway
    from loopcheck.subjects.inprocess import InProcess
    from loopcheck.subjects.programs.recipe import Program
    from loopcheck.subjects.stand_ins import stand_in
    from loopcheck.subjects.task import Task, Tool, loop

__version__ = "0.1.0"

# A wheel has the suites inside the package; a checkout has them at the top level.
if (_source := Path(__file__).parents[1]).name == "harness":
    __path__.append(str(_source.parent))

__all__ = [
    "CassetteError",
    "Command",
    "Done",
    "Gateway",
    "Image",
    "InProcess",
    "LoopcheckError",
    "Outcome",
    "Program",
    "Task",
    "Text",
    "Tool",
    "ToolEnd",
    "ToolError",
    "ToolStart",
    "check",
    "loop",
    "run",
    "session_machine",
    "stand_in",
]

# Names are looked for in these first, so that a worker imports no more than it needs.
_LIGHT = ("data.errors", "data.results", "subjects.task", "subjects.stand_ins", "data.transcript")


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'loopcheck' has no attribute {name!r}")
    modules = (import_module(f"loopcheck.{module}") for module in (*_LIGHT, "runner.pool", "api"))
    value = globals()[name] = next(vars(each)[name] for each in modules if name in vars(each))
    return value


def __dir__() -> list[str]:
    return __all__
