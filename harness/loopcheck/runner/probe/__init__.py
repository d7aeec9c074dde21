"""Tests a live provider. docs/probing.md is its manual; start reading at `session.py`."""

from loopcheck.runner.probe.budget import Caps, StoppedError
from loopcheck.runner.probe.scenarios import SCENARIOS
from loopcheck.runner.probe.session import Probe
from loopcheck.runner.probe.target import Target

__all__ = ["SCENARIOS", "Caps", "Probe", "StoppedError", "Target"]
