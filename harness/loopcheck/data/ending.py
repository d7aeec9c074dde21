"""How a loop's run ended."""

from dataclasses import dataclass
from typing import Literal

# An exception that nobody meant: a bug such as a KeyError, or a parser's error that escaped.
Accident = Literal["bug", "parser"]


@dataclass(frozen=True, slots=True)
class LoopEnd:
    """`closed`: the harness closed its events. `broke`: the adapter did not keep the contract."""

    kind: Literal["returned", "raised", "closed", "hung", "died", "broke"]
    text: str = ""  # the answer, or what went wrong in one line
    detail: str = ""  # a traceback, the process's last output, or a hint
    accident: Accident | None = None
