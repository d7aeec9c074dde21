"""What the loop sends back is valid, and is what happened."""

from loopcheck.rules.replay.fidelity import check_fidelity, check_history, check_kept_ids, holds
from loopcheck.rules.replay.validity import check_validity, request_findings

__all__ = [
    "check_fidelity",
    "check_history",
    "check_kept_ids",
    "check_validity",
    "holds",
    "request_findings",
]
