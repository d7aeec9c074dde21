"""The baseline: what a loop is known to fail, and which cases it was judged on."""

from loopcheck.runner.baseline.contents import Baseline, CaseKey, Entry, Shard
from loopcheck.runner.baseline.file import DEFAULT_BASELINE, load_baseline, save_baseline
from loopcheck.runner.baseline.gate import Decision, Gate
from loopcheck.runner.baseline.update import updated

__all__ = [
    "DEFAULT_BASELINE",
    "Baseline",
    "CaseKey",
    "Decision",
    "Entry",
    "Gate",
    "Shard",
    "load_baseline",
    "save_baseline",
    "updated",
]
