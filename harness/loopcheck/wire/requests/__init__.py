"""What every dialect's requests share."""

from loopcheck.wire.requests.reading import route
from loopcheck.wire.requests.writing import PLACEHOLDER_SIGNATURE, PLAIN

__all__ = ["PLACEHOLDER_SIGNATURE", "PLAIN", "route"]
