"""The options, and what the hooks share. Every pytest run loads this, so it stays light."""

import argparse
from typing import Any

import pytest

from loopcheck.data.names import DIALECTS, TIERS

RESULTS = pytest.StashKey[list[str]]()  # of a test, as JSON, until its report takes them along
PASSED = pytest.StashKey[bool]()  # whether a test's call did
FILTERS = ("tiers", "groups", "dialects", "exclude")
MARKER_KEYS = (*FILTERS, "profile", "cassettes", "baseline")  # each is named after a setting


def _scale(text: str) -> float:
    if not 0.01 <= float(text) <= 1000:
        raise argparse.ArgumentTypeError("must be from 0.01 to 1000")
    return float(text)


_RECORD_MODES = ("none", "once", "rewrite")
_SWITCH = {"action": "store_true"}
_MANY = {"action": "append"}
# By the name of the setting that each overrides, where there is one.
_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "loop": ("`loopcheck_loop` is this module:function, or this adapter.", {"metavar": "LOOP"}),
    "command": ("`loopcheck_loop` is this command, which speaks JSON lines.", {"metavar": "CMD"}),
    "program": ("`loopcheck_loop` is the program of this recipe.", {"metavar": "NAME"}),
    "exec": ("`loopcheck_loop` is this program, as it is.", {"metavar": "CMD"}),
    "exec_next": ("How the program continues a conversation.", {"metavar": "CMD"}),
    "config": ("A template of one of its config files.", {**_MANY, "metavar": "PLACE=FILE"}),
    "port": ("A fixed port for a service to call.", {"metavar": "PORT", "type": int}),
    "url": ("`loopcheck_gateway` is the gateway at this base URL.", {"metavar": "URL"}),
    "upstream_port": ("The port that it has for its provider.", {"metavar": "N", "type": int}),
    "route": ("A model that leads to a provider.", {**_MANY, "metavar": "DIALECT=MODEL"}),
    "client": ("The dialect to speak to it.", {"choices": DIALECTS}),
    "recipe": ("`loopcheck_gateway` is started from this recipe.", {"metavar": "NAME"}),
    "header": ("For a gateway, or the provider suite.", {**_MANY, "metavar": "'NAME: VALUE'"}),
    "in_process": ("No worker process: for debuggers, coverage and prints.", _SWITCH),
    "tiers": ("Only this tier.", {**_MANY, "choices": TIERS}),
    "groups": ("Only this group, or this case.", {**_MANY, "metavar": "NAME"}),
    "dialects": ("Every case in this dialect.", {**_MANY, "choices": DIALECTS}),
    "exclude": ("Leave out ids that hold TEXT, or fit the glob.", {**_MANY, "metavar": "TEXT"}),
    "profile": (
        "Use this server's rules and cases. `all` adds every server's cases.",
        {"metavar": "NAME"},
    ),
    "reject": ("Answer an invalid replay with the server's own error.", _SWITCH),
    "cassettes": ("Your own cases too.", {**_MANY, "metavar": "PATH"}),
    "baseline": ("The file of known failures.", {"metavar": "FILE"}),
    "write_baseline": ("Accept this run's failures into the baseline.", _SWITCH),
    "new_cases": ("Enforce cases and rules newer than the baseline.", _SWITCH),
    "strict": ("Fail on `refused` too.", _SWITCH),
    "time_scale": ("Multiply every timeout and grace period.", {"metavar": "N", "type": _scale}),
    "json": ("Write the results as JSON.", {"metavar": "FILE"}),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("loopcheck", "conformance tests for LLM tool loops")
    for name, (text, how) in _OPTIONS.items():
        group.addoption(flag_of(name), dest=f"loopcheck_{name}", help=text, **how)

    def add(flag: str, metavar: str, **how: Any) -> None:
        help = f"For the provider suite: as --{flag} of `loopcheck probe`."
        name = "probe_" + flag.replace("-", "_")
        group.addoption(f"--loopcheck-{flag}", dest=name, metavar=metavar, help=help, **how)

    add("base-url", "URL")
    add("model", "NAME")
    add("api-key-env", "VAR")
    add("body", "JSON", default="{}")
    add("examples", "N", type=int)
    add("requests", "FILE")
    add("out", "DIR")
    for cap in ("max-requests", "max-tokens", "max-seconds", "reply-tokens", "reply-seconds"):
        add(cap, "N", type=float if cap.endswith("seconds") else int)
    modes = "none (default): only replay; once: record what is missing; rewrite: record all."
    group.addoption("--loopcheck-record", choices=_RECORD_MODES, default="none", help=modes)


def flag_of(name: str) -> str:
    word = name.removesuffix("s") if name in FILTERS else name
    return f"--loopcheck-{word.replace('_', '-')}"


def given(config: pytest.Config) -> dict[str, Any]:
    options = {name: config.getoption(f"loopcheck_{name}") for name in _OPTIONS}
    return options | {"header": None} if config.option.probe_base_url else options
