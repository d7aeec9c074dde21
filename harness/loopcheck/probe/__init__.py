"""Tests a live provider. docs/probing.md is its manual; start reading at `session.py`."""

from loopcheck.probe.budget import Caps, StoppedError
from loopcheck.probe.rules import PROVIDER_RULES
from loopcheck.probe.scenarios import SCENARIOS
from loopcheck.probe.session import Probe
from loopcheck.probe.target import Target

__all__ = ["PROVIDER_RULES", "SCENARIOS", "Caps", "Probe", "StoppedError", "Target"]
