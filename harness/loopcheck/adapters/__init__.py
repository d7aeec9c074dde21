"""Loops that ship with loopcheck. Each is usable by name, and short enough to copy."""

from typing import NamedTuple


class Adapter(NamedTuple):
    target: str
    extra: str = ""  # of loopcheck, which installs what the adapter needs
    packages: tuple[str, ...] = ()  # whose versions a report states


ADAPTERS = {
    "reference": Adapter("loopcheck.adapters.reference:loop"),
}
