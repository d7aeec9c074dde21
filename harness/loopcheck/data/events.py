"""The events that a loop under test may yield."""

from typing import Any

import msgspec


class Text(msgspec.Struct, frozen=True, gc=False):
    """Text that the loop shows to its user."""

    text: str


class ToolStart(msgspec.Struct, frozen=True):
    """The loop takes up a call."""

    id: str
    name: str
    arguments: Any


class ToolEnd(msgspec.Struct, frozen=True):
    """The call with this id is over, whether it ran, failed or was declined."""

    id: str
    result: Any


Event = Text | ToolStart | ToolEnd
