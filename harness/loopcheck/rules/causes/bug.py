"""What is said of a known bug, and how a failure is matched with it."""

from typing import Literal, NamedTuple

# Whose job it is: to read the bytes, to join the deltas, or to run the loop.
Layer = Literal["bytes", "deltas", "loop"]
REACH = 5  # a suspect takes at most so many failures for each one that points to it


class Bug(NamedTuple):
    """`triggers` and the six fields after it are names with spaces between them."""

    id: str
    title: str
    cost: str
    remedy: str
    layer: Layer = "loop"
    triggers: str = ""  # the faults, capabilities, shapes, errors or rules that point to it
    also: str = ""  # those that it explains too, once something else has pointed to it
    only: str = ""  # the only rules that it explains; by default any that a misreading breaks
    rules: str = ""  # the rules that always point to it
    by_default: str = ""  # the shapes that point to it where nothing points to another
    proofs: str = ""  # the shapes or errors that leave no other suspect
    unless: str = ""  # whatever rules it out
    refuses: bool = False  # its remedy is to refuse, which is no way out of a valid stream
    reach: int = REACH
