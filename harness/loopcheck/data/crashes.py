"""Tells an exception that a loop raised on purpose from one that it stumbled into."""

import dis
import linecache
import re
import sys
import traceback
from pathlib import PurePath

from loopcheck.data.transcript import Accident

_BUGS = (AttributeError, IndexError, KeyError, NameError, TypeError, UnboundLocalError)
# How the runtimes of Python, JavaScript, Java, Go, Rust and Ruby word the same bugs.
_BUG_TEXT = re.compile(
    r"^(AttributeError|IndexError|KeyError|NameError|ReferenceError|UnboundLocalError)\b"
    r"|'NoneType' object|indices must be integers|can only concatenate"
    r"|Cannot (read|set|destructure) propert|is not (a function|iterable)\b"
    r"|(NullPointer|IndexOutOfBounds|ClassCast)Exception|nil pointer dereference|index out of range"
    r"|thread '[^']{1,80}' (\(\d+\) )?panicked at|undefined method [`']"
)
_PARSER_ERRORS = ("JSONDecodeError", "SyntaxError", "UnicodeError", "ValidationError")
_HARNESS = re.compile(r"loopcheck\.subjects\.\w+")
_LOOKUPS = ("__getattr__", "__getattribute__", "__getitem__", "__missing__")


def accident_of(error: BaseException) -> Accident | None:
    if isinstance(error, BaseExceptionGroup):
        return min(filter(None, map(accident_of, error.exceptions)), default=None)
    if type(error) in _BUGS:
        return None if _raised_on_purpose(error) else "bug"
    return "parser" if any(k.__name__ in _PARSER_ERRORS for k in type(error).__mro__) else None


def accident_in(message: str) -> Accident | None:
    """For a command, of whose exception only the text is known."""
    if _BUG_TEXT.search(message):
        return "bug"
    return "parser" if message.startswith(_PARSER_ERRORS) else None


def place_of(error: BaseException) -> tuple[str, str]:
    """The file and line where it began, outside Python's library and the harness, and that line."""
    causes = [error]
    while (cause := causes[-1].__cause__) and cause not in causes:
        causes.append(cause)
    for each in reversed(causes):
        for frame, line in reversed(list(traceback.walk_tb(each.__traceback__))):
            module, file = str(frame.f_globals.get("__name__")), frame.f_code.co_filename
            is_library = module.partition(".")[0] in sys.stdlib_module_names
            # A failed lookup is the fault of the line that asked, as with a plain object.
            if not (is_library or _HARNESS.fullmatch(module) or frame.f_code.co_name in _LOOKUPS):
                # As much of the path as the module's name says, so that it is equal on any machine.
                depth = module.count(".") + 1 + file.endswith("__init__.py")
                path = "/".join(PurePath(file).parts[-depth:])
                return f"{path}:{line}", linecache.getline(file, line).strip()
    return "", ""


def _raised_on_purpose(error: BaseException) -> bool:
    """Whether it began at a `raise`, other than one that does the language's own work."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if not trace or trace.tb_frame.f_code.co_code[trace.tb_lasti] != dis.opmap["RAISE_VARARGS"]:
        return False
    package = str(trace.tb_frame.f_globals.get("__name__")).partition(".")[0]
    return trace.tb_frame.f_code.co_name not in _LOOKUPS and package not in sys.stdlib_module_names
