"""A header as a user writes it: `Name: value`, where `$NAME` stands for an environment variable."""

import os
import re

from loopcheck.data.errors import LoopcheckError

VARIABLE_NAME = "[A-Za-z_][A-Za-z0-9_]*"
VARIABLE = re.compile(rf"\$(?:({VARIABLE_NAME})|\{{({VARIABLE_NAME})\}})")
_HEADER = re.compile(r"([\w!#%&'*+.^`|~-]+):[ \t]*([!-~][ -~]*?) *", re.ASCII)
_FRAMING = ("content-length", "transfer-encoding")


def read_header(line: str) -> tuple[str, str]:
    if not (found := _HEADER.fullmatch(line)):
        raise LoopcheckError("write a header as 'Name: value', on one line and in ASCII")
    if found[1].lower() in _FRAMING:
        raise LoopcheckError(f"the header {found[1]} is the HTTP client's to set")
    return found[1].lower(), found[2]


def value_of(variable: re.Match[str]) -> str:
    name = variable[1] or variable[2]
    if not (value := os.environ.get(name, "").strip()):
        raise LoopcheckError(f"the environment variable {name} is not set")
    if not (value.isascii() and value.isprintable()):
        raise LoopcheckError(f"${name} holds a line break or a character beyond ASCII")
    return value
