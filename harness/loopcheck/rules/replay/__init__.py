"""What the loop sends back is valid, and is what happened."""

from loopcheck.rules.replay.failures import check_failures, check_successes
from loopcheck.rules.replay.fidelity import check_fidelity, check_kept_ids
from loopcheck.rules.replay.history import check_history, check_history_calls
from loopcheck.rules.replay.results import holds
from loopcheck.rules.replay.validity import check_validity, request_findings

__all__ = [
    "check_failures",
    "check_fidelity",
    "check_history",
    "check_history_calls",
    "check_kept_ids",
    "check_successes",
    "check_validity",
    "holds",
    "request_findings",
]
