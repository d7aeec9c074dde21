"""The settings that a case hands to a loop."""

from typing import Annotated

import msgspec

_Count = Annotated[int, msgspec.Meta(ge=0)]


class Policy(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`task.policy`. Every feature is off unless the case is about it."""

    healing: bool = False  # run calls that the model wrote as text
    id_mapping: bool = False  # rewrite the history's ids to what the server takes
    budget: _Count | None = None  # most tool executions
    dedupe: bool = False  # skip a repeat of a call that succeeded
    one_shot: tuple[str, ...] = ()  # tools that may succeed only once
    notes: bool = False  # tell the model of a skipped call in a user message
    reprompt: _Count = 0  # how often to ask again when the model only announces a call
    approval: tuple[str, ...] = ()  # tools that need `task.approve` first
