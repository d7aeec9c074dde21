"""The exceptions that users meet."""

from collections.abc import Iterable


class LoopcheckError(Exception):
    """Wrong usage or bad input. The command line prints it and exits with status 2."""


class CassetteError(LoopcheckError):
    """A cassette or recording cannot be read. The message names the file and the cause."""


class LimitError(LoopcheckError):
    """Input is past one of the limits in `loopcheck.data.limits`."""


class NotApplicableError(LoopcheckError):
    """A dialect has no way to say what a script asks for."""


class ToolError(Exception):
    """Raised by a tool where the case says that it fails."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is no `kind`, with the nearest known name, or all of them if few."""
    import difflib

    words, choices = f"unknown {kind} {name!r}", list(known)
    if close := difflib.get_close_matches(str(name), choices, n=1):
        return f"{words}; did you mean {close[0]!r}?"
    return f"{words}; choose from {', '.join(choices)}" if 0 < len(choices) <= 200 else words
