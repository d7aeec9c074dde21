"""Markers that can be recognised while only their beginning has arrived.

A marker is written literally, but for four signs: `~` is optional white space, `@` the first
character of a name, `§` a whole name, and `¦` DeepSeek's bar in any of its spellings.
"""

import re

_SIGNS = {"~": r"\s{0,16}", "@": r"\w", "§": r"[\w.:-]{1,128}", "¦": "[｜|]{1,2}"}


def whole(marker: str) -> str:
    """A pattern for all of `marker`."""
    return "".join(_atoms(marker))


def begun(marker: str) -> str:
    """A pattern for all of `marker`, or for a beginning of it that runs to the end of the text."""
    first, *rest = _atoms(marker)
    return first + "".join(rf"(?:{atom}|\Z)" for atom in rest)


def _atoms(marker: str) -> list[str]:
    return [_SIGNS.get(sign) or re.escape(sign) for sign in marker]
