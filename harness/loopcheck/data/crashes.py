"""Tells an exception that a loop raised on purpose from one that it stumbled into."""

import dis
import re
import sys

from loopcheck.data.transcript import Accident

_BUGS = (AttributeError, IndexError, KeyError, NameError, TypeError, UnboundLocalError)
# How the runtimes of Python, JavaScript, Java and Go word the same bugs.
_BUG_TEXT = re.compile(
    r"^(AttributeError|IndexError|KeyError|NameError|ReferenceError|UnboundLocalError)\b"
    r"|'NoneType' object|indices must be integers|can only concatenate"
    r"|Cannot (read|set|destructure) propert|is not (a function|iterable)\b"
    r"|(NullPointer|IndexOutOfBounds|ClassCast)Exception|nil pointer dereference|index out of range"
)
_PARSER_ERRORS = ("JSONDecodeError", "SyntaxError", "UnicodeError", "ValidationError")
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


def _raised_on_purpose(error: BaseException) -> bool:
    """Whether it began at a `raise`, other than one that does the language's own work."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if not trace or trace.tb_frame.f_code.co_code[trace.tb_lasti] != dis.opmap["RAISE_VARARGS"]:
        return False
    package = str(trace.tb_frame.f_globals.get("__name__")).partition(".")[0]
    return trace.tb_frame.f_code.co_name not in _LOOKUPS and package not in sys.stdlib_module_names
