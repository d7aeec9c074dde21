"""The exceptions that users meet."""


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
