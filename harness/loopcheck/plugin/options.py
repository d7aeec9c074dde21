"""The `--loopcheck-…` options. Imports nothing heavy, since every pytest run loads it."""

import argparse
from typing import Any

import pytest

from loopcheck.data.names import DIALECTS, TIERS

MARKER = (
    "loopcheck(tiers, groups, dialects, profile, cassettes, baseline): "
    "choose the cases that `loopcheck_case` gives this test"
)
_PREFIX = "loopcheck_"


def addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("loopcheck", "conformance tests for LLM tool loops")

    def add(flag: str, help: str, dest: str = "", **how: Any) -> None:
        name = _PREFIX + (dest or flag.replace("-", "_"))
        group.addoption(f"--loopcheck-{flag}", dest=name, help=help, **how)

    add("loop", "`loopcheck_loop` is this module:function, or this adapter.", metavar="LOOP")
    add("command", "`loopcheck_loop` is this command, which speaks JSON lines.", metavar="CMD")
    add("in-process", "No worker process: for mocks, debuggers and prints.", action="store_true")
    add("tier", "Only this tier.", "tiers", action="append", choices=TIERS)
    add("group", "Only this group, or this case.", "groups", action="append", metavar="NAME")
    add("dialect", "Every case in this dialect.", "dialects", action="append", choices=DIALECTS)
    add("profile", "Hold requests to this server's rules.", metavar="NAME")
    add("reject", "Answer an invalid replay with the server's own error.", action="store_true")
    add("cassettes", "Your own cases too.", action="append", metavar="PATH")
    add("baseline", "The file of known failures.", metavar="FILE")
    add("write-baseline", "Accept this run's failures into the baseline.", action="store_true")
    add("new-cases", "Enforce cases newer than the baseline too.", action="store_true")
    add("strict", "Fail on `refused` too.", action="store_true")
    add("time-scale", "Multiply every timeout and grace period.", metavar="N", type=_scale)
    add("json", "Write the results as JSON.", metavar="FILE")


def given(config: pytest.Config) -> dict[str, Any]:
    """The options under the names of the settings that they override."""
    options = vars(config.option).items()
    return {k.removeprefix(_PREFIX): v for k, v in options if k.startswith(_PREFIX)}


def _scale(text: str) -> float:
    if not 0.01 <= float(text) <= 1000:
        raise argparse.ArgumentTypeError("must be from 0.01 to 1000")
    return float(text)
